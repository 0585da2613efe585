// Package suite runs many journeys on several engines: it finds the files, shares them among browsers, and verifies them.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/transcript"
	"github.com/jr-runner/jr/journeyfmt"
)

// File is a journey file, and the argument that led to it.
type File struct{ Named, Path string }

// Find lists the files named, and the .journey files under the folders named, in order and without repeats.
func Find(names []string) ([]File, error) {
	var files []File
	var problems []error
	for _, name := range names {
		info, err := os.Stat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = fmt.Errorf("%s: no such file or folder", name)
		case err == nil && info.IsDir():
			err = walk(name, func(path string) { files = append(files, File{name, path}) })
		case err == nil:
			files = append(files, File{name, filepath.Clean(name)})
		}
		problems = append(problems, err)
	}
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path }), errors.Join(problems...)
}

func walk(folder string, found func(path string)) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case entry.IsDir() && (hidden || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && !hidden && strings.EqualFold(filepath.Ext(path), ".journey") && !transcript.Is(path):
			found(filepath.Join(folder, path))
		}
		return nil
	})
}

// Item is a parsed file.
type Item struct {
	File
	*journeyfmt.Journey
	// Text is what was parsed. It is nil for a journey that was built step by step.
	Text []byte
}

// Load finds and parses journeys. It returns those that parse, and the problems of all the others.
func Load(names []string) ([]Item, error) {
	files, err := Find(names)
	problems := []error{err}
	var items []Item
	for _, file := range files {
		item, err := read(file)
		if problems = append(problems, err); err == nil {
			items = append(items, item)
		}
	}
	return items, errors.Join(problems...)
}

// Parse reads one journey file.
func Parse(path string) (*journeyfmt.Journey, error) {
	item, err := read(File{Path: path})
	return item.Journey, err
}

func read(file File) (Item, error) {
	text, err := journeyfmt.ReadFile(file.Path)
	if err != nil {
		return Item{}, err
	}
	journey, err := journeyfmt.Parse(file.Path, text)
	return Item{File: file, Journey: journey, Text: text}, err
}

// Paths lists the items' files.
func Paths(items []Item) []string {
	paths := make([]string, len(items))
	for i, item := range items {
		paths[i] = item.Path
	}
	return paths
}

// Tagged keeps the items that have one of the tags, or all if there are no tags.
func Tagged(items []Item, tags []string) []Item {
	return slices.DeleteFunc(items, func(item Item) bool {
		return len(tags) > 0 && !slices.ContainsFunc(item.Metadata.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
	})
}

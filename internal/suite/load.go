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
func Find(names []string) ([]File, error) { return find(names, isJourney) }

// FindWithSteps is Find for .steps files too.
func FindWithSteps(names []string) ([]File, error) {
	return find(names, func(path string) bool { return isJourney(path) || journeyfmt.IsSteps(path) })
}

func isJourney(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".journey") && !transcript.Is(path)
}

func find(names []string, wanted func(path string) bool) ([]File, error) {
	var files []File
	var problems []error
	for _, name := range names {
		info, err := os.Stat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = fmt.Errorf("%s: no such file or folder", name)
		case err == nil && info.IsDir():
			err = walk(name, wanted, func(path string) { files = append(files, File{name, path}) })
		case err == nil:
			files = append(files, File{name, filepath.Clean(name)})
		}
		problems = append(problems, err)
	}
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path }), errors.Join(problems...)
}

func walk(folder string, wanted func(path string) bool, found func(path string)) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case entry.IsDir() && (hidden || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && !hidden && wanted(path):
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
// They include files only from root, or if that is "", from the folder that was named or that holds the file named.
func Load(names []string, root string) ([]Item, error) {
	files, err := Find(names)
	problems := []error{err}
	var items []Item
	for _, file := range files {
		item, err := Read(file, root)
		if problems = append(problems, err); err == nil {
			items = append(items, item)
		}
	}
	return items, errors.Join(problems...)
}

// Parse reads one journey file.
func Parse(path, root string) (*journeyfmt.Journey, error) {
	item, err := Read(File{Path: path}, root)
	return item.Journey, err
}

// Read is Load for one file that has been found.
func Read(file File, root string) (Item, error) {
	text, err := journeyfmt.ReadFile(file.Path)
	if err != nil {
		return Item{}, err
	}
	if root == "" && file.Named != "" && filepath.Clean(file.Named) != file.Path {
		root = file.Named
	}
	journey, err := journeyfmt.Load(file.Path, text, root)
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

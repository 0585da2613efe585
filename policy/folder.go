package policy

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// ErrOutside is wrapped by the error for a path that leaves its [Folder].
var ErrOutside = errors.New("is outside the folder")

// A Folder confines paths to one folder (F1, F2, F4). A path is relative to the folder, or absolute. Symbolic links
// are followed as long as they end inside. A Folder holds nothing open.
type Folder struct {
	dir  string // as the user knows it
	real string // with links resolved
}

// NewFolder confines paths to dir, which must exist.
func NewFolder(dir string) (*Folder, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(abs)
	if err != nil {
		return nil, fmt.Errorf("folder %s: %w", dir, cause(err))
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	return &Folder{dir: abs, real: resolved}, nil
}

// Dir returns the folder's absolute path.
func (f *Folder) Dir() string { return f.dir }

// Contains reports whether a path, which need not exist, stays inside.
func (f *Folder) Contains(name string) bool {
	_, err := f.locate(name)
	return err == nil
}

// Open opens a regular file for reading. For a folder, the error wraps syscall.EISDIR.
func (f *Folder) Open(name string) (*os.File, error) {
	root, rel, err := f.enter(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	// Merely opening a device can have effects, so look first.
	if err := regular(root.Stat(rel)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// O_NONBLOCK, in case a FIFO has taken the file's place since.
	file, err := root.OpenFile(rel, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	if err := regular(file.Stat()); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return file, nil
}

// Resolve returns the absolute path, free of links, of a readable regular file, for a browser to upload.
func (f *Folder) Resolve(name string) (string, error) {
	file, err := f.Open(name)
	if err != nil {
		return "", err
	}
	return file.Name(), file.Close()
}

// WriteFile creates or replaces a file in one step, making its parent folders, and returns its absolute path.
func (f *Folder) WriteFile(name string, data []byte) (string, error) {
	root, rel, err := f.enter(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	if err := writeInRoot(root, rel, data); err != nil {
		return "", fmt.Errorf("cannot write %s in %s: %w", name, f.dir, cause(err))
	}
	return filepath.Join(f.dir, rel), nil
}

func writeInRoot(root *os.Root, rel string, data []byte) error {
	if err := regular(root.Stat(rel)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := root.MkdirAll(filepath.Dir(rel), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(rel, data, 0o644, renameio.WithRoot(root))
}

// enter pairs locate with an os.Root, which holds even if a link is swapped after locate has looked.
func (f *Folder) enter(name string) (*os.Root, string, error) {
	rel, err := f.locate(name)
	if err != nil {
		return nil, "", err
	}
	root, err := os.OpenRoot(f.real)
	return root, rel, err
}

// locate returns the path of name from the folder, free of links.
func (f *Folder) locate(name string) (string, error) {
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.dir, path)
	}
	rel, ok := below(f.dir, path)
	if !ok {
		rel, ok = below(f.real, path)
	}
	if ok && !strings.ContainsRune(name, 0) {
		if rel, ok = below(f.real, followLinks(filepath.Join(f.real, rel))); ok {
			return rel, nil
		}
	}
	return "", fmt.Errorf("%s %w %s", name, ErrOutside, f.dir)
}

func below(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// followLinks resolves the part of an absolute path that exists. It returns "" for a link that leads nowhere, so that
// the answer does not tell which files exist outside.
func followLinks(path string) string {
	existing := "/"
	for part := range strings.SplitSeq(path, "/") {
		next := filepath.Join(existing, part)
		if _, err := os.Lstat(next); err != nil {
			break
		}
		existing = next
	}
	resolved, err := filepath.EvalSymlinks(existing)
	if err != nil {
		return ""
	}
	return filepath.Join(resolved, path[len(existing):])
}

func regular(info fs.FileInfo, err error) error {
	switch {
	case err != nil:
		return cause(err)
	case info.IsDir():
		return syscall.EISDIR
	case !info.Mode().IsRegular():
		return errors.New("not a regular file")
	}
	return nil
}

// cause drops the name of the system call and the path, which the caller words better.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

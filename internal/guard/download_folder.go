package guard

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode"
)

// Limits on what the pages of one browser context can write to the disk.
const (
	maxDownloads        = 1000
	maxDownloadBytes    = 256 << 20
	maxAllDownloadBytes = 1 << 30
	// maxNameBytes leaves room for a number, on file systems that take 255.
	maxNameBytes = 200
	maxExtension = 20
)

// A limitError refuses a download for its size, or for those before it.
type limitError string

func (e limitError) Error() string { return string(e) }

// A downloadFolder saves files without replacing any (F3).
type downloadFolder struct {
	dir          string
	files, bytes atomic.Int64
}

// safeName makes of a page's name for a file one that is neither a path nor hidden, and that a shell takes for no flag.
func safeName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(" ._-+,=@()", r) {
			return r
		}
		return '_'
	}, name)
	if ext := path.Ext(name); len(name) > maxNameBytes {
		ext = ext[:min(len(ext), maxExtension)]
		name = strings.ToValidUTF8(name[:maxNameBytes-len(ext)]+ext, "")
	}
	stem := strings.TrimLeft(strings.TrimRight(name, ". "), ".- ")
	if stem == "" {
		return "download"
	}
	return stem
}

// save leaves no part of a file that fails.
func (f *downloadFolder) save(name string, content func(io.Writer) error) (saved string, size int64, err error) {
	if f.files.Add(1) > maxDownloads {
		return "", 0, limitError(fmt.Sprintf("there have been %d downloads already", maxDownloads))
	}
	file, err := f.create(name)
	if err != nil {
		return "", 0, err
	}
	w := &limitedFile{file: file, folder: f}
	if err = content(w); err == nil {
		err = file.Close()
	}
	if err != nil {
		_, _ = file.Close(), os.Remove(file.Name())
		return "", 0, err
	}
	return file.Name(), w.size, nil
}

// create numbers a name that is taken. O_EXCL follows no link, and holds against another job with the same folder.
func (f *downloadFolder) create(name string) (*os.File, error) {
	if err := os.MkdirAll(f.dir, 0o750); err != nil {
		return nil, err
	}
	ext := path.Ext(name)
	for n, free := 1, name; ; n++ {
		file, err := os.OpenFile(filepath.Join(f.dir, free), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		free = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, ext), n, ext)
	}
}

type limitedFile struct {
	file   *os.File
	folder *downloadFolder
	size   int64
}

func (w *limitedFile) Write(p []byte) (int, error) {
	if w.size += int64(len(p)); w.size > maxDownloadBytes {
		return 0, limitError(fmt.Sprintf("it is larger than the limit of %d MiB", maxDownloadBytes>>20))
	}
	if w.folder.bytes.Add(int64(len(p))) > maxAllDownloadBytes {
		return 0, limitError(fmt.Sprintf("the downloads have passed the limit of %d GiB in all", maxAllDownloadBytes>>30))
	}
	return w.file.Write(p)
}

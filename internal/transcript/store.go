package transcript

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 32 << 20

// Transcripts come with the journeys and are as little trusted. All access goes through
// os.Root, so a link cannot put another file into a diff or have it overwritten.

// read returns the canonical text of a transcript.
func (l Location) read(name string) (string, error) {
	data, err := l.readFile(name)
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return canonical(string(data)), err
}

func (l Location) readFile(name string) ([]byte, error) {
	root, err := os.OpenRoot(l.folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, fmt.Errorf("it must be a plain file of at most %d MiB", maxBytes>>20)
	}
	return root.ReadFile(name)
}

// write replaces a file whole, or removes it if text is empty.
func (l Location) write(name, text string) error {
	if len(text) > maxBytes {
		return fmt.Errorf("it would be over %d MiB; narrow the checkpoints with -s", maxBytes>>20)
	}
	if err := os.MkdirAll(l.folder, 0o777); err != nil { //nolint:gosec // Part of the user's sources; the umask applies.
		return err
	}
	root, err := os.OpenRoot(l.folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if text == "" {
		return root.Remove(name)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(name, []byte(text), 0o666, renameio.WithRoot(root))
}

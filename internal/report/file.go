package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// WriteFile saves a report in a format such as JSON, JUnit or HTML, making the
// folder if need be. The file is replaced whole or left as it was.
func WriteFile[R any](path string, format func(io.Writer, R) error, r R) error {
	var content bytes.Buffer
	if err := format(&content, r); err != nil {
		return err
	}
	if err := replace(path, content.Bytes()); err != nil {
		return fmt.Errorf("cannot write the report %s: %w", OneLine(path), err)
	}
	return nil
}

//nolint:gosec // The user names the file, and a report is for others to read; the umask applies.
func replace(path string, content []byte) error {
	// Renaming over /dev/stdout or /dev/null would replace the device.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}

func writeAll(out io.Writer, text string) error {
	if _, err := io.WriteString(out, text); err != nil {
		return fmt.Errorf("write the output: %w", err)
	}
	return nil
}

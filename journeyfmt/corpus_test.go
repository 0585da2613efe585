package journeyfmt

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCorpus(t *testing.T) {
	root := os.Getenv("JR_CORPUS")
	if root == "" {
		t.Skip("JR_CORPUS is not set")
	}
	count := 0
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".journey") || strings.HasSuffix(name, ".verified.journey") {
			return err
		}
		count++
		src, err := ReadFile(filepath.Join(root, name))
		if err != nil {
			return err
		}
		if j, err := Parse(name, src); err != nil || len(j.Steps) == 0 {
			t.Errorf("%s gave no steps: %v", name, err)
		}
		checkProperties(t, src)
		return nil
	})
	if err != nil || count != 41 {
		t.Errorf("read %d journeys, want 41; error: %v", count, err)
	}
}

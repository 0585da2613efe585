package engines_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jr-runner/jr/engines"
)

func TestARelativeTemporaryFolderIsTheSameOneForABrowser(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", ".")
	group, err := engines.NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	defer group.Close()
	file := filepath.Join(group.Dir, "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := group.Command(false, "cat", file).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

package firefox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/engines"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

// confinedTo writes a launcher whose Firefox can write only below one folder.
func confinedTo(t *testing.T, folder string) string {
	return write(t, filepath.Join(t.TempDir(), "firefox"), `#!/bin/sh
case "$MOZ_LOG_FILE" in "`+folder+`"/*) : > "$MOZ_LOG_FILE";; esac
echo Mozilla Firefox 150.0.1
`)
}

func newGroup(t *testing.T) *engines.Group {
	group, err := engines.NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = group.Close() })
	return group
}

func isolate(t *testing.T) (home, temporary string) {
	home, temporary = t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", "")
	t.Setenv("TMPDIR", temporary)
	return home, temporary
}

func TestTheProfileGoesWhereFirefoxCanSeeIt(t *testing.T) {
	home, temporary := isolate(t)
	snap := filepath.Dir(write(t, filepath.Join(home, "snap/firefox/common/file"), ""))
	cache, _ := os.UserCacheDir()
	for _, folder := range []string{temporary, snap, cache} {
		group := newGroup(t)
		first := group.Dir
		if _, err := preflight(t.Context(), group, confinedTo(t, folder)); err != nil || !strings.HasPrefix(group.Dir, folder) {
			t.Fatalf("the group is in %s, want it below %s: %v", group.Dir, folder, err)
		}
		_ = group.Close()
		for _, dir := range []string{first, group.Dir} {
			if left, _ := os.ReadDir(filepath.Dir(dir)); len(left) > 0 {
				t.Errorf("%v is left in %s", left, filepath.Dir(dir))
			}
		}
	}
}

func TestAFirefoxThatSeesNoFolderIsToldApart(t *testing.T) {
	_, temporary := isolate(t)
	_, err := preflight(t.Context(), newGroup(t), confinedTo(t, "/nowhere"))
	if err == nil || !strings.Contains(err.Error(), "cannot see the temporary folder "+temporary+",") {
		t.Errorf("got %v", err)
	}
}

func TestAnInstallationsVersionIsReadWithoutRunningIt(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "application.ini"), "[Gecko]\nMinVersion=1.0\n[App]\nVersion=128.3.0\n")
	_, err := preflight(t.Context(), newGroup(t), write(t, filepath.Join(folder, "firefox"), "#!/bin/sh\nexit 1\n"))
	if old, ok := errors.AsType[*engines.TooOldError](err); !ok || old.Found != "128.3.0" {
		t.Errorf("got %v", err)
	}
}

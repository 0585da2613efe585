package cell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func tree(t *testing.T, files ...string) string {
	t.Helper()
	root := t.TempDir()
	for _, name := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestABrowsersOwnFolderIsShownAndNoMoreC2(t *testing.T) {
	root := tree(t, "env/conda-meta/history", "env/bin/App/firefox", "deb/usr/lib/firefox/firefox", "chrome/chrome", "home/launcher", "project/chrome")
	private := []string{root + "/home", root + "/project/state.json"}
	for program, want := range map[string]string{
		"env/bin/App/firefox": "env", "deb/usr/lib/firefox/firefox": "deb/usr", "chrome/chrome": "chrome",
		"home/launcher": "home/launcher", "project/chrome": "project/chrome",
	} {
		t.Setenv("LD_LIBRARY_PATH", root+"/home:.")
		t.Setenv("FONTCONFIG_FILE", "")
		t.Setenv("FONTCONFIG_PATH", "")
		if got := installations([]string{filepath.Join(root, program)}, private); !slices.Equal(got, []string{filepath.Join(root, want)}) {
			t.Errorf("%s: got %q, want %s", program, got, want)
		}
	}
}

func TestWhatIsPrivateInASystemFolderIsCoveredC2(t *testing.T) {
	root := tree(t, "app/state.json", "app/browser/chrome", "policy.yaml")
	defer func(before []string) { systemFolders = before }(systemFolders)
	systemFolders = []string{root}
	config := Config{Dir: "/tmp/a/b", Programs: []string{root + "/app/browser/chrome"}, Private: []string{root + "/app", root + "/app/state.json", root + "/policy.yaml"}}
	got := strings.ReplaceAll(strings.Join(arguments(config, "/jr"), " "), root, "")
	want := "--ro-bind /dev/null /policy.yaml --ro-bind /dev/null /app/state.json --tmpfs /app "
	if _, after, found := strings.Cut(got, want); !found || !strings.Contains(after, "--ro-bind /app/browser /app/browser") {
		t.Errorf("got %s", got)
	}
}

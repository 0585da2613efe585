package policy_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/jr-runner/jr/policy"
)

func folder(t *testing.T, dir string) *policy.Folder {
	t.Helper()
	f, err := policy.NewFolder(dir)
	check(t, err)
	return f
}

func TestFolderReadsF1F2(t *testing.T) {
	dir := tree(t)
	f := folder(t, dir+"/alias")
	for name, want := range map[string]string{
		"index.html": "index.html", "sub/../index.html": "index.html", "in/a b.txt": "sub/a b.txt", "abs-in": "index.html",
		dir + "/site/index.html": "index.html", dir + "/alias/index.html": "index.html",
	} {
		if got, err := f.Resolve(name); got != dir+"/site/"+want {
			t.Errorf("%s resolved to %q, %v", name, got, err)
		}
	}
	for name, want := range map[string]error{
		"../secret.txt": policy.ErrOutside, "../site-old/index.html": policy.ErrOutside, dir + "/secret.txt": policy.ErrOutside,
		"out": policy.ErrOutside, "abs-out": policy.ErrOutside, "up/secret.txt": policy.ErrOutside, "up/missing": policy.ErrOutside,
		"dangling": policy.ErrOutside, "loop": policy.ErrOutside, "a\x00": policy.ErrOutside,
		"missing": fs.ErrNotExist, "%2e%2e/secret.txt": fs.ErrNotExist, "sub": syscall.EISDIR, "": syscall.EISDIR,
	} {
		if _, err := f.Resolve(name); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", name, err, want)
		}
	}
}

func TestFolderTakesOnlyRegularFilesF2F4(t *testing.T) {
	dir := t.TempDir()
	check(t, syscall.Mkfifo(dir+"/pipe", 0o600))
	_, err := folder(t, dir).Open("pipe")
	wantError(t, err, "not a regular file")
	_, err = folder(t, dir).WriteFile("pipe", nil)
	wantError(t, err, "not a regular file")
	_, err = folder(t, "/dev").Open("null")
	wantError(t, err, "not a regular file")
	_, err = policy.NewFolder(dir + "/pipe")
	wantError(t, err, "not a folder")
}

func TestFolderWritesF4(t *testing.T) {
	dir := tree(t)
	f := folder(t, dir+"/site")
	for _, text := range []string{"first", "second"} {
		path, err := f.WriteFile("new/deep/shot.png", []byte(text))
		check(t, err)
		if got, _ := os.ReadFile(dir + "/site/new/deep/shot.png"); string(got) != text || path != dir+"/site/new/deep/shot.png" {
			t.Errorf("%s holds %q, want %q", path, got, text)
		}
	}
	if left, _ := filepath.Glob(dir + "/site/new/deep/*"); len(left) != 1 {
		t.Errorf("temporary files remain: %v", left)
	}
	for _, name := range []string{"../x", "out", "up/x", "dangling", dir + "/site-old/x", "a/../../x"} {
		if _, err := f.WriteFile(name, nil); !errors.Is(err, policy.ErrOutside) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func outsideOf(t failer, dir string) (listing string) {
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if path == dir+"/site" {
			return fs.SkipDir
		}
		text, _ := os.ReadFile(filepath.Clean(path)) // a folder has none
		listing += path + "=" + string(text) + "\n"
		return err
	}))
	return listing
}

func TestNoPathLeavesAFolderF1F2F4(t *testing.T) {
	dir := tree(t)
	f, before := folder(t, dir+"/site"), outsideOf(t, dir)
	segment := rapid.SampledFrom(append(strings.Fields(`.. . up in out abs-out abs-in dangling sub site site-old alias
		secret.txt index.html %2e%2e new`), "", dir))
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(segment, 1, 4).Draw(t, "segments"), "/")
		if file, err := f.Open(name); err == nil {
			text, err := io.ReadAll(file)
			check(t, errors.Join(err, file.Close()))
			if string(text) != "inside" {
				t.Fatalf("%s gave %q", name, text)
			}
		}
		_, _ = f.WriteFile(name, []byte("inside")) // refused or not, nothing outside may change
		if after := outsideOf(t, dir); after != before {
			t.Fatalf("writing %s changed the outside:\n%s", name, after)
		}
	})
}

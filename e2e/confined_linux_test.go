package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/jr-runner/jr/engines/firefox"
	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
)

func TestFirefoxStartsThoughItCannotSeeTheTemporaryFolder(t *testing.T) {
	browsertest.Need(t, "firefox")
	installed, err := runner.Find(firefox.Engine{}, "")
	if err != nil {
		t.Fatal(err)
	}
	temporary, launcher := t.TempDir(), filepath.Join(t.TempDir(), "firefox")
	script := fmt.Sprintf(`#!/bin/sh
exec unshare --map-root-user --mount sh -c 'mount -t tmpfs none "$0" && exec "$@"' '%s' '%s' "$@"
`, temporary, installed.Browser)
	if err := os.WriteFile(launcher, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	env := []string{"TMPDIR=" + temporary, "HOME=" + t.TempDir(), "XDG_CACHE_HOME=" + t.TempDir()}
	jr(t, env, "--engine", "firefox", "--browser", launcher, "doctor").want(t, 0, "firefox: ok")
}

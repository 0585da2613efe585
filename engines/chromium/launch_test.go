package chromium_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/chromium"
)

func TestABrowserThatWillNotDoSaysWhy(t *testing.T) {
	for script, want := range map[string]string{
		`head -c 1 <&3; printf '{"id":1,"result":{"product":"Chrome/120.0.6099.71"}}\0' >&4; exec sleep 60`: "Chromium 120.0.6099.71 is too old: jr needs version 150 or later",
		`echo 'libnss3.so: cannot open shared object file' >&2; exit 127`:                                   "browser ended (exit status 127): libnss3.so: cannot open",
		`echo 'No usable sandbox!' >&2; exit 1`:                                                             "sudo apt-get install chromium-sandbox",
	} {
		program := filepath.Join(t.TempDir(), "browser")
		check(t, os.WriteFile(program, []byte("#!/bin/sh\n"+script+"\n"), 0o755))
		_, err := chromium.Engine{}.Start(t.Context(), engines.Installation{Browser: program}, engines.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

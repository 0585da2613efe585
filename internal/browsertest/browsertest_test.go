package browsertest_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// make quick hides the browsers through JR_CHROMIUM and its like, which an engine's Find with no path does not read.
func TestNoTestLooksForABrowserPastItsVariable(t *testing.T) {
	bypass := regexp.MustCompile(`Engine\{\}\.Find\(""\)`)
	module, files := os.DirFS("../.."), 0
	err := fs.WalkDir(module, "engines", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, path)
		if files++; bypass.Match(source) {
			t.Errorf(`%s could start a browser in make quick; call browsertest.Need, and give Find the engine's JR_ variable`, path)
		}
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

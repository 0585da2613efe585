package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/gate"
)

func TestAResponseThatWasNotKeptIsNeverRuledOut(t *testing.T) {
	dropped := gate.Entry{Sequence: 1, Finished: true, ResponseSize: 10}
	for not, want := range map[bool]string{false: "<nil>", true: "cannot be ruled out"} {
		test := responseTest{want: "tea", not: not}
		if holds, err := test.holds(dropped); holds || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("with not %v: got %v and %v", not, holds, err)
		}
	}
}

func TestTextIsFoundAcrossThePiecesOfAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	if err := os.WriteFile(path, []byte(strings.Repeat("-", 2<<20-1)+"tea"), 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"tea": true, "teas": false, "": true} {
		if got, err := fileContains(path, text); got != want || err != nil {
			t.Errorf("%q: got %v and %v", text, got, err)
		}
	}
}

package engines_test

import (
	"errors"
	"testing"

	"github.com/jr-runner/jr/engines"
)

func TestVersionsAreComparedByNumber(t *testing.T) {
	for _, c := range []struct {
		text, than string
		older      bool
	}{
		{"139.9", "140", true},
		{"99.0", "140", true},
		{"140", "140.0", false},
		{"140.12.0", "140", false},
		{"Mozilla Firefox 128.3.0esr\n", "140", true},
		{"HeadlessChrome/150.0.7871.100", "150", false},
		{"HeadlessChrome/150.0.7871.100", "151", true},
		{"2.8.1", "2.50", true},
		{"2.50.6", "2.50", false},
		{"error 3: no display", "140", false},
		{"", "140", false},
	} {
		if got := engines.Older(c.text, c.than); got != c.older {
			t.Errorf("Older(%q, %q) = %v", c.text, c.than, got)
		}
	}
}

func TestAnOldBrowserIsNamedWithBothVersions(t *testing.T) {
	oldest := engines.MinVersion{Program: "Firefox", Version: "140"}
	if err := oldest.Check("140.0"); err != nil {
		t.Error(err)
	}
	old, ok := errors.AsType[*engines.TooOldError](oldest.Check("Mozilla Firefox 128.3.0esr"))
	if !ok || old.Error() != "Firefox 128.3.0 is too old: jr needs version 140 or later" {
		t.Errorf("got %v", old)
	}
}

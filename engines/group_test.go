package engines_test

import (
	"testing"

	"github.com/jr-runner/jr/engines"
)

func TestABrowserDoesNotInheritTheLocale(t *testing.T) {
	for _, name := range []string{"LANG", "LANGUAGE", "LC_ALL"} {
		t.Setenv(name, "de_DE.UTF-8")
	}
	group, err := engines.NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	defer group.Close()
	out, err := group.Command(false, "/bin/sh", "-c", `printf %s "$LANG$LANGUAGE$LC_ALL"`).Output()
	if err != nil || string(out) != "C.UTF-8" {
		t.Errorf("got %q, %v", out, err)
	}
}

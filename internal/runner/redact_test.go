package runner

import (
	"strings"
	"testing"
)

func TestADiffKeepsItsRolesAndLosesItsSecrets(t *testing.T) {
	const note = "\n[truncated: showing 20000 of 30000 characters]"
	for _, c := range []struct{ secret, diff, want string }{
		{"link", "   - link \"Same\"\n-  - link \"Old link\"\n+  - link \"New\"\n", "   - link \"Same\"\n-  - link \"Old $env:X\"\n+  - link \"New\"\n"},
		{"link", "-a link\n-- links\n", "-a $env:X\n-- $env:Xs\n"},
		{"link up", "-- link up\n", "-- $env:X\n"},
		{"link", "-whole\n-cut in a lin" + note, "-whole\n-…" + note},
	} {
		if got := redactDiff(c.diff, func(text string) string { return strings.ReplaceAll(text, c.secret, "$env:X") }); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}

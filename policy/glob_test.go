package policy_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/jr-runner/jr/policy"
)

func TestGlob(t *testing.T) {
	for _, c := range []struct {
		glob, text       string
		ignoreCase, want bool
	}{
		{"**/about.html?from=more", "http://a.test/x/about.html?from=more", false, true},
		{"**#hands-on", "http://a.test/#hands-on", false, true},
		{"http://a.test/*", "http://a.test/x/y", false, false},
		{"a.c", "abc", false, false},
		{"**/About", "http://a.test/about", false, false},
		{"**/About", "http://a.test/about", true, true},
		// A matcher that backtracks would not finish this one.
		{strings.Repeat("**a", 50) + "b", strings.Repeat("a", 10_000), false, false},
	} {
		g, err := policy.CompileGlob(c.glob, c.ignoreCase)
		check(t, err)
		if g.Match(c.text) != c.want {
			t.Errorf("%.40s against %.40s: want %v", c.glob, c.text, c.want)
		}
	}
	_, err := policy.CompileGlob(strings.Repeat("a", 5000), false)
	wantError(t, err, "limit")
}

// slowMatch is the definition of a glob, written out.
func slowMatch(glob, text []rune) bool {
	switch {
	case len(glob) == 0:
		return len(text) == 0
	case len(glob) > 1 && glob[0] == '*' && glob[1] == '*':
		return slowMatch(glob[2:], text) || len(text) > 0 && slowMatch(glob, text[1:])
	case glob[0] == '*':
		return slowMatch(glob[1:], text) || len(text) > 0 && text[0] != '/' && slowMatch(glob, text[1:])
	}
	return len(text) > 0 && (glob[0] == '?' || glob[0] == text[0]) && slowMatch(glob[1:], text[1:])
}

func compareWithDefinition(t failer, glob, text string) {
	g, err := policy.CompileGlob(glob, false)
	check(t, err)
	if want := slowMatch([]rune(glob), []rune(text)); g.Match(text) != want {
		t.Fatalf("%q against %q: want %v", glob, text, want)
	}
}

func TestGlobAgreesWithItsDefinition(t *testing.T) {
	short := rapid.StringOfN(rapid.SampledFrom([]rune("**/a?.é\n[")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) { compareWithDefinition(t, short.Draw(t, "glob"), short.Draw(t, "text")) })
}

func FuzzGlob(f *testing.F) {
	f.Add("**/a*?", "x/y/abc")
	f.Add(`\E(*`, `\E(/`)
	f.Fuzz(func(t *testing.T, glob, text string) {
		if len(glob) <= 12 && len(text) <= 16 && utf8.ValidString(glob) {
			compareWithDefinition(t, glob, text)
		}
	})
}

func mayWrite(t failer, glob, url string) bool {
	p := build(t, policy.Config{NoGuard: true, ReadOnly: true, Writable: []string{glob}})
	return p.Judge(policy.Request{Method: "POST", URL: url}).Allowed()
}

func TestWritableW2(t *testing.T) {
	for glob, urls := range map[string]map[string]bool{
		"**/ok/**": {
			"/ok/a/b": true, "/ok/a?next=/x": true, "/x/../ok/a": true, "/ok/a%2Fb": true, "/ok/a..b": true,
			"/ok/../admin": false, "/ok/%2e%2E/admin": false, `/ok/..\admin`: false, "/ok/..%2fadmin": false,
			"/ok/%2e%2e%5cadmin": false, "/ok/%252e%252e%252fadmin": false, "/ok/..;/admin": false,
			"/admin?x=/ok/": false, "/admin#/ok/": false, "/admin%2fok%2fx": false,
		},
		"http://shop.test/ok/*":     {"/ok/a": true, "/ok/a?b=c": true, "/ok/a/b": false, "/ok/a%2fb": false},
		"http://shop.test/log":      {"/log": true, "/log#x": true, "/log?do=delete": false, "/logs": false},
		"**/wiki.php?do=search&*":   {"/wiki.php?do=search&q=a": true, "/wiki.php?do=save": false, "/x?/wiki.php?do=search&q": false},
		"**.json":                   {"/a.json": true, "/admin?.json": false},
		"http://shop.test/a%2Fb/**": {"/a%2Fb/c": true, "/a%2Fb/..%2Fc": false},
	} {
		for path, want := range urls {
			if mayWrite(t, glob, "http://shop.test"+path) != want {
				t.Errorf("%s against %s: want %v", glob, path, want)
			}
		}
	}
	_, err := policy.New(policy.Config{Writable: []string{"/api/**"}})
	wantError(t, err, "would match nothing", `"**/api/**"`)
}

func TestQueryAndFragmentNeverMakeAURLWritableW2(t *testing.T) {
	parts := func(from ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(from), 0, 4), func(s []string) string { return strings.Join(s, "") })
	}
	rapid.Check(t, func(t *rapid.T) {
		glob := "**" + parts("/ok", "/", "*", "**").Draw(t, "glob")
		url := "http://shop.test/" + parts("ok", "/", "x").Draw(t, "path")
		tail := rapid.SampledFrom([]string{"?", "#"}).Draw(t, "mark") + parts("/ok", "/", "x").Draw(t, "tail")
		if mayWrite(t, glob, url+tail) && !mayWrite(t, glob, url) {
			t.Fatalf("%s satisfied %s", tail, glob)
		}
	})
}

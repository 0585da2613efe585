package policy_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

// TestMain seeds the property tests. Pass -rapid.seed to try other cases.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func build(t failer, c policy.Config) *policy.Policy {
	t.Helper()
	p, err := policy.New(c)
	check(t, err)
	return p
}

func parseFile(t failer, text string) *policy.File {
	t.Helper()
	f, err := policy.ParseFile("policy.yaml", []byte(text))
	check(t, err)
	return f
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// tree makes site/ with neighbours that must stay out of reach, and returns their parent.
func tree(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for name, text := range map[string]string{
		"site/index.html": "inside", "site/sub/a b.txt": "inside", "site-old/index.html": "OUTSIDE", "secret.txt": "OUTSIDE",
	} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	for name, target := range map[string]string{
		"site/out": "../secret.txt", "site/up": "..", "site/abs-out": dir + "/secret.txt", "site/dangling": "../missing",
		"site/loop": "loop", "site/in": "sub", "site/abs-in": dir + "/site/index.html", "alias": "site",
	} {
		check(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	return dir
}

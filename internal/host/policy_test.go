package host

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func TestD4BadPatternsAreRefused(t *testing.T) {
	many := func(n int) (patterns []string) {
		for i := range n {
			patterns = append(patterns, fmt.Sprintf("h%d.test", i))
		}
		return patterns
	}
	mustNew(t, allowing(many(32)...))
	for _, patterns := range [][]string{
		{"*"}, {"file:"}, {"file:///etc"}, {"javascript:"}, {"user@shop.test"}, {"https://shop.test/login"}, {""}, {"a.test,"}, {},
		many(33), {strings.Join(many(33), ",")},
	} {
		if _, err := New(allowing(patterns...)); err == nil {
			t.Errorf("%q was accepted", patterns)
		}
	}
}

func TestD2PingAndCapabilitiesReportTheList(t *testing.T) {
	paths, _ := served(t, allowing("Shop.test:8080,*.shop.test", "localhost"))
	for _, command := range []string{"ping", "capabilities"} {
		var got struct {
			NavigationAllowlist []string `json:"navigationAllowlist"`
			PID                 int      `json:"pid"`
		}
		wantCode(t, paths.Call(t.Context(), Request{Command: command}, &got), "")
		if !slices.Equal(got.NavigationAllowlist, []string{"*.shop.test", "localhost", "shop.test:8080"}) || got.PID != os.Getpid() {
			t.Errorf("%s: %+v", command, got)
		}
	}
	if status := mustNew(t, allowing()).Status(); !status.Unrestricted || !strings.Contains(status.describeAllowlist(), "any http(s) host") {
		t.Errorf("without a list: %+v", status)
	}
}

func TestD1ASecondStartMustAskForTheSame(t *testing.T) {
	running := allowing("a.test", "b.test")
	running.Secrets = []string{"ONE", "TWO"}
	paths, h := served(t, running)
	h.ready.Store(true)
	for name, c := range map[string]struct {
		change func(*Config)
		code   string
	}{
		"the same":       {func(*Config) {}, ""},
		"another order":  {func(c *Config) { c.Options.Allow, c.Secrets = []string{"B.test,a.test"}, []string{"TWO", "ONE"} }, ""},
		"bare":           {func(c *Config) { *c = allowing() }, ""},
		"wider":          {func(c *Config) { c.Options.Allow = []string{"a.test,b.test,c.test"} }, CodePolicyConflict},
		"narrower":       {func(c *Config) { c.Options.Allow = []string{"a.test"} }, CodePolicyConflict},
		"no list":        {func(c *Config) { c.Options.Allow = nil }, CodePolicyConflict},
		"read-only":      {func(c *Config) { c.Options.ReadOnly = true }, CodePolicyConflict},
		"only read-only": {func(c *Config) { *c = allowing(); c.Options.ReadOnly = true }, CodePolicyConflict},
		"fewer secrets":  {func(c *Config) { c.Secrets = nil }, CodePolicyConflict},
		"insecure":       {func(c *Config) { c.Options.Insecure = true }, CodePolicyConflict},
		"uploads":        {func(c *Config) { c.UploadDir = "." }, CodePolicyConflict},
		"a viewport":     {func(c *Config) { c.Options.Viewport = "800x600" }, CodeHostConflict},
	} {
		config := running
		c.change(&config)
		if err := paths.Call(t.Context(), Request{Command: "start", Digest: mustNew(t, config).Digest()}, nil); codeOf(err) != c.code {
			t.Errorf("%s: got %v, want the code %q", name, err, c.code)
		}
	}
}

func TestAClientCannotAddAHost(t *testing.T) {
	paths, _ := served(t, allowing("a.test"))
	wantCode(t, paths.Call(t.Context(), Request{Command: "do", Args: []string{"allow", "b.test"}}, nil), CodePolicyFixed)
}

func TestSecretsAreOnlyThoseNamedAndUnderThePolicyFile(t *testing.T) {
	t.Setenv("JR_TEST_NAMED", "long enough")
	t.Setenv("JR_TEST_OTHER", "long enough too")
	t.Setenv("JR_TEST_SHORT", "abc")
	file := filepath.Join(t.TempDir(), "policy.yaml")
	if err := os.WriteFile(file, []byte("version: 1\nallow: [a.test]\nsecrets:\n  JR_TEST_NAMED: [a.test]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, file, want string }{
		{"JR_TEST_NAMED", file, ""}, {"JR_TEST_OTHER", file, "not among the secrets"},
		{"JR_TEST_SHORT", "", "too short"}, {"JR_TEST_UNSET", "", "not set"},
	} {
		h := mustNew(t, Config{Secrets: []string{c.name}, Options: runner.Options{PolicyFile: c.file}})
		if err := h.CheckSecrets(); (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	if value, err := mustNew(t, Config{Secrets: []string{"JR_TEST_NAMED"}}).readSecret("JR_TEST_OTHER"); err == nil {
		t.Errorf("a variable that was not named was read as %q", value)
	}
	if _, err := New(Config{Options: runner.Options{PolicyFile: file, Allow: []string{"b.test"}}}); err == nil {
		t.Error("--allow went past the policy file")
	}
}

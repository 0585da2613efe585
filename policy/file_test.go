package policy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

const operatorFile = `version: 1
allow: [shop.test, "*.shop.test", "localhost:3000", "*.only.test"]   # the ceiling
resources: [cdn.test]
read-only: true
writable: ["https://shop.test/telemetry/**", "https://cdn.test/**"]
confirm-writes: false
secrets:
  SHOP_PASSWORD: [shop.test]
`

func TestPolicyFileRulesP1P2(t *testing.T) {
	wantDecisions(t, policy.Config{File: parseFile(t, operatorFile)}, map[string]string{
		"GET https://a.shop.test/ page":      "allow H1",
		"POST https://shop.test/telemetry/a": "allow W2",
		"POST https://shop.test/a":           "refuse W1 UNSAFE_WRITE fails: add 'https://shop.test/a' to writable in policy.yaml",
		"GET https://cdn.test/a.js":          "allow P2",
		"GET https://cdn.test/ page":         `refuse P2 UNSAFE_NAVIGATION fails: add "cdn.test" to allow in policy.yaml`,
		"GET https://cdn.test/ frame":        `refuse P2 UNSAFE_REQUEST: add "cdn.test" to allow in policy.yaml`,
		"POST https://cdn.test/a":            `refuse P2 UNSAFE_WRITE: add "cdn.test" to allow in policy.yaml`,
		"GET wss://cdn.test/":                `refuse P2 UNSAFE_WRITE: add "cdn.test" to allow in policy.yaml`,
		"GET https://evil.test/":             `refuse H4 UNSAFE_REQUEST: add "evil.test" to resources in policy.yaml`,
	})
	if build(t, policy.Config{File: parseFile(t, operatorFile), Host: true}).JudgeOpen("https://evil.test/").Allowed() {
		t.Error("a host with a policy file and no --allow reaches any host")
	}
	confirming := parseFile(t, "version: 1\nallow: [a.test]\nconfirm-writes: true")
	if build(t, policy.Config{File: confirming}).Writes() != policy.Confirm ||
		build(t, policy.Config{File: confirming, ReadOnly: true}).Writes() != policy.Refuse {
		t.Error("the stricter of file and flag did not decide on writes")
	}
}

func TestNothingExceedsThePolicyFileP1(t *testing.T) {
	file := parseFile(t, operatorFile)
	build(t, policy.Config{
		File: file, BaseURL: "http://localhost:3000/", AllowLines: []string{"*.shop.test", "*.a.only.test"},
		Allow: []string{"a.shop.test:81"}, ReadOnly: true, Writable: []string{"https://shop.test/telemetry/v*"},
	})
	for asker, c := range map[string]policy.Config{
		"--no-guard":                          {NoGuard: true},
		"the base URL http://localhost:3001/": {BaseURL: "http://localhost:3001/"},
		"allow line for *":                    {AllowLines: []string{"*"}},
		"allow line for only.test":            {AllowLines: []string{"*.only.test"}},
		"allow line for evil.test":            {AllowLines: []string{"evil.test"}},
		"--allow for localhost":               {Allow: []string{"localhost"}},
		"--allow for *.test":                  {Allow: []string{"*.test"}, Host: true},
		"--allow for *.localhost:3000":        {Allow: []string{"*.localhost:3000"}, Host: true},
		"--writable https://shop.test/**":     {Writable: []string{"https://shop.test/**"}},
		"--confirm-writes":                    {ConfirmWrites: true},
		"opening files":                       {FileRoot: t.TempDir()},
	} {
		c.File = file
		_, err := policy.New(c)
		wantError(t, err, asker, "asks for more than the policy file policy.yaml")
	}
}

func TestAnAllowLineGetsWhatTheFileGivesItsHostP1(t *testing.T) {
	p := build(t, policy.Config{File: parseFile(t, operatorFile), AllowLines: []string{"localhost", "cdn.test"}})
	for url, want := range map[string]bool{"http://localhost:3000/": true, "http://localhost:3001/": false, "https://cdn.test/": false} {
		if got := p.JudgeOpen(url).Allowed(); got != want {
			t.Errorf("opening %s: got %v", url, got)
		}
	}
}

func TestPolicyFileFaults(t *testing.T) {
	const start = "version: 1\nallow: [a.test]\n"
	for text, want := range map[string]string{
		"":                                     "is empty",
		"# nothing\n":                          "is empty",
		"---\n":                                "version is missing",
		"- a.test":                             `policy.yaml:1: expected lines`,
		"allow: [a.test]":                      "version is missing",
		"version: 2\nallow: [a.test]":          `policy.yaml:1: version "2"`,
		"version: 1":                           "no host is allowed",
		"version: 1\nallow: []":                "no host is allowed",
		"version: 1\nallow:":                   "no host is allowed",
		"version: 1\nallow: a.test":            "policy.yaml:2: allow must be a list",
		"version: 1\nallow: ['*']":             "every host",
		"version: 1\nallow: [*.a.test]":        "put quotes round",
		"version: 1\nallow:\n- a\n- https://b": `policy.yaml:4: host pattern "https://b" has a scheme`,
		"```yaml\n" + start + "```":            "lines of backticks",
		"version: 1\nallow:\u00a0\n  - a\nread-only: true":      "line 2 has a no-break space",
		"version: 1\nallow: [[a]]":                              "must be text",
		start + "readonly: true":                                `policy.yaml:3: unknown key "readonly"`,
		start + "allow: [b.test]":                               `policy.yaml:3: "allow" is already set on line 2`,
		start + "read-only:":                                    "policy.yaml:3: read-only must be true or false",
		start + "read-only: maybe":                              "must be true or false",
		start + "writable: [/a]":                                "policy.yaml:3: writable glob",
		start + "secrets: [A]":                                  "policy.yaml:3: expected lines",
		start + "secrets:\n  A: hunter2":                        "policy.yaml:4: A needs the list of hosts",
		start + "secrets:\n  $A: [a.test]":                      "not the name of a variable",
		start + "---\nread-only: true":                          "second YAML document",
		start + strings.Repeat("#", 64<<10):                     "at most 64 KiB",
		start + "resources: [" + strings.Repeat("a,", 33) + "]": "limit of 32",
	} {
		_, err := policy.ParseFile("policy.yaml", []byte(text))
		wantError(t, err, want)
	}
}

func TestPolicyFileAsEditorsSaveIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "policy.yaml")
	_, err := policy.ReadFile(path)
	wantError(t, err, path, "no such file")
	check(t, os.WriteFile(path, []byte("\uFEFF"+strings.ReplaceAll(operatorFile, "\n", " \r\n")), 0o600))
	saved, err := policy.ReadFile(path)
	check(t, err)
	if build(t, policy.Config{File: saved}).Fingerprint() != build(t, policy.Config{File: parseFile(t, operatorFile)}).Fingerprint() {
		t.Error("a BOM and CRLF changed the policy")
	}
}

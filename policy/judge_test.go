package policy_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

// judge reads "METHOD URL [page|frame]" and sums the decision up.
func judge(p *policy.Policy, request string) string {
	words := append(strings.Fields(request), "")
	return summary(p.Judge(policy.Request{Method: words[0], URL: words[1], Navigation: words[2] == "page", Frame: words[2] == "frame"}))
}

func summary(d policy.Decision) string {
	text := strings.TrimSpace(fmt.Sprintf("%v %s %s", d.Verdict, d.Rule, d.Code))
	if d.FailsStep {
		text += " fails"
	}
	if d.Suggestion != "" {
		text += ": " + d.Suggestion
	}
	return text
}

func wantDecisions(t *testing.T, c policy.Config, cases map[string]string) {
	t.Helper()
	p := build(t, c)
	for request, want := range cases {
		if got := judge(p, request); got != want {
			t.Errorf("%s\n got %s\nwant %s", request, got, want)
		}
	}
}

func TestHostsH1H3H4H5H6(t *testing.T) {
	wantDecisions(t, policy.Config{BaseURL: "http://shop.test:3000/", AllowLines: []string{"cdn.test"}}, map[string]string{
		"POST https://shop.test/ page":        "allow H1",
		"GET http://cdn.test/a.js":            "allow H1",
		"GET http://shop.test/setup.exe page": "allow H1",
		"GET http://evil.test:81/ page":       "refuse H3 UNSAFE_NAVIGATION fails: --allow evil.test:81, or for every port the line: allow evil.test",
		"GET http://evil.test/ frame":         "refuse H4 UNSAFE_REQUEST: allow evil.test",
		"GET ws://evil.test/":                 "refuse H4 UNSAFE_REQUEST: allow evil.test",
		"GET http://*/":                       "refuse H4 UNSAFE_REQUEST",
		"GET http://a$(b).test/":              "refuse H4 UNSAFE_REQUEST",
		"GET http://[/":                       "refuse H5 UNSAFE_REQUEST",
		"GET /relative page":                  "refuse H5 UNSAFE_NAVIGATION fails",
		"GET data:image/png,x":                "allow H5",
		"GET blob:http://shop.test/1 frame":   "allow H5",
		"GET about:blank page":                "allow H5",
		"GET data:text/html,x page":           "refuse H5 UNSAFE_NAVIGATION fails: use an http:// or https:// URL",
		"GET http://169.254.1.1/":             "refuse H6 UNSAFE_REQUEST",
	})
	wantDecisions(t, policy.Config{}, map[string]string{"GET http://localhost/": "refuse H4 UNSAFE_REQUEST: allow localhost"})
}

func TestOpenH5(t *testing.T) {
	p := build(t, policy.Config{NoGuard: true})
	for _, url := range []string{
		"javascript:alert(1)", " JaVa\tScript:x", "data:text/html,x", "blob:http://a.test/1", "about:blank", "about:config",
		"view-source:http://a.test/", "chrome://version", "ws://a.test/", "ftp://a.test/", "http://me@a.test/", "http://:hunter2@a.test/",
	} {
		if d := p.JudgeOpen(url); d.Allowed() || d.Rule != "H5" || !d.FailsStep || strings.Contains(d.Message, "hunter2") {
			t.Errorf("%q: %+v", url, d)
		}
	}
	if d := p.JudgeOpen("https://a.test/"); !d.Allowed() {
		t.Errorf("%+v", d)
	}
}

func TestNoGuardLiftsOnlyTheListH7(t *testing.T) {
	wantDecisions(t, policy.Config{NoGuard: true, ReadOnly: true}, map[string]string{
		"GET http://any.test/ page": "allow H7",
		"PUT http://any.test/":      "refuse W1 UNSAFE_WRITE fails: --writable 'http://any.test/'",
		"GET http://0/ page":        "refuse H6 UNSAFE_NAVIGATION fails",
		"GET file:///a":             "refuse F1 UNSAFE_FILE: pass its folder as --base-url or --file-root",
	})
}

func TestWritesW1W3W4W5(t *testing.T) {
	c := policy.Config{BaseURL: "http://shop.test/", ReadOnly: true, Writable: []string{"**/ok"}}
	wantDecisions(t, c, map[string]string{
		"HEAD http://shop.test/":          "allow H1",
		"OPTIONS http://shop.test/":       "allow H1",
		"POST http://shop.test/ok":        "allow W2",
		"GET ws://shop.test/ok":           "allow W2",
		"DELETE http://shop.test/a?b=/c":  "refuse W1 UNSAFE_WRITE fails: --writable 'http://shop.test/a?**'",
		"PROPFIND http://shop.test/it's":  "refuse W1 UNSAFE_WRITE fails: --writable 'http://shop.test/it*s'",
		"POST http://shop.test/a/..%2fok": "refuse W1 UNSAFE_WRITE fails",
		"POST http://evil.test/ok":        "refuse H4 UNSAFE_REQUEST: allow evil.test",
		"GET ws://shop.test/live":         "refuse W4 UNSAFE_WRITE: --writable 'ws://shop.test/live'",
	})
	c.ReadOnly, c.ConfirmWrites = false, true
	wantDecisions(t, c, map[string]string{
		"POST http://shop.test/ok": "allow W2",
		"POST http://shop.test/a":  "confirm W5 UNSAFE_WRITE fails: --writable 'http://shop.test/a'",
		"GET ws://shop.test/live":  "refuse W4 UNSAFE_WRITE: --writable 'ws://shop.test/live'",
	})
}

func TestHostModeD3D4(t *testing.T) {
	wantDecisions(t, policy.Config{Host: true}, map[string]string{
		"GET http://any.test/ page":              "allow D4",
		"GET http://any.sh/?f=a.exe page":        "allow D4",
		"GET http://any.test/install.sh":         "allow D4",
		"GET http://any.test/Setup.EXE?x#y page": "refuse D4 UNSAFE_RESOURCE_TYPE fails",
		"GET http://any.test/a%2Ep%731 frame":    "refuse D4 UNSAFE_RESOURCE_TYPE",
		"GET file:///a page":                     "refuse D4 UNSAFE_NAVIGATION fails: serve the folder over HTTP",
	})
	wantDecisions(t, policy.Config{Host: true, Allow: []string{"a.test"}}, map[string]string{
		"GET http://b.test/ page": "refuse D3 UNSAFE_NAVIGATION fails: stop the host and start it again with --allow b.test",
	})
	_, err := policy.New(policy.Config{Host: true, FileRoot: t.TempDir()})
	wantError(t, err, "only http and https")
}

func TestAddressesH6(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "127.0.0.1 ::1 10.0.0.1 192.0.2.1 2001:db8::1 ::ffff:127.0.0.1 64:ff9b::192.0.2.1",
		false: `169.254.1.1 0.0.0.0 0.1.2.3 :: fe80::1 fe80::1%eth0 ff02::1 ::ffff:169.254.1.1 ::ffff:0.0.0.0 ::169.254.1.1
			64:ff9b::169.254.1.1 64:ff9b::169.254.1.1%eth0 64:ff9b:1::a9fe:101 2002:a9fe:101::1`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if d := policy.JudgeAddress(netip.MustParseAddr(address)); d.Allowed() != want {
				t.Errorf("%s: %+v", address, d)
			}
		}
	}
	if policy.JudgeAddress(netip.Addr{}).Allowed() {
		t.Error("the zero address is allowed")
	}
}

func TestFileURLsF1(t *testing.T) {
	dir := tree(t)
	base, err := policy.BaseURL(dir + "/site")
	check(t, err)
	p := build(t, policy.Config{BaseURL: base})
	for want, refs := range map[bool]string{
		true: "index.html sub/a%20b.txt missing.html 100%.html in/a%20b.txt abs-in ./ ../site/index.html",
		false: `../secret.txt %2e%2e/secret.txt ..%2fsecret.txt ..\secret.txt ../site-old/index.html out abs-out up/secret.txt
			dangling /etc/hostname a%00 file://other.test` + dir + "/site/index.html",
	} {
		for ref := range strings.FieldsSeq(refs) {
			url, err := policy.ResolveURL(base, ref)
			check(t, err)
			if d := p.JudgeOpen(url); d.Allowed() != want || d.Rule != "F1" || d.FailsStep == want {
				t.Errorf("%s: %+v", ref, d)
			}
		}
	}
	if d := build(t, policy.Config{BaseURL: base, FileRoot: dir}).JudgeOpen(base + "../secret.txt"); !d.Allowed() {
		t.Errorf("--file-root did not widen the root: %+v", d)
	}
	_, err = policy.New(policy.Config{BaseURL: base, FileRoot: dir + "/site-old"})
	wantError(t, err, "outside --file-root")
}

func TestSuggestionsKeepThePort(t *testing.T) {
	file := parseFile(t, "{version: 1, allow: [a.test], resources: [cdn.test]}")
	wantDecisions(t, policy.Config{Host: true, Allow: []string{"a.test"}}, map[string]string{
		"GET http://localhost:5432/": "refuse H4 UNSAFE_REQUEST: stop the host and start it again with --allow localhost:5432",
		"GET http://[::1]:81/":       "refuse H4 UNSAFE_REQUEST: stop the host and start it again with --allow [::1]:81",
	})
	wantDecisions(t, policy.Config{File: file}, map[string]string{
		"GET http://b.test.:81/":       `refuse H4 UNSAFE_REQUEST: add "b.test:81" to resources in policy.yaml`,
		"GET http://cdn.test:81/ page": `refuse P2 UNSAFE_NAVIGATION fails: add "cdn.test:81" to allow in policy.yaml`,
	})
}

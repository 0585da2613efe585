package policy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

func TestTheHostsAllowFlagNarrowsThePolicyFileP1(t *testing.T) {
	file := parseFile(t, `{version: 1, allow: [shop.test, "*.shop.test", "admin.test:81"], resources: [cdn.test, "*.admin.test", admin.test]}`)
	urls := []string{
		"http://shop.test/", "http://shop.test:81/", "http://a.shop.test/", "http://admin.test:81/", "http://admin.test/", "http://cdn.test/",
	}
	for _, c := range []struct {
		allow              []string
		list, opens, loads string
	}{
		{nil, "*.shop.test admin.test:81 shop.test", "shop.test shop.test:81 a.shop.test admin.test:81", "admin.test cdn.test"},
		{[]string{"shop.test"}, "shop.test", "shop.test shop.test:81", ""},
		{[]string{"shop.test:81,a.shop.test"}, "a.shop.test shop.test:81", "shop.test:81 a.shop.test", ""},
		{[]string{"*.shop.test", "cdn.test"}, "*.shop.test", "a.shop.test", "cdn.test"},
		{[]string{"admin.test"}, "admin.test:81", "admin.test:81", "admin.test"},
	} {
		p := build(t, policy.Config{File: file, Host: true, Allow: c.allow})
		var opens, loads []string
		for _, url := range urls {
			switch name := strings.Trim(strings.TrimPrefix(url, "http:"), "/"); {
			case p.JudgeOpen(url).Allowed():
				opens = append(opens, name)
			case p.Judge(policy.Request{URL: url}).Allowed():
				loads = append(loads, name)
			}
		}
		got := []string{strings.Join(p.Allowlist(), " "), strings.Join(opens, " "), strings.Join(loads, " ")}
		if want := []string{c.list, c.opens, c.loads}; !slices.Equal(got, want) {
			t.Errorf("--allow %q: listed, opened and only loaded %q, want %q", c.allow, got, want)
		}
	}
	_, err := policy.New(policy.Config{File: file, Host: true, Allow: []string{"cdn.test"}})
	wantError(t, err, "--allow for cdn.test", "asks for more")
	if !build(t, policy.Config{File: file, Allow: []string{"shop.test"}}).JudgeOpen("http://a.shop.test/").Allowed() {
		t.Error("the --allow of a run, which only adds hosts, took one away")
	}
}

func TestANarrowedHostBlamesTheFlagForWhatTheFilePermits(t *testing.T) {
	config := policy.Config{File: parseFile(t, operatorFile), Host: true, Allow: []string{"shop.test"}}
	p := build(t, config)
	for request, want := range map[policy.Request]string{
		{URL: "https://a.shop.test/", Navigation: true}: "start it again with --allow a.shop.test",
		{URL: "https://cdn.test/a.js"}:                  "start it again with --allow cdn.test",
		{URL: "https://cdn.test/", Navigation: true}:    "to allow in policy.yaml",
	} {
		if got := p.Judge(request).Suggestion; !strings.Contains(got, want) {
			t.Errorf("%+v: got %q, want %q", request, got, want)
		}
	}
	config.Allow = []string{"shop.test", "cdn.test"}
	if build(t, config).Fingerprint() == p.Fingerprint() {
		t.Error("a second start could add a resource unnoticed")
	}
}

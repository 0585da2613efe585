package policy_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/jr-runner/jr/policy"
)

func TestPatternsMatchH1(t *testing.T) {
	for _, c := range []struct {
		pattern, url      string
		journey, operator bool
	}{
		{"shop.test", "https://SHOP.test.:8443/", true, true},
		{"Shop.Test", "wss://shop.test/", true, true},
		{"shop.test", "http://shop.test../", false, false},
		{"shop.test", "http://www.shop.test/", false, false},
		{"shop.test", `http://evil.test\@shop.test/`, false, false},
		{"shop.test", "http://evil.test#@shop.test/", false, false},
		{"*.shop.test", "http://shop.test/", true, false},
		{"*.shop.test", "http://a.b.shop.test/", true, true},
		{"*.shop.test", "http://evilshop.test/", false, false},
		{"*.shop.test", "http://shop.test.evil.test/", false, false},
		{"shop.test:443", "https://shop.test/", true, true},
		{"shop.test:443", "http://shop.test/", false, false},
		{"shop.test:80", "http://shop.test:0/", false, false},
		{"*.shop.test:81", "http://a.shop.test:82/", false, false},
		{"127.0.0.1", "http://0x7f.1/", true, true},
		{"127.1", "http://2130706433/", true, true},
		{"127.0.0.1", "http://localhost/", false, false},
		{"localhost", "http://127.0.0.1/", false, false},
		{"[0:0::1]:81", "http://[::1]:81/", true, true},
		{"xn--bcher-kva.test", "http://bücher.test/", true, true},
	} {
		for host, want := range map[bool]bool{false: c.journey, true: c.operator} {
			p := build(t, policy.Config{Allow: []string{c.pattern}, Host: host})
			if got := p.Judge(policy.Request{URL: c.url}); got.Allowed() != want {
				t.Errorf("pattern %s, host mode %v, %s: %+v", c.pattern, host, c.url, got)
			}
		}
	}
}

func TestWrongPatternsGetTheRightSpelling(t *testing.T) {
	for _, c := range [][3]string{
		{"https://shop.test/login", "has a scheme", `write "shop.test"`},
		{"https://*.shop.test", "has a scheme", `write "*.shop.test"`},
		{"shop.test/login", "has a path", `write "shop.test"`},
		{"me@shop.test", "has a user", `write "shop.test"`},
		{"api-*.shop.test", "has a *", `write "*.shop.test"`},
		{"*shop.test", "has a *", `write "*.shop.test"`},
		{"**.shop.test", "has a *", `write "*.shop.test"`},
		{"shop.test:*", "has a *", `write "shop.test"`},
		{"shop.*", "has a *", "such as"},
		{".shop.test", "starts with a dot", `write "*.shop.test"`},
		{"shop.test.", "ends with a dot", `write "shop.test"`},
		{"bücher.test", "not ASCII", `write "xn--bcher-kva.test"`},
		{"::1", "without brackets", `write "[::1]"`},
		{"shop.test:8080", "has a port", `write "shop.test"`},
		{"shop.test:65536", "1 to 65535", "write"},
		{"shop.test:0", "1 to 65535", "write"},
		{"*.127.0.0.1", "subdomains of an address", "write"},
		{"file:", "only http and https", "write"},
		{"file:///etc", "only http and https", "such as"},
		{"javascript:alert(1)", "only http and https", "such as"},
		{"a..test", "not a host name", "write"},
		{"a.test,b.test", "character", "write"},
		{"", "names no host", "write"},
		{strings.Repeat("a", 300), "longer", "host name"},
	} {
		wantError(t, policy.CheckAllowLine(c[0]), c[1], c[2])
	}
}

func TestListRules(t *testing.T) {
	hosts := func(n int) (list []string) {
		for i := range n {
			list = append(list, fmt.Sprintf("*.h%d.test", i))
		}
		return list
	}
	build(t, policy.Config{AllowLines: hosts(256)})
	build(t, policy.Config{Allow: hosts(32), Host: true})
	for want, c := range map[string]policy.Config{
		"limit of 256":           {AllowLines: hosts(256), Allow: []string{"a.test"}},
		"limit of 32":            {Allow: hosts(33), Host: true},
		"every host":             {Allow: []string{"*"}, Host: true},
		`"a.test," has an empty`: {Allow: []string{"a.test,"}},
		`"" has an empty`:        {Allow: []string{""}},
		"list is empty":          {Allow: []string{}, Host: true},
		"cannot widen":           {AllowLines: []string{"a.test"}, Host: true},
		`cannot be "*"`:          {BaseURL: "http://*/"},
	} {
		_, err := policy.New(c)
		wantError(t, err, want)
	}
}

func TestAllowlistIsCanonicalD1D2(t *testing.T) {
	one := build(t, policy.Config{Host: true, Allow: []string{"B.test, *.a.test", "127.1:80", "b.test"}})
	if diff := cmp.Diff([]string{"*.a.test", "127.0.0.1:80", "b.test"}, one.Allowlist()); diff != "" {
		t.Error(diff)
	}
	same := policy.Config{Host: true, Allow: []string{"127.0.0.1:80,b.test,*.a.test"}}
	if build(t, same).Fingerprint() != one.Fingerprint() {
		t.Error("the order of patterns changed the fingerprint")
	}
	seen := map[string]bool{one.Fingerprint(): true}
	for _, c := range []policy.Config{
		{Host: true}, {Host: true, Allow: []string{"b.test"}}, {Host: true, Allow: same.Allow, ReadOnly: true},
		{Host: true, Allow: same.Allow, ConfirmWrites: true}, {Host: true, Allow: same.Allow, ReadOnly: true, Writable: []string{"**"}},
	} {
		fingerprint := build(t, c).Fingerprint()
		if seen[fingerprint] {
			t.Errorf("%+v shares another policy's fingerprint", c)
		}
		seen[fingerprint] = true
	}
	if open := build(t, policy.Config{Host: true}); !open.Unrestricted() || open.Allowlist() != nil {
		t.Errorf("a host with no list reports %v", open.Allowlist())
	}
}

func TestMatcherAgreesWithComparingLabelsH1(t *testing.T) {
	labels := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "ab"}), 1, 3)
	rapid.Check(t, func(t *rapid.T) {
		allowed, asked := labels.Draw(t, "allowed"), labels.Draw(t, "asked")
		wildcard, operator := rapid.Bool().Draw(t, "wildcard"), rapid.Bool().Draw(t, "operator")
		allowedPort, askedPort := rapid.IntRange(0, 2).Draw(t, "allowed port"), rapid.IntRange(1, 2).Draw(t, "asked port")
		pattern, want := strings.Join(allowed, "."), slices.Equal(allowed, asked)
		if wildcard {
			pattern = "*." + pattern
			extra := len(asked) - len(allowed)
			want = want && !operator || extra > 0 && slices.Equal(asked[extra:], allowed)
		}
		if allowedPort != 0 {
			pattern, want = pattern+":"+strconv.Itoa(allowedPort), want && allowedPort == askedPort
		}
		dot := rapid.SampledFrom([]string{"", "."}).Draw(t, "dot")
		url := fmt.Sprintf("http://%s%s:%d/", strings.ToUpper(strings.Join(asked, ".")), dot, askedPort)
		if got := build(t, policy.Config{Allow: []string{pattern}, Host: operator}).Judge(policy.Request{URL: url}); got.Allowed() != want {
			t.Fatalf("%s against %s: %+v", url, pattern, got)
		}
	})
}

// FuzzPattern checks that what is accepted has a stable spelling and matches its own host, and that advice can be followed.
func FuzzPattern(f *testing.F) {
	for _, seed := range []string{"*.shop.test:81", "[::1]", "0x7f.1", "https://u:p@bücher.test:80/x", "a-*.b", "::", "%2A"} {
		f.Add(seed)
	}
	advice := regexp.MustCompile(`; write "([^"]+)"$`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := policy.New(policy.Config{Allow: []string{text}, Host: true})
		if err != nil {
			if m := advice.FindStringSubmatch(err.Error()); m != nil {
				build(t, policy.Config{Allow: m[1:], Host: true})
			}
			return
		}
		again := build(t, policy.Config{Allow: p.Allowlist(), Host: true})
		if !slices.Equal(again.Allowlist(), p.Allowlist()) {
			t.Fatalf("%q reads as %q, and that as %q", text, p.Allowlist(), again.Allowlist())
		}
		for _, pattern := range p.Allowlist() {
			if d := p.JudgeOpen("http://" + strings.Replace(pattern, "*", "x", 1)); !d.Allowed() && d.Rule != "H6" {
				t.Fatalf("%q does not match its own host: %+v", pattern, d)
			}
		}
	})
}

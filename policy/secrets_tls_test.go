package policy_test

import (
	"testing"

	"github.com/jr-runner/jr/policy"
)

func TestASecretGivenOverHTTPSNeverGoesOverHTTPS6S7(t *testing.T) {
	file := parseFile(t, "{version: 1, allow: [shop.test], secrets: {PW: [shop.test, login.test], TWIN: [shop.test]}}")
	for name, c := range map[string]struct {
		file  *policy.File
		plain []string
	}{
		"first use":   {nil, []string{"http://shop.test/", "http://shop.test:443/", "ws://shop.test/"}},
		"policy file": {file, []string{"http://shop.test/", "ws://shop.test/", "http://login.test/"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := policy.NewSecrets(c.file)
			check(t, s.Add("PW", password))
			check(t, s.Add("TWIN", password))
			if !s.Use("PW", "http://shop.test/").Allowed() || s.Barred("http://shop.test/") != nil {
				t.Fatal("a secret that was given over HTTP cannot go there")
			}
			if !s.Use("PW", "https://shop.test/").Allowed() {
				t.Fatal("a secret cannot move up to HTTPS")
			}
			successor := policy.NewSecrets(c.file)
			successor.Inherit(s)
			for _, set := range []*policy.Secrets{s, successor} {
				for _, url := range c.plain {
					if got := summary(set.Use("PW", url)); got != "refuse S6 UNSAFE_SECRET fails" {
						t.Errorf("typing at %s: %s", url, got)
					}
					scanner := set.Barred(url)
					if scanner == nil {
						t.Fatalf("nothing is barred from %s", url)
					}
					wantError(t, scanner.Scan(password), "was given over HTTPS")
				}
				if set.Use("TWIN", "http://shop.test/").Allowed() {
					t.Error("the value went over HTTP under another name")
				}
				if set.Barred("https://shop.test:8443/") != nil || set.Barred("wss://shop.test/") != nil {
					t.Error("the secret is barred from its host over TLS")
				}
			}
		})
	}
}

func TestARefusedUseDoesNotTieASecretToHTTPS(t *testing.T) {
	s := secretsOf(t, "PW", password)
	s.Use("PW", "http://shop.test/")
	if s.Use("PW", "https://other.test/").Allowed() || s.Barred("http://shop.test/") != nil {
		t.Error("the secret was given to another host, or lost its own")
	}
}

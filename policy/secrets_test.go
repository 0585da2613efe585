package policy_test

import (
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/jr-runner/jr/policy"
)

func TestShortSecretsAreRefusedS1(t *testing.T) {
	s := policy.NewSecrets(nil)
	wantError(t, s.Add("PW", "日本語"), "$env:PW is shorter than 4")
	wantError(t, s.Add("PW", strings.Repeat("a", 65<<10)), "limit")
	check(t, s.Add("PW", "true"))
}

func TestASecretBelongsToItsFirstHostS6S7(t *testing.T) {
	s := secretsOf(t, "PW", password)
	if s.Barred("https://cdn.test/") != nil {
		t.Error("a secret is barred before it has a host")
	}
	for _, step := range [][2]string{
		{"about:blank", "refuse S6 UNSAFE_SECRET fails"},
		{"https://shop.test/login", "allow S6"},
		{"https://SHOP.test.:81", "allow S6"},
		{"https://a.shop.test/", "refuse S6 UNSAFE_SECRET fails: list both hosts for PW under secrets in a policy file"},
	} {
		if got := summary(s.Use("PW", step[0])); got != step[1] {
			t.Errorf("%s: %s", step[0], got)
		}
	}
	if s.Barred("wss://shop.test/") != nil {
		t.Error("the secret is barred from its own host")
	}
	for _, to := range []string{"https://cdn.test/", "not a URL"} {
		wantError(t, s.Barred(to).Scan("x="+url.QueryEscape(password)), "$env:PW belongs to shop.test")
		check(t, s.Barred(to).Scan("x=harmless"))
	}
	check(t, s.Add("TWIN", password))
	s.Use("TWIN", "https://cdn.test/")
	if s.Barred("https://cdn.test/") != nil {
		t.Error("a value is barred from a host that one of its variables belongs to")
	}
}

func TestThePolicyFileNamesTheSecretsS6(t *testing.T) {
	s := policy.NewSecrets(parseFile(t, operatorFile))
	if s.JudgeRead("HOME").Allowed() || s.Use("HOME", "https://shop.test/").Allowed() {
		t.Error("a variable that the file does not list can be used")
	}
	wantError(t, s.Add("HOME", "/home/me"), "not among the secrets", "policy.yaml")
	check(t, s.Add("SHOP_PASSWORD", password))
	if s.Use("SHOP_PASSWORD", "https://a.shop.test/").Allowed() || !s.Use("SHOP_PASSWORD", "https://shop.test/").Allowed() {
		t.Error("the first use overrode the file")
	}
}

func TestNoByteOfASecretPassesAStreamS7(t *testing.T) {
	s := secretsOf(t, "PW", password)
	s.Use("PW", "https://shop.test/")
	scanner := s.Barred("https://cdn.test/")
	longest := eachRune(`\u%04x`)(eachRune(`\u%04x`)(password))
	// The steps are shorter than the secret, and cover where the first chunk ends.
	for at := 256<<10 - 500; at < 256<<10+3000; at += len(longest) / 2 {
		passed, err := io.ReadAll(scanner.Reader(strings.NewReader(strings.Repeat(".", at) + longest + strings.Repeat(".", 300<<10))))
		if _, leaked := errors.AsType[*policy.LeakError](err); !leaked || len(passed) > at {
			t.Fatalf("with the secret at %d, %d bytes passed: %v", at, len(passed), err)
		}
	}
	clean := strings.Repeat("0123456789%", 100_000)
	if passed, err := io.ReadAll(scanner.Reader(iotest.HalfReader(strings.NewReader(clean)))); string(passed) != clean || err != nil {
		t.Errorf("%d of %d harmless bytes passed: %v", len(passed), len(clean), err)
	}
	if _, err := io.ReadAll(scanner.Reader(iotest.ErrReader(io.ErrUnexpectedEOF))); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a broken stream ended with %v", err)
	}
}

func TestSecretsAreSafeForConcurrentUse(t *testing.T) {
	s := policy.NewSecrets(nil)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			name, value := "S"+strconv.Itoa(i), "value-"+strconv.Itoa(i)
			if s.Add(name, value) != nil || !s.Use(name, "http://a.test").Allowed() ||
				s.Redact(value) != "$env:"+name || s.Barred("http://b.test").Scan(value) == nil {
				t.Errorf("%s was lost", name)
			}
		})
	}
	group.Wait()
}

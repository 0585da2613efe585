package policy_test

import (
	"os"
	"testing"

	"github.com/jr-runner/jr/policy"
)

func wantURLs(t *testing.T, convert func(string) (string, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got, err := convert(text); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestResolveURL(t *testing.T) {
	wantURLs(t, func(ref string) (string, error) { return policy.ResolveURL("https://shop.test/docs/a", ref) }, map[string]string{
		"b c?d#e": "https://shop.test/docs/b%20c?d#e", "/": "https://shop.test/", "//cdn.test": "https://cdn.test/",
		"HTTP://B.test:80": "http://b.test/", "https:b.test": "https://b.test/",
	})
	_, err := policy.ResolveURL("", "/login")
	wantError(t, err, "--base-url")
	_, err = policy.ResolveURL("", "http://[")
	wantError(t, err, "not a valid URL")
}

func TestBaseURL(t *testing.T) {
	dir := tree(t)
	t.Chdir(dir)
	check(t, os.Mkdir("a #1 100%", 0o750))
	wantURLs(t, policy.BaseURL, map[string]string{
		"https://Shop.test": "https://shop.test/", "site": "file://" + dir + "/site/", "file://" + dir + "/site": "file://" + dir + "/site/",
		"site/index.html": "file://" + dir + "/site/index.html", "a #1 100%": "file://" + dir + "/a%20%231%20100%25/",
	})
	if root := build(t, policy.Config{BaseURL: "file://" + dir + "/a%20%231%20100%25/"}).FileRoot(); root.Dir() != dir+"/a #1 100%" {
		t.Errorf("the file root is %s", root.Dir())
	}
	for text, want := range map[string]string{
		"localhost:3000": "write http://localhost:3000/", "./missing": "path of a folder", "ftp://a.test": "must start with",
		"https://me:pw@a.test": "set credentials", "file://site/": "another machine",
	} {
		_, err := policy.BaseURL(text)
		wantError(t, err, want)
	}
}

func TestVisitURL(t *testing.T) {
	wantURLs(t, policy.VisitURL, map[string]string{
		"shop.test/a": "https://shop.test/a", "shop.test:80": "https://shop.test:80/", "localhost:3000": "http://localhost:3000/",
		"app.localhost": "http://app.localhost/", "127.0.0.2:81?a": "http://127.0.0.2:81/?a", "[::1]:81": "http://[::1]:81/",
		"localhost.evil.test": "https://localhost.evil.test/", "http://shop.test": "http://shop.test/", "javascript:x": "javascript:x",
	})
	for _, text := range []string{"", "/login", "a b"} {
		_, err := policy.VisitURL(text)
		wantError(t, err, "neither a URL nor a host name")
	}
}

package axtree_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/axtree"
)

func redactor(secret string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, secret, "$env:X") }
}

func TestOnlyThePagesWordsAreRedacted(t *testing.T) {
	for _, secret := range []string{"link", "level", "checked", "true", "url=", "ref=", "e100", "hidden", "    "} {
		t.Run(secret, func(t *testing.T) {
			leaf := axtree.Node{
				Role: "link", Name: "a" + secret + "z [hidden: a" + secret + "z]", Value: "a" + secret + "z", URL: "/" + secret,
				States: []string{"level=1", "checked=true"}, Ref: "e100",
			}
			nodes := []axtree.Node{{Role: "main", Children: []axtree.Node{{Role: "list", Children: []axtree.Node{leaf}}}}}
			want := "- main\n  - list\n" + `    - link "a$env:Xz [hidden: a$env:Xz]" [level=1, checked=true, url=/$env:X, ref=e100]: a$env:Xz`
			if got := axtree.Render(nodes, axtree.Options{URLs: true, Redact: redactor(secret)}); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestAPageCannotPassASecretOffAsStructure(t *testing.T) {
	for secret, node := range map[string]axtree.Node{
		"swordfish":     {Role: "swordfish"},
		"link list":     {Role: "link list"},
		"4711":          {Role: "heading", States: []string{"level=4711"}},
		"a[hidden: bcd": {Role: "heading", Name: "a[hidden: bcd"},
	} {
		if got := axtree.Render([]axtree.Node{node}, axtree.Options{Redact: redactor(secret)}); strings.Contains(got, secret[len(secret)-4:]) {
			t.Errorf("%q shows in %q", secret, got)
		}
	}
}

func TestEveryRoleOfThePageScriptIsKnown(t *testing.T) {
	var source string
	for _, name := range []string{"roles.js", "tree.js"} {
		content, err := os.ReadFile("../page/js/read/" + name)
		if err != nil {
			t.Fatal(err)
		}
		source += string(content)
	}
	var roles []string
	// The sets of roles, the tables from tags and input types to roles, and the nodes that have no element.
	for _, match := range regexp.MustCompile("(?m)wordSet\\([`\"]([^`\"]+)|^    [\\w\"-]+: \"(\\w+)\",$|role: \"(\\w+)\"").FindAllStringSubmatch(source, -1) {
		roles = append(roles, strings.Fields(match[1]+match[2]+match[3])...)
	}
	if len(roles) < 150 {
		t.Fatalf("found only %d roles in the source", len(roles))
	}
	for _, role := range roles {
		if got := axtree.Render([]axtree.Node{{Role: role}}, axtree.Options{Redact: redactor(role)}); got != "- "+role {
			t.Errorf("knownRoles lacks %s", role)
		}
	}
}

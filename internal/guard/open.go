package guard

import (
	"net/http"
	"strings"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// Open judges the URL of an open step, lets the extra headers and credentials go to its host (S5), and returns
// the URL that the browser is to load.
func (g *Guard) Open(written string) (string, error) {
	url, err := policy.ResolveURL(g.config.Options.Base, written)
	if err != nil {
		return "", Refusal{Decision: policy.Decision{Rule: rule.URLForm, Code: policy.CodeNavigation, Message: err.Error()}}
	}
	if d := g.config.Policy.JudgeOpen(url); !d.Allowed() {
		return "", g.enforce(http.MethodGet, url, d)
	}
	g.gate.Trust(url)
	g.bindCredentials(url)
	return g.files.ToBrowser(url), nil
}

// FollowFileLink is Open for a link to a file: URL on the page at from. Only a local page may lead to a file.
func (g *Guard) FollowFileLink(from, url string) (string, error) {
	d := g.config.Policy.JudgeOpen(url)
	if d.Allowed() && !strings.HasPrefix(g.files.Display(from), "file:") {
		d = policy.Decision{Rule: rule.FileRoot, Code: policy.CodeFile, Message: "a page from the network cannot lead to " + url}
	}
	if err := g.enforce(http.MethodGet, url, d); err != nil {
		return "", err
	}
	return g.files.ToBrowser(url), nil
}

package guard

import (
	"net/http"
	"strings"

	"github.com/jr-runner/jr/policy"
)

// OpenCaptured is Open for a URL that holds text from a page. A secret in it goes only to one of its hosts (S6), also in
// the fragment, which the gate never sees. If the page may have chosen the host, the URL counts as a link on the page
// at from: it gains no headers or credentials (S5), and leads to a file only from a file (F1).
func (g *Guard) OpenCaptured(from, written string, link bool) (string, error) {
	url, err := policy.ResolveURL(g.config.Options.Base, written)
	if err != nil || !g.config.Policy.JudgeOpen(url).Allowed() {
		return g.Open(written)
	}
	for _, name := range g.secrets.HeldBy(written) {
		if err := g.enforce(http.MethodGet, url, g.secrets.Use(name, url)); err != nil {
			return "", err
		}
	}
	switch {
	case !link:
		return g.Open(written)
	case strings.HasPrefix(url, "file:"):
		return g.FollowFileLink(from, url)
	}
	return url, nil
}

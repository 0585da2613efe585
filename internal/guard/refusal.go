package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/policy"
)

// Limits on what a page can make jr keep.
const (
	maxBlocked = 1000
	maxURL     = 2000
)

// A Refusal is the policy's no, as an error.
type Refusal struct {
	policy.Decision
	url string
}

func (r Refusal) Error() string {
	if r.url != "" && r.Code == policy.CodeNavigation && !strings.Contains(r.Message, r.url) {
		return "refused " + r.url + ": " + r.Message
	}
	return r.Message
}

// A NavigationError says why an allowed navigation brought no page.
type NavigationError string

func (e NavigationError) Error() string { return string(e) }

// A subject is what a decision is about, as refusals and the audit trail describe it.
type subject struct{ method, url, resourceType, secret string }

func request(method, url, resourceType string) subject {
	return subject{method: method, url: url, resourceType: resourceType}
}

// record audits a decision on a request, and lists a refusal or fails the step with it.
// An error means that the audit trail could not be written.
func (g *Guard) record(layer string, about subject, d policy.Decision) error {
	g.events.noteDecision()
	err := g.audit(layer, about, d)
	if err != nil {
		g.events.fail(err)
	}
	if !d.Allowed() {
		// A --writable glob is the URL less its query and with its quotes replaced, which could leave half a secret.
		if path, _, _ := strings.Cut(about.url, "?"); d.Code == policy.CodeWrite && !strings.HasPrefix(g.secrets.Redact(about.url), path) {
			d.Suggestion = ""
		}
		g.events.block(g.blocked(about, d))
		g.tally(about, d)
		if d.FailsStep {
			g.events.fail(Refusal{Decision: d, url: about.url})
		}
	}
	return err
}

// enforce audits a decision that a step asked for, and returns its refusal.
func (g *Guard) enforce(method, url string, d policy.Decision) error {
	return g.enforceOn(subject{method: method, url: url}, d)
}

func (g *Guard) enforceOn(about subject, d policy.Decision) error {
	if err := g.audit(layerStep, about, d); err != nil || d.Allowed() {
		return err
	}
	g.tally(about, d)
	return Refusal{Decision: d, url: about.url}
}

var knownMethods = []string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}

func (g *Guard) blocked(about subject, d policy.Decision) result.Blocked {
	if !slices.Contains(knownMethods, about.method) {
		// A script can make up a method, and this field stands outside the page's keys (O3).
		about.method = "OTHER"
	}
	return result.Blocked{
		ResourceType: cmp.Or(about.resourceType, "Other"), Method: about.method, Rule: d.Rule, Count: 1,
		Page: result.PageRefusal{URL: g.clip(about.url), Suggestion: d.Suggestion},
	}
}

// AddBlocked counts a repeat, and gathers what is past the limit in one last row.
func AddBlocked(list []result.Blocked, b result.Blocked) []result.Blocked {
	for i, known := range list {
		if known.Page.URL == b.Page.URL && known.Method == b.Method && known.Rule == b.Rule || i == maxBlocked {
			list[i].Count += b.Count
			return list
		}
	}
	if len(list) == maxBlocked {
		b.ResourceType, b.Page = "Other", result.PageRefusal{URL: "(further URLs)"}
	}
	return append(list, b)
}

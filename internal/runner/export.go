package runner

import (
	"path/filepath"
	"strings"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Explain judges one request with no browser, and returns its absolute URL.
func (s *Setup) Explain(method, written string, navigation bool) (string, policy.Decision, error) {
	rules, err := s.Policy(nil)
	if err != nil {
		return "", policy.Decision{}, err
	}
	url, err := policy.ResolveURL(s.Base, written)
	if err != nil {
		return "", policy.Decision{}, err
	}
	d := rules.Judge(policy.Request{Method: method, URL: url, Navigation: navigation && !strings.HasPrefix(url, "ws")})
	if d.Rule == rule.Resources && navigation && rules.Judge(policy.Request{Method: method, URL: url}).Allowed() {
		d.Message += "; a page may load this URL as a resource"
	}
	return url, d, nil
}

// Batch exports a journey for agent-browser, with the hosts of this run's allow list.
func (s *Setup) Batch(journey *journeyfmt.Journey, resolveSecrets bool) (*journeyfmt.BatchExport, error) {
	if err := s.Check(journey); err != nil {
		return nil, err
	}
	options := journeyfmt.BatchOptions{BaseURL: s.Base, Dir: filepath.Dir(journey.Source), Conditions: s.Conditions()}
	if resolveSecrets {
		options.Secrets = Environment
	}
	widened := *journey
	for _, list := range s.Allow {
		for pattern := range strings.SplitSeq(list, ",") {
			// agent-browser's list knows no ports.
			if colon := strings.LastIndex(pattern, ":"); colon > strings.LastIndex(pattern, "]") {
				pattern = pattern[:colon]
			}
			widened.Allow = append(widened.Allow, strings.TrimSpace(pattern))
		}
	}
	return journeyfmt.Batch(&widened, options)
}

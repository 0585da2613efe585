package runner

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// NewSecrets returns an empty set under the policy file, if there is one.
func (s *Setup) NewSecrets() *policy.Secrets { return policy.NewSecrets(s.file) }

// Inherit makes a new session the successor of a broken one: secrets keep their hosts, and no ref is given twice.
func (s *Session) Inherit(earlier *Session) {
	s.secrets.Inherit(earlier.secrets)
	s.usesSecrets = s.usesSecrets || earlier.usesSecrets
	s.refs.last = earlier.refs.last
}

// Capture is Do for a screenshot step whose picture goes to the caller, not to a file.
func (s *Session) Capture(parent context.Context, step journeyfmt.Step, shot journeyfmt.Screenshot) ([]byte, result.Journey) {
	ctx := s.happenings.begin(parent, step.Line)
	var picture []byte
	err := context.Cause(ctx)
	if err == nil {
		picture, err = s.Screenshot(ctx, shot.Target, shot.Full)
	}
	r := s.collect(parent, step, err)
	s.release(&r)
	return picture, r
}

// HostsReached lists, as allow lines spell them, the permitted hosts of the requests that followed
// the one numbered after. It also returns the number to pass next time.
func (s *Session) HostsReached(after int) (hosts []string, last int) {
	last = after
	for _, e := range s.requestsAfter(after) {
		last = e.Sequence
		u, err := url.Parse(e.URL)
		if err != nil {
			continue
		}
		host := strings.TrimSuffix(u.Hostname(), ".")
		if strings.Contains(host, ":") {
			host = "[" + host + "]"
		}
		// A page can make up a host that reads as a wildcard, or that spells out a secret.
		if slices.Contains(hosts, host) || strings.Contains(host, "*") || policy.CheckAllowLine(host) != nil || s.clean(host) != host {
			continue
		}
		// The log holds a request from before its verdict.
		if s.policy.Judge(policy.Request{Method: "GET", URL: e.URL}).Verdict != policy.Refuse {
			hosts = append(hosts, host)
		}
	}
	return hosts, last
}

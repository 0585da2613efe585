package runner

import (
	"context"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// Inherit makes a new session the successor of a broken one: secrets keep their hosts, variables their
// values, and no ref is given twice.
func (s *Session) Inherit(earlier *Session) {
	s.guard.Inherit(earlier.guard)
	s.useVariables(earlier.variables)
	s.refs.last, s.outputs = earlier.refs.last, earlier.outputs
	if s.trace != nil {
		s.trace.traceTotals = earlier.trace.traceTotals
	}
}

// Capture is Do for a screenshot step whose picture goes to the caller, not to a file.
func (s *Session) Capture(parent context.Context, step journeyfmt.Step, shot journeyfmt.Screenshot) ([]byte, result.Journey) {
	ctx := s.guard.BeginStep(parent, step.Line)
	var png []byte
	err := context.Cause(ctx)
	if err == nil {
		png, err = picture(ctx, s, shot)
	}
	r := s.collect(parent, step, err)
	s.release(&r)
	return png, r
}

// HostsReached lists the permitted hosts of the requests that followed the one numbered after, and the number to pass next time.
func (s *Session) HostsReached(after int) (hosts []string, last int) {
	return s.guard.HostsReached(after)
}

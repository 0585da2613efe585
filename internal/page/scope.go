package page

import (
	"context"
	"fmt"
)

// search is searchFrames, which also holds a strict target to one match, and reports how many there were to choose from.
func (s *Session) search(ctx context.Context, target Target, visit func(*frame, Target) (done bool, err error)) error {
	strict, matched := target.Strict, target.Matched
	target.Strict, target.Matched = false, nil
	if strict {
		if count, err := s.Count(ctx, target); err != nil {
			return err
		} else if count > 1 {
			return NotYet(fmt.Sprintf("%d elements match %s, and @strict wants one; narrow it with --in or --has-text", count, target.Label))
		}
	}
	return s.searchFrames(ctx, target, func(f *frame, t Target) (bool, error) {
		s.lastMatches = 0
		done, err := visit(f, t)
		if done && matched != nil {
			matched(s.lastMatches)
		}
		return done, err
	})
}

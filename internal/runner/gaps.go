package runner

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// Gaps lists what the engine cannot do and, once the browser has started, what its version cannot.
func (b *Browser) Gaps() []engines.Gap {
	if more := b.versionGaps.Load(); more != nil {
		return slices.Concat(b.Engine.Gaps(), *more)
	}
	return b.Engine.Gaps()
}

// commandGap is gap for a step's command, whose name has one or two words.
func (s *Session) commandGap(step journeyfmt.Step) error {
	for words := range min(2, len(step.Args)) {
		if err := s.gap(strings.Join(step.Args[:words+1], " ")); err != nil {
			return err
		}
	}
	return nil
}

// gap returns the failure for a feature that the engine has declared it lacks, or nil.
func (s *Session) gap(feature string) error {
	for _, gap := range s.browser.Gaps() {
		if gap.Feature == feature {
			return &stepError{code: result.CodeUnsupported, message: s.browser.Name() + " lacks " + strconv.Quote(feature) + ": " + gap.Reason}
		}
	}
	return nil
}

package runner

import (
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

const maxNotes = 100

// matchCounts holds how many elements each target of the running step last matched. It is nil if that does not matter.
type matchCounts map[string]int

// countsFor leaves out the steps that are about any or all of the matches.
func countsFor(command journeyfmt.Command) matchCounts {
	switch c := command.(type) {
	case journeyfmt.WaitElement:
		return nil
	case journeyfmt.Get:
		if c.Property == journeyfmt.PropertyCount {
			return nil
		}
	case journeyfmt.Expect:
		state, _ := c.Matcher.(journeyfmt.MatchState)
		if _, counts := c.Matcher.(journeyfmt.MatchCount); counts || state.State == journeyfmt.StateVisible ||
			state.State == journeyfmt.StateHidden || state.State == journeyfmt.StateAttached {
			return nil
		}
	}
	return matchCounts{}
}

// scoped narrows a target as its flags say, and has its matches counted.
func (s *Session) scoped(target page.Target, written journeyfmt.Target) page.Target {
	target.In, target.HasText = written.In, written.HasText
	if counts := s.matches; counts != nil && written.Nth == nil {
		target.Strict, target.Matched = s.scope.Strict, func(count int) { counts[target.Label] = count }
	}
	return target
}

// notesOn returns a note if a step that has passed chose among several elements.
func (s *Session) notesOn(step journeyfmt.Step) []result.Note {
	most := 0
	for _, count := range s.matches {
		most = max(most, count)
	}
	if most < 2 {
		return nil
	}
	return []result.Note{{Line: step.JourneyFileLine(), Included: includedAt(step), Command: step.String(), Matches: most}}
}

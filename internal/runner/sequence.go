package runner

import (
	"context"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// stepper is what a sequence of steps needs of a session.
type stepper interface {
	Do(context.Context, journeyfmt.Step) result.Journey
	Flush(ctx context.Context, last journeyfmt.Step) result.Journey
	// skip is told of each step that does not run.
	skip(journeyfmt.Step)
	skippedBlock(ctx context.Context, first journeyfmt.Step, unmet string) result.Journey
}

// runSteps runs steps until one fails, and reports each result.
func runSteps(ctx context.Context, s stepper, site journeyfmt.Conditions, steps []journeyfmt.Step, report func(result.Journey)) {
	var last, skipped journeyfmt.Step
	var skipper journeyfmt.Skipper
	failed := false
	for _, step := range steps {
		switch unmet := skipper.Unmet(site, step); {
		case failed || skipper.Inside(step):
			s.skip(step)
		case unmet != "":
			// A file that is included twice has the same block twice.
			if step.Block != skipped.Block || step.From != skipped.From {
				report(s.skippedBlock(ctx, step, unmet))
			}
			skipped = step
			s.skip(step)
		default:
			r := s.Do(ctx, step)
			last, failed = step, r.Failure != nil
			report(r)
		}
	}
	if !failed && last.Command != nil {
		report(s.Flush(ctx, last))
	}
}

func (s *Session) skip(step journeyfmt.Step) { s.variables.Skip(step) }

func (s *Session) skippedBlock(ctx context.Context, first journeyfmt.Step, unmet string) result.Journey {
	at := journeyfmt.Step{Line: first.Block.Line, From: first.From}
	r := result.Journey{Checkpoints: []result.Checkpoint{{
		Line: at.JourneyFileLine(), Included: includedAt(at), Command: first.Block.String(), Page: result.PageOutput{URL: s.page.LastURL(ctx)},
	}}}
	s.release(&r, output{text: "skipped: " + unmet})
	return r
}

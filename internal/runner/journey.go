package runner

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Hooks let a caller take part in a run. Either may be nil.
type Hooks struct {
	// Step gets each step's result as that finishes.
	Step func(result.Journey)
	// Verify may fail the finished journey. The failure is redacted like the rest.
	Verify func(*result.Journey)
}

// Run runs a journey in a fresh context.
func (s *Setup) Run(ctx context.Context, browser *Browser, journey *journeyfmt.Journey, hooks Hooks) (r result.Journey) {
	r = result.Journey{File: journey.Source, Engine: browser.Name(), Unguarded: s.NoGuard, Origin: s.origin()}
	if r.Skipped = s.skipReason(journey); r.Skipped != "" {
		r.Passed = true
		return r
	}
	started := time.Now()
	defer func() { r.Passed, r.DurationMS = r.Failure == nil, time.Since(started).Milliseconds() }()

	scope := Scope{File: journey.Source, AllowLines: journey.Allow, UploadDir: filepath.Dir(journey.Source)}
	for _, step := range journey.Steps {
		scope.Variables = append(scope.Variables, references(step)...)
	}
	session, err := s.Open(ctx, browser, scope)
	if err != nil {
		r.Failure = &result.Failure{Code: result.CodeBrowserUnavailable, Page: result.PageMessage{Message: err.Error()}}
		if ctx.Err() != nil {
			r.Failure.Code, r.Failure.Page.Message = result.CodeInterrupted, "the run was interrupted"
		}
		return r
	}
	defer session.Close()
	session.redact(&r)

	runSteps(ctx, session, journey, func(part result.Journey) bool {
		if merge(&r, part); hooks.Step != nil {
			hooks.Step(part)
		}
		return part.Failure == nil
	})
	session.redactAgain(&r)
	if r.Passed = r.Failure == nil; hooks.Verify != nil {
		before := r.Failure
		if hooks.Verify(&r); r.Failure != before {
			session.redactVerdict(r.Failure)
		}
	}
	if r.Failure != nil && s.FailurePictures != "" && !session.Broken() && ctx.Err() == nil {
		r.Failure.Screenshot = session.clean(pictureOfFailure(ctx, session))
	}
	return r
}

func runSteps(ctx context.Context, s *Session, journey *journeyfmt.Journey, yield func(result.Journey) bool) {
	var last *journeyfmt.Step
	var skipping *journeyfmt.Block
	for _, step := range journey.Steps {
		if step.Block != nil {
			if unmet := s.setup.Conditions().Unmet(step.Block.Conditions); unmet != "" {
				if skipping != step.Block {
					skipping = step.Block
					yield(skippedBlock(ctx, s, step.Block, unmet))
				}
				continue
			}
		}
		if last = &step; !yield(s.Do(ctx, step)) {
			return
		}
	}
	if last != nil {
		yield(s.Flush(ctx, *last))
	}
}

func skippedBlock(ctx context.Context, s *Session, block *journeyfmt.Block, unmet string) result.Journey {
	r := result.Journey{Checkpoints: []result.Checkpoint{{
		Line: block.Line, Command: block.String(), Page: result.PageOutput{URL: s.page.LastURL(ctx)},
	}}}
	s.release(&r, output{text: "skipped: " + unmet})
	return r
}

func merge(whole *result.Journey, part result.Journey) {
	whole.Steps += part.Steps
	whole.Checkpoints = append(whole.Checkpoints, part.Checkpoints...)
	whole.Timings = append(whole.Timings, part.Timings...)
	whole.Dialogs = append(whole.Dialogs, part.Dialogs[:min(len(part.Dialogs), maxDialogs-len(whole.Dialogs))]...)
	for _, b := range part.Blocked {
		whole.Blocked = guard.AddBlocked(whole.Blocked, b)
	}
	whole.Failure = part.Failure
}

func (s *Setup) skipReason(journey *journeyfmt.Journey) string {
	if len(journey.Steps) == 0 {
		return "it has no steps"
	}
	if unmet := s.Conditions().Unmet(journey.Metadata.Requires); unmet != "" {
		return "requires " + unmet
	}
	if rules, err := s.Policy(nil); err == nil && journey.Metadata.Mutates && rules.Writes() == policy.Refuse {
		return "it mutates, and the run is read-only"
	}
	return ""
}

// origin is what transcripts write as {origin}.
func (s *Setup) origin() string {
	if strings.HasPrefix(s.Base, "file:") {
		return s.Base[:strings.LastIndex(s.Base, "/")]
	}
	return originOf().FindString(s.Base)
}

var unsafeInName = lazy.Regexp(`[^\pL\pN_-]+`)

// pictureOfFailure returns the picture's path, or "" if none could be taken: the failure itself matters more.
func pictureOfFailure(ctx context.Context, s *Session) string {
	name := strings.Trim(unsafeInName().ReplaceAllString(strings.TrimSuffix(s.scope.File, ".journey"), "."), ".")
	name = filepath.Join("failures", strings.ToValidUTF8(name[max(0, len(name)-200):], "")+"."+s.browser.Name()+".png")
	if err := s.guard.Save(s.setup.FailurePictures, name, func() ([]byte, error) { return picture(ctx, s, journeyfmt.Screenshot{}) }); err != nil {
		return ""
	}
	return filepath.Join(s.setup.FailurePictures, name)
}

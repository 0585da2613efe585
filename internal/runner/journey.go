package runner

import (
	"context"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Hooks let a caller take part in a run. Any may be left out.
type Hooks struct {
	// Step gets each step's result as that finishes.
	Step func(result.Journey)
	// Verify may fail the finished journey. The failure is redacted like the rest.
	Verify func(*result.Journey)
	// Since is when the run began, or this retry did. A setup that failed before that is run again.
	Since time.Time
	// Retry counts the attempts before this one. A retry is traced.
	Retry int
	// Baselines are for expect screenshot. With UpdateBaselines, a journey that passes writes those that differ.
	Baselines       Baselines
	UpdateBaselines bool
}

// Run runs a journey in a fresh context.
func (s *Setup) Run(ctx context.Context, browser *Browser, journey *journeyfmt.Journey, hooks Hooks) (r result.Journey) {
	r = result.Journey{File: journey.Source, Engine: browser.Name(), Unguarded: s.NoGuard, Origin: s.origin()}
	if r.Skipped = s.skipReason(journey); r.Skipped != "" {
		r.Passed = true
		return r
	}
	started := time.Now()
	defer func() {
		r.Passed, r.DurationMS, r.Isolation = r.Failure == nil, time.Since(started).Milliseconds(), browser.Isolation()
	}()

	a := &attempt{setup: s, browser: browser, journey: journey, hooks: hooks, result: &r, traced: s.Trace || hooks.Retry > 0}
	if hooks.Baselines != nil {
		a.baselines = &baselines{Baselines: hooks.Baselines, update: hooks.UpdateBaselines}
	}
	defer a.close()
	if !a.awaitSetup(ctx) || !a.open(ctx) {
		return r
	}
	a.session.redact(&r)

	main, finally := splitAtFinally(journey.Steps)
	a.run(ctx, main)
	// The files are of the failure, not of what the clean-up leaves.
	a.saveFailure(ctx)
	a.runFinally(ctx, finally)
	a.session.redactAgain(&r)
	stabilise(&r, a.session.variables, journey.Metadata.Masks)
	digestTrace(&r)
	if r.Passed = r.Failure == nil; hooks.Verify != nil {
		before := r.Failure
		if hooks.Verify(&r); r.Failure != before {
			if r.Failure.Code == result.CodeTranscriptDiffers {
				r.Failure.Evidence = a.session.takeEvidence()
			}
			a.session.redactVerdict(r.Failure)
		}
	}
	a.baselines.commit(&r)
	a.saveFailure(ctx)
	return r
}

func merge(whole *result.Journey, part result.Journey) {
	whole.Steps += part.Steps
	whole.Checkpoints = append(whole.Checkpoints, part.Checkpoints...)
	whole.Timings = append(whole.Timings, part.Timings...)
	whole.Trace = append(whole.Trace, part.Trace...)
	whole.Dialogs = append(whole.Dialogs, part.Dialogs[:min(len(part.Dialogs), maxDialogs-len(whole.Dialogs))]...)
	whole.Notes = append(whole.Notes, part.Notes[:min(len(part.Notes), maxNotes-len(whole.Notes))]...)
	for _, b := range part.Blocked {
		whole.Blocked = guard.AddBlocked(whole.Blocked, b)
	}
	if whole.Failure == nil {
		whole.Failure = part.Failure
	} else if whole.FinallyFailure == nil {
		whole.FinallyFailure = part.Failure
	}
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

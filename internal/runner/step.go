package runner

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// Do runs one step. The result, which is redacted, holds the step's checkpoint
// or failure, and the refusals and dialogs since the step before.
func (s *Session) Do(ctx context.Context, step journeyfmt.Step) result.Journey {
	return s.do(ctx, step, "")
}

// do takes the step as a person should read it, if that is not as it was written.
func (s *Session) do(parent context.Context, step journeyfmt.Step, readable string) result.Journey {
	started, line := time.Now(), step.JourneyFileLine()
	if _, typed := literalOf(step); typed || readable == "" {
		// The literal may be a password, which the step is about to refuse (S3).
		readable = withoutLiteral(step)
	}
	s.guard.NameStep(readable)
	ctx := s.guard.BeginStep(parent, line)
	var checkpoint result.Checkpoint
	var out output
	s.matches, s.targets = countsFor(step.Command), nil
	s.evidence.beginStep(line, s.guard.Gate().Log().LastSequence())
	if _, opens := step.Command.(journeyfmt.Open); opens && s.setup.Daemon {
		// A host's visits may have nothing to do with each other.
		s.takeEvidence()
	}
	err := context.Cause(ctx)
	if err == nil {
		err = s.commandGap(step)
	}
	if err == nil {
		s.page.ForgetURL()
		out, err = s.resolveAndExecute(ctx, step)
	}
	if err == nil && step.IsCheckpoint() {
		checkpoint = result.Checkpoint{Line: line, Included: includedAt(step), Command: step.String(), Tree: out.tree, HiddenDropped: out.dropped}
		checkpoint.Page = result.PageOutput{URL: s.page.ReadURL(ctx)}
	}
	r := s.collect(parent, step, err)
	r.Steps = 1
	r.Timings = []result.StepTime{{Line: line, Command: step.String(), DurationMS: time.Since(started).Milliseconds()}}
	var outputs []output
	if r.Failure != nil {
		s.skip(step)
		r.Timings[0].Command = r.Failure.Command
		if r.Failure.Page.Message == errCheckFailed.Error() && errors.Is(err, errCheckFailed) {
			outputs = []output{out}
		}
	} else if step.IsCheckpoint() {
		r.Checkpoints, outputs = []result.Checkpoint{checkpoint}, []output{out}
	}
	if r.Failure == nil {
		r.Notes = s.notesOn(step)
	}
	s.traceStep(parent, step, started, &r)
	s.matches, s.targets = nil, nil
	s.release(&r, outputs...)
	s.logStep(r)
	return r
}

// Flush returns what the page has done since the last step, which a refusal fails.
func (s *Session) Flush(ctx context.Context, last journeyfmt.Step) result.Journey {
	r := s.collect(ctx, last, s.browser.running.Client.Drain(ctx))
	s.release(&r)
	return r
}

func (s *Session) collect(ctx context.Context, step journeyfmt.Step, err error) result.Journey {
	r := result.Journey{File: s.scope.File, Engine: s.browser.Name(), Unguarded: s.setup.NoGuard}
	var late error
	r.Dialogs = s.dialogs.take()
	if r.Blocked, late = s.guard.EndStep(); late != nil {
		// The page may still be on its way to the refused address, and the next step must not find it so.
		s.page.AwaitRest(ctx)
		r.Failure = s.failureOf(ctx, step, late)
		// The step was cut short before it could learn what kind of field its literal was for.
		if _, typed := literalOf(step); typed {
			r.Failure.Command = withoutLiteral(step)
		}
	} else if err != nil {
		r.Failure = s.failureOf(ctx, step, err)
	}
	for _, b := range r.Blocked {
		e := s.refusalEvent(b)
		e.Line = step.JourneyFileLine()
		s.evidence.addRefusal(e, b.ResourceType)
	}
	if r.Passed = r.Failure == nil; !r.Passed && ctx.Err() == nil {
		s.explain(ctx, r.Failure)
	}
	return r
}

func (s *Session) execute(ctx context.Context, command journeyfmt.Command) (output, error) {
	run, ok := handlers[reflect.TypeOf(command)]
	if !ok {
		return output{}, fmt.Errorf("jr cannot run a %T", command)
	}
	return run(ctx, s, command)
}

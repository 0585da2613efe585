package runner

import (
	"context"
	"fmt"
	"time"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// reading is the output of a checkpoint.
type reading struct {
	text    string
	tree    bool
	dropped int
}

// Do runs one step. The result, which is redacted, holds the step's checkpoint
// or failure, and the refusals and dialogs since the step before.
func (s *Session) Do(parent context.Context, step journeyfmt.Step) result.Journey {
	started := time.Now()
	ctx := s.happenings.begin(parent, step.Line)
	var checkpoint result.Checkpoint
	var out reading
	err := context.Cause(ctx)
	if err == nil {
		s.page.ForgetURL()
		out, err = s.execute(ctx, step.Command)
	}
	if err == nil && step.IsCheckpoint() {
		checkpoint = result.Checkpoint{Line: step.Line, Command: step.String(), Tree: out.tree, HiddenDropped: out.dropped}
		checkpoint.Page = result.PageOutput{URL: s.page.ReadURL(ctx), Output: out.text}
	}
	r := s.collect(parent, step, err)
	r.Steps = 1
	r.Timings = []result.StepTime{{Line: step.Line, Command: step.String(), DurationMS: time.Since(started).Milliseconds()}}
	if r.Failure != nil {
		r.Timings[0].Command = r.Failure.Command
	} else if step.IsCheckpoint() {
		r.Checkpoints = []result.Checkpoint{checkpoint}
	}
	s.release(&r)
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
	if r.Blocked, r.Dialogs, late = s.happenings.end(); late != nil {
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
	r.Passed = r.Failure == nil
	return r
}

func (s *Session) execute(ctx context.Context, command journeyfmt.Command) (reading, error) {
	if action := s.action(command); action != nil {
		return reading{}, s.act(ctx, action)
	}
	if read := s.reader(command); read != nil {
		return read(ctx)
	}
	for _, find := range []func(journeyfmt.Command) task{s.waiter, s.setter, s.recorder} {
		if run := find(command); run != nil {
			return reading{}, run(ctx)
		}
	}
	return reading{}, fmt.Errorf("jr cannot run a %T", command)
}

// task is the work of a step that gives no output.
type task func(context.Context) error

// target turns a journey's target into the page's.
func (s *Session) target(t journeyfmt.Target) page.Target {
	if t.By == journeyfmt.ByRef {
		return s.refs.element(t.Value).Target(t.String())
	}
	return page.Target{By: string(t.By), Value: t.Value, Name: t.Name, Exact: t.Exact, Nth: t.Nth, Label: t.String()}
}

// within is target for one that may be absent.
func (s *Session) within(t *journeyfmt.Target) *page.Target {
	if t == nil {
		return nil
	}
	target := s.target(*t)
	return &target
}

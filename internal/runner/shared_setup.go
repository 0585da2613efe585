package runner

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// setupResults holds what each @setup file came to on each engine.
type setupResults struct {
	mu    sync.Mutex
	byKey map[[2]string]*setupResult
}

type setupResult struct {
	// turn holds a token while someone uses the fields below it, or runs the file.
	turn chan struct{}
	// source tells when a long-lived caller has loaded the file anew, with other steps.
	source string
	state  *setupState
	// failed is the file's own result if there is no state, and failedAt when that ended.
	failed   result.Journey
	failedAt time.Time
}

func (r *setupResults) of(engine, file string) *setupResult {
	absolute, _ := filepath.Abs(file)
	key := [2]string{engine, absolute}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byKey == nil {
		r.byKey = map[[2]string]*setupResult{}
	}
	if r.byKey[key] == nil {
		r.byKey[key] = &setupResult{turn: make(chan struct{}, 1)}
	}
	return r.byKey[key]
}

// get returns the state, or else the failure. It calls run unless there is a state, or a failure from after since:
// a wrong password is not tried once for each journey.
func (r *setupResult) get(ctx context.Context, file *journeyfmt.Journey, since time.Time, run func() (*setupState, result.Journey)) (*setupState, result.Journey) {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, result.Journey{Failure: interruption()}
	}
	source := strings.Join(file.Allow, " ")
	for _, step := range file.Steps {
		source += "\n" + step.String()
	}
	if source != r.source || r.state == nil && !r.failedAt.After(since) {
		r.source, r.failedAt = source, time.Time{}
		if r.state, r.failed = run(); r.state == nil && isTheSetupsOwn(r.failed.Failure) {
			r.failedAt = time.Now()
		}
	}
	return r.state, r.failed
}

func isTheSetupsOwn(f *result.Failure) bool {
	return !slices.Contains([]string{result.CodeInterrupted, result.CodeBrowserCrashed, result.CodeBrowserUnavailable}, f.Code)
}

func interruption() *result.Failure {
	return &result.Failure{Code: result.CodeInterrupted, Page: result.PageMessage{Message: "the run was interrupted"}}
}

// awaitSetup gets the state that the journey starts with, if it names a setup. It reports whether the journey can go on.
func (a *attempt) awaitSetup(ctx context.Context) bool {
	file := a.journey.Setup
	if file == nil {
		return true
	}
	// This browser starts while another job's runs the file. If it cannot, opening a session says why.
	_ = a.browser.ensure(ctx)
	var own result.Journey
	a.state, own = a.setup.setups.of(a.browser.Name(), file.Source).get(ctx, file, a.hooks.Since, func() (*setupState, result.Journey) {
		return a.setup.runSetup(ctx, a.browser, file, a.hooks.Retry)
	})
	if a.state != nil {
		return true
	}
	f := *own.Failure
	if f.Line > 0 {
		f.Included = append(slices.Clip(f.Included), result.Place{File: file.Source, Line: f.Line})
	} else {
		f.Command = a.setupStep().String()
	}
	f.Line, f.Evidence = a.journey.Metadata.SetupLine, slices.Clone(f.Evidence)
	for i := range f.Evidence {
		// It would be taken for a line of the journey.
		f.Evidence[i].Line = 0
	}
	a.result.Failure, a.result.Blocked = &f, slices.Clone(own.Blocked)
	return false
}

// setupStep stands for the directive in a failure.
func (a *attempt) setupStep() journeyfmt.Step {
	return journeyfmt.Step{Line: a.journey.Metadata.SetupLine, Args: []string{"@setup", a.journey.Metadata.Setup}}
}

// runSetup runs a file like a journey of its own, and returns what it left or else its result.
func (s *Setup) runSetup(ctx context.Context, browser *Browser, file *journeyfmt.Journey, retry int) (saved *setupState, r result.Journey) {
	a := &attempt{setup: s, browser: browser, journey: file, hooks: Hooks{Retry: retry}, result: &r}
	defer a.close()
	if !a.open(ctx) {
		return nil, r
	}
	if a.run(ctx, file.Steps); r.Failure == nil {
		merge(&r, a.session.doOwn(ctx, journeyfmt.Step{}, func(ctx context.Context) (err error) {
			saved, err = a.session.saveState(ctx)
			return err
		}))
	}
	if r.Failure == nil {
		return saved, r
	}
	a.saveFailure(ctx)
	a.session.redactAgain(&r)
	return nil, r
}

// doOwn is Do for work of jr's own, whose failure is blamed on step.
func (s *Session) doOwn(parent context.Context, step journeyfmt.Step, work func(context.Context) error) result.Journey {
	r := s.collect(parent, step, work(s.guard.BeginStep(parent, step.Line)))
	s.release(&r)
	return r
}

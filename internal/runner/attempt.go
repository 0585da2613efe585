package runner

import (
	"context"
	"path/filepath"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// attempt is one run of a journey.
type attempt struct {
	setup   *Setup
	browser *Browser
	journey *journeyfmt.Journey
	hooks   Hooks
	result  *result.Journey
	// state is what the journey's setup left, or nil.
	state *setupState
	// baselines is nil if the journey has no place for them.
	baselines *baselines
	// session is the latest, which may have been closed.
	session                      *Session
	traced, isOpen, failureSaved bool
}

// open starts a session, as the successor of any earlier one. It reports whether that worked.
func (a *attempt) open(ctx context.Context) bool {
	a.close()
	scope := Scope{
		File: a.journey.Source, AllowLines: a.journey.Allow, UploadDir: filepath.Dir(a.journey.Source), Strict: a.journey.Metadata.Strict,
		Trace: a.traced, retry: a.hooks.Retry, baselines: a.baselines,
	}
	for _, step := range a.journey.Steps {
		scope.Variables = append(scope.Variables, step.References()...)
	}
	session, err := a.setup.Open(ctx, a.browser, scope)
	if err != nil {
		f := &result.Failure{Code: result.CodeBrowserUnavailable, Page: result.PageMessage{Message: err.Error()}}
		if ctx.Err() != nil {
			f = interruption()
		}
		merge(a.result, result.Journey{Failure: f})
		return false
	}
	restored := session.LoadState(ctx)
	if a.state != nil && restored.Failure == nil {
		restored = session.doOwn(ctx, a.setupStep(), func(ctx context.Context) error { return session.restoreState(ctx, a.state) })
	}
	merge(a.result, restored)
	if a.session != nil {
		session.Inherit(a.session)
	}
	a.session, a.isOpen = session, true
	return restored.Failure == nil
}

func (a *attempt) close() {
	if a.isOpen {
		a.isOpen = false
		a.session.Close()
	}
}

func (a *attempt) run(ctx context.Context, steps []journeyfmt.Step) {
	runSteps(ctx, a.session, a.setup.Conditions(), steps, func(part result.Journey) {
		if merge(a.result, part); a.hooks.Step != nil {
			a.hooks.Step(part)
		}
	})
}

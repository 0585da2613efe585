package suite

import (
	"context"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/transcript"
)

// worker runs tasks one after another, and keeps its browser while they are for the same engine.
type worker struct {
	browser *runner.Browser
	// unavailable is the failure of a browser that would not start, which is not tried for every journey.
	unavailable *result.Failure
}

func (s *Suite) work(ctx context.Context, queue <-chan *task) {
	var w worker
	defer w.close()
	for t := range queue {
		if ctx.Err() == nil {
			s.Text.Started(t.Path, t.engine.Name())
			r := s.attempts(ctx, &w, t)
			if s.Mode == Verify {
				Cut(&r, s.MaxOutput)
			}
			t.result = &r
			s.Text.Finished(r)
		}
		close(t.steps)
	}
}

func (w *worker) close() {
	if w.browser != nil {
		_ = w.browser.Close()
	}
	*w = worker{}
}

func (s *Suite) attempts(ctx context.Context, w *worker, t *task) result.Journey {
	if w.browser == nil || w.browser.Name() != t.engine.Name() {
		w.close()
		w.browser = runner.NewBrowser(t.engine)
	}
	if w.unavailable != nil {
		return result.Journey{File: t.Path, Engine: t.engine.Name(), Failure: w.unavailable}
	}
	var hooks runner.Hooks
	switch s.Mode {
	case Print:
		hooks.Step = func(step result.Journey) { t.steps <- step }
	case Verify:
		hooks.Verify = func(r *result.Journey) { transcript.Compare(t.location, r) }
	case Update:
	}
	for attempt := 1; ; attempt++ {
		r := s.Setup.Run(ctx, w.browser, t.Journey, hooks)
		if attempt > 1 {
			r.Attempts, r.Flaky = attempt, r.Passed
		}
		if r.Passed || ctx.Err() != nil || r.Failure.Code == result.CodeTranscriptMissing {
			return r
		}
		if attempt > s.Retries {
			if r.Failure.Code == result.CodeBrowserUnavailable && !w.browser.HasServed() {
				w.unavailable = r.Failure
			}
			return r
		}
	}
}

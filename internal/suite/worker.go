package suite

import (
	"context"
	"time"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/transcript"
)

// worker is one job. It runs tasks one after another, and keeps its browser while they are for the same engine.
type worker struct {
	engine  string
	browser Browser
	// unavailable is the failure of a browser that would not start, which is not tried for every journey.
	unavailable *result.Failure
}

func (r *run) work(ctx context.Context) {
	var w worker
	defer w.release()
	for t := range r.queue {
		r.perform(ctx, &w, t)
	}
}

func (w *worker) release() {
	if w.browser != nil {
		w.browser.Release()
	}
	*w = worker{}
}

func (r *run) perform(ctx context.Context, w *worker, t *task) {
	defer close(t.steps)
	if ctx.Err() != nil || r.stopped.Load() {
		return
	}
	r.Text.Started(t.item.Path, t.engine)
	if w.engine != t.engine {
		w.release()
		w.engine, w.browser = t.engine, r.Pool.Acquire(t.engine)
	}
	outcome := result.Journey{File: t.item.Path, Engine: t.engine, Failure: w.unavailable}
	if w.unavailable == nil {
		outcome = r.attempts(ctx, w.browser, t)
	}
	if Unavailable(outcome) {
		r.stopped.Store(r.StopWithoutBrowser)
		if !w.browser.HasServed() {
			w.unavailable = outcome.Failure
		}
	}
	if r.Mode == Verify {
		cut(&outcome, r.MaxOutput)
	}
	t.result = &outcome
	r.Text.Finished(outcome)
}

// Unavailable reports whether a journey failed because its browser would not start.
func Unavailable(j result.Journey) bool {
	return j.Failure != nil && j.Failure.Code == result.CodeBrowserUnavailable
}

func (r *run) attempts(ctx context.Context, browser Browser, t *task) result.Journey {
	hooks := runner.Hooks{Since: r.began, UpdateBaselines: r.Mode == Update}
	if t.item.location != (transcript.Location{}) {
		hooks.Baselines = t.item.location.Baselines(t.engine)
	}
	switch {
	case r.Mode == Verify:
		hooks.Verify = func(outcome *result.Journey) { transcript.Compare(t.item.location, outcome) }
	case r.Mode == Print && r.Retries == 0:
		// With retries, only the last attempt's checkpoints are shown, and which that is cannot be known while it runs.
		hooks.Step = func(step result.Journey) { t.steps <- step }
	}
	var earlier []result.Journey
	for ; ; hooks.Retry++ {
		outcome := browser.Run(ctx, t.item.Journey, hooks)
		if outcome.Passed || hooks.Retry == r.Retries || ctx.Err() != nil || lacksFile(outcome.Failure) {
			if hooks.Retry > 0 {
				outcome.Attempts, outcome.Flaky, outcome.Earlier = hooks.Retry+1, outcome.Passed, earlier
			}
			return outcome
		}
		earlier, hooks.Since = append(earlier, outcome), time.Now()
	}
}

// lacksFile picks the failures that another attempt cannot mend.
func lacksFile(f *result.Failure) bool {
	return f.Code == result.CodeTranscriptMissing || f.Code == result.CodeBaselineMissing
}

package runner

import (
	"context"
	"slices"
	"time"

	"github.com/jr-runner/jr/journeyfmt"
)

// finallyGrace is how long a finally block may go on once the run has been interrupted.
const finallyGrace = 30 * time.Second

// splitAtFinally returns the steps before the finally block, and those in it.
func splitAtFinally(steps []journeyfmt.Step) (main, finally []journeyfmt.Step) {
	if at := slices.IndexFunc(steps, func(step journeyfmt.Step) bool { return step.Finally }); at >= 0 {
		return steps[:at], steps[at:]
	}
	return steps, nil
}

// withGrace returns a context that ends a while after its parent does.
func withGrace(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() {
		select {
		case <-time.After(grace):
			cancel()
		case <-ctx.Done():
		}
	})
	return ctx, func() { stop(); cancel() }
}

// runFinally runs the clean-up, in a new browser if the journey has lost its own.
func (a *attempt) runFinally(parent context.Context, steps []journeyfmt.Step) {
	if len(steps) == 0 {
		return
	}
	ctx, cancel := withGrace(parent, finallyGrace)
	defer cancel()
	if a.session.Broken() && !a.open(ctx) {
		return
	}
	a.run(ctx, steps)
}

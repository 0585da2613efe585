package guard

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/policy"
)

const (
	// A script's request reaches jr a little after the action that caused it has ended.
	quietPeriod     = 80 * time.Millisecond
	maxQuietPeriods = 5
)

// stepEvents gathers what the page does in its own time, until a step's result takes it.
type stepEvents struct {
	mu sync.Mutex
	stepState
	blocked []result.Blocked
	// failure ends the running step, or else the next one.
	failure error
	cancel  context.CancelCauseFunc
}

type stepState struct {
	line      int
	command   string
	redirects int
	// emptyAnswer says that a navigation of this step was answered with nothing to show.
	emptyAnswer  bool
	lostDocument error
	// lastDecision is when a request was last judged.
	lastDecision time.Time
}

// BeginStep returns the context for a step, which a refusal ends.
func (g *Guard) BeginStep(parent context.Context, line int) context.Context {
	e := &g.events
	e.mu.Lock()
	defer e.mu.Unlock()
	ctx, cancel := context.WithCancelCause(parent)
	e.line, e.cancel, e.emptyAnswer, e.redirects, e.lostDocument = line, cancel, false, 0, nil
	if e.failure != nil {
		cancel(e.failure)
	}
	return ctx
}

// NameStep gives the command of the step that is about to begin, for a person who is asked about its writes.
func (g *Guard) NameStep(command string) {
	g.events.mu.Lock()
	defer g.events.mu.Unlock()
	g.events.command = command
}

// EndStep takes the refusals since the step before, and the first failure that the page caused.
func (g *Guard) EndStep() (blocked []result.Blocked, failure error) {
	e := &g.events
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.cancel != nil {
		e.cancel(nil)
	}
	blocked, failure = e.blocked, e.failure
	e.blocked, e.failure, e.cancel = nil, nil, nil
	return blocked, failure
}

// FailAtEnd fails the running step without cutting it short, or else the next one.
func (g *Guard) FailAtEnd(err error) {
	g.events.mu.Lock()
	defer g.events.mu.Unlock()
	g.events.failure = cmp.Or(g.events.failure, err)
}

// Line returns the line of the running step, or else of the last.
func (g *Guard) Line() int { return g.events.snapshot().line }

// PageStayed reports whether the step's last navigation got a 204, was refused or was saved, which leaves the page where it was.
func (g *Guard) PageStayed() bool { return g.events.snapshot().emptyAnswer }

// LostDocument says why a document of this step failed to load, where a service worker may have had another to show.
// If the tab shows the browser's error page, it had none.
func (g *Guard) LostDocument() error { return g.events.snapshot().lostDocument }

// AwaitDecisions gives the requests that an action set off the time to be judged, when a refusal
// would fail it. No browser says that a page has no more requests to make, so this waits for quiet.
func (g *Guard) AwaitDecisions(ctx context.Context) error {
	if g.config.Policy.Writes() == policy.Allow && !g.HasSecrets() {
		return nil
	}
	for range maxQuietPeriods {
		if err := clock.Sleep(ctx, quietPeriod); err != nil {
			return err
		}
		g.questions.awaitAnswers(ctx)
		if time.Since(g.events.snapshot().lastDecision) >= quietPeriod {
			break
		}
	}
	return context.Cause(ctx)
}

func (e *stepEvents) snapshot() stepState {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stepState
}

func (e *stepEvents) fail(err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.failure == nil {
		e.failure = err
	}
	if e.cancel != nil {
		e.cancel(err)
	}
}

func (e *stepEvents) block(b result.Blocked) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.blocked = AddBlocked(e.blocked, b)
}

func (e *stepEvents) noteLostDocument(err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lostDocument = err
}

func (e *stepEvents) noteDecision() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lastDecision = time.Now()
}

func (e *stepEvents) navigationAnswered(status int, withheld bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.redirects++; withheld || status/100 != 3 || status == http.StatusNotModified {
		e.redirects = 0
	}
	e.emptyAnswer = withheld || status == http.StatusNoContent || status == http.StatusResetContent
}

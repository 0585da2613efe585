package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jr-runner/jr/internal/clock"
)

// TimeoutError says what was still in the way when the time ran out.
type TimeoutError struct {
	Limit time.Duration
	Saw   string
	// Stuck says that the page had stopped answering.
	Stuck bool
}

func (e *TimeoutError) Error() string { return fmt.Sprintf("timed out after %s: %s", e.Limit, e.Saw) }

// NotYet is the error of an attempt that is worth repeating. Its text says what was seen.
type NotYet string

func (n NotYet) Error() string { return string(n) }

const (
	firstPause = 4 * time.Millisecond
	maxPause   = 50 * time.Millisecond
	// slowAnswerWait is how long past its time a page may answer, and keep its browser.
	slowAnswerWait = 3 * time.Second
)

var errTabClosed = errors.New("the page closed the last tab")

type retryLimitKey struct{}

// WithRetryLimit sets how long steps under a context keep trying. Each attempt still has the session's time to answer.
func WithRetryLimit(ctx context.Context, limit time.Duration) context.Context {
	return context.WithValue(ctx, retryLimitKey{}, limit)
}

func (s *Session) retryLimit(ctx context.Context) time.Duration {
	if limit, ok := ctx.Value(retryLimitKey{}).(time.Duration); ok {
		return limit
	}
	return s.config.Timeout
}

// Retry repeats an attempt while it returns NotYet, for the given time or, if that is 0, the session's.
func (s *Session) Retry(parent context.Context, limit time.Duration, attempt func(context.Context) error) error {
	if limit == 0 {
		limit = s.retryLimit(parent)
	}
	deadline, cancel := s.config.Clock.WithTimeout(parent, limit)
	defer cancel()
	return s.retryWithin(parent, deadline, limit, attempt)
}

func (s *Session) retryWithin(parent, deadline context.Context, limit time.Duration, attempt func(context.Context) error) error {
	var saw NotYet
	for pause := firstPause; ; pause = min(2*pause, maxPause) {
		// An attempt that has begun gets its answer, or a short limit would blame the page for being slow.
		answering, done := s.WithTimeout(parent)
		err := attempt(answering)
		done()
		unseen, isUnseen := errors.AsType[unseenFrame](err)
		switch {
		case parent.Err() != nil:
			return context.Cause(parent)
		case errors.Is(err, clock.ErrTimeout):
			return s.unresponsiveError(parent)
		case errors.Is(err, errDetached) && locked(s, func() bool { return s.current.gone }):
			return errTabClosed
		case errors.Is(err, errDetached):
			saw = "the page kept changing"
		case isUnseen:
			saw = NotYet(unseen.Error())
		case !errors.As(err, &saw):
			return err
		}
		if err := s.pause(deadline, pause, limit, saw); err != nil {
			return err
		}
	}
}

// pause waits between attempts. No event tells of every change to a layout, so it lasts a few frames at most.
func (s *Session) pause(deadline context.Context, length, limit time.Duration, saw NotYet) error {
	err := clock.Sleep(deadline, length)
	if errors.Is(err, clock.ErrTimeout) {
		return &TimeoutError{Limit: limit, Saw: string(saw)}
	}
	return err
}

// unresponsiveError is the error for a call that got no answer in time. A page that answers soon after was only slow.
func (s *Session) unresponsiveError(parent context.Context) error {
	limit := s.config.Timeout
	if locked(s, func() bool { return s.current.pending }) {
		return &TimeoutError{Limit: limit, Saw: "the next page has not begun to arrive", Stuck: true}
	}
	ctx, cancel := s.config.Clock.WithTimeout(parent, min(limit, slowAnswerWait))
	defer cancel()
	var elements int
	switch err := s.run(ctx, cmp.Or(s.lastCalled, s.top()), operation{name: "lastOverrun"}, &elements); {
	case err != nil:
		return &TimeoutError{Limit: limit, Saw: "the page does not answer; a script may be running without end", Stuck: true}
	case elements > 0:
		return &TimeoutError{Limit: limit, Saw: fmt.Sprintf("jr needs longer to read a page of %d elements; read a part of it, or raise --timeout", elements)}
	}
	return &TimeoutError{Limit: limit, Saw: "the page was too busy to answer in time"}
}

// callWithRetry runs an operation on the current tab that has nothing to wait for.
func (s *Session) callWithRetry(ctx context.Context, name string, arguments args, result any) error {
	return s.Retry(ctx, 0, func(ctx context.Context) error { return s.call(ctx, s.top(), name, arguments, result) })
}

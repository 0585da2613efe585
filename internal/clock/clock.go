// Package clock gives timeouts that stand still while a person is being asked something.
package clock

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrTimeout is the cause of a context whose time ran out.
var ErrTimeout = errors.New("timed out")

// Clock is a source of timeouts. The zero value is running.
type Clock struct {
	mu     sync.Mutex
	pauses int
	timers map[*timer]bool
}

type timer struct {
	*time.Timer
	left  time.Duration
	since time.Time
}

// WithTimeout is context.WithTimeout on this clock.
func (c *Clock) WithTimeout(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &timer{Timer: time.AfterFunc(limit, func() { cancel(ErrTimeout) }), left: limit, since: time.Now()}
	if c.pauses > 0 {
		t.Stop()
	}
	if c.timers == nil {
		c.timers = map[*timer]bool{}
	}
	c.timers[t] = true
	return ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		t.Stop()
		delete(c.timers, t)
		cancel(nil)
	}
}

// Pause stops the clock until every pause has been resumed.
func (c *Clock) Pause() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses++; c.pauses == 1 {
		for t := range c.timers {
			t.Stop()
			t.left -= time.Since(t.since)
		}
	}
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.pauses--; c.pauses == 0 {
			for t := range c.timers {
				t.since = time.Now()
				t.Reset(t.left)
			}
		}
	})
}

// Sleep waits in real time, or until the context ends.
func Sleep(ctx context.Context, length time.Duration) error {
	t := time.NewTimer(length)
	defer t.Stop()
	select {
	case <-t.C:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

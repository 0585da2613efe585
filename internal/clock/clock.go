// Package clock gives timeouts that stand still while a person is being asked something, or jr is suspended.
package clock

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrTimeout is the cause of a context whose time ran out.
var ErrTimeout = errors.New("timed out")

// A timeout passes in ticks, each of which counts for at most maxTick however late it comes. So the time for which
// the process was stopped, as by Ctrl-Z, is not held against the page.
const (
	tick    = 250 * time.Millisecond
	maxTick = 2 * tick
)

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

func (t *timer) start() {
	t.since = time.Now()
	t.Reset(min(t.left, tick))
}

func (t *timer) stop() {
	t.Stop()
	t.left -= min(time.Since(t.since), maxTick)
}

// WithTimeout is context.WithTimeout on this clock.
func (c *Clock) WithTimeout(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &timer{left: limit, since: time.Now()}
	t.Timer = time.AfterFunc(min(limit, tick), func() {
		if c.advance(t) {
			cancel(ErrTimeout)
		}
	})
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

// advance counts a tick, and reports whether the time is up.
func (c *Clock) advance(t *timer) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses > 0 || !c.timers[t] {
		return false
	}
	if t.stop(); t.left > 0 {
		t.start()
	}
	return t.left <= 0
}

// Pause stops the clock until every pause has been resumed.
func (c *Clock) Pause() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses++; c.pauses == 1 {
		for t := range c.timers {
			t.stop()
		}
	}
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.pauses--; c.pauses == 0 {
			for t := range c.timers {
				t.start()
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

package host

import (
	"sync"
	"time"
)

// idleTimer runs while no work does, from the end of the first.
type idleTimer struct {
	mu      sync.Mutex
	working int
	timer   *time.Timer
	stopped bool
}

// busy holds off the idle timeout until done is called. A look at the status is not work, so a monitor
// cannot keep a forgotten host alive.
func (h *Host) busy() (done func()) {
	t := &h.idle
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.working++; t.timer != nil {
		t.timer.Stop()
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.working--; t.working == 0 && !t.stopped && h.config.IdleTimeout > 0 {
			t.timer = time.AfterFunc(h.config.IdleTimeout, h.Close)
		}
	}
}

func (t *idleTimer) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stopped = true; t.timer != nil {
		t.timer.Stop()
	}
}

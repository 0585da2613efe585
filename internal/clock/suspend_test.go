package clock

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestATimeoutOutlastsASuspension(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Clock
		started := time.Now()
		ctx, cancel := c.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		// To a process that was stopped for an hour, its next tick comes that much after the last.
		c.mu.Lock()
		for running := range c.timers {
			running.since = running.since.Add(-time.Hour)
		}
		c.mu.Unlock()
		<-ctx.Done()
		if got, want := time.Since(started), 5*time.Second+tick-maxTick; got != want {
			t.Errorf("the timeout ran for %s after the suspension, want %s", got, want)
		}
	})
}

package clock_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jr-runner/jr/internal/clock"
)

// Under synctest, time is simulated and exact.

func TestTimeoutsCountOnlyRunningTime(t *testing.T) {
	for name, c := range map[string]struct {
		// pauses are the seconds at which each begins and ends.
		pauses      [][2]time.Duration
		start, want time.Duration
	}{
		"no pause":               {nil, 0, 5},
		"one pause":              {[][2]time.Duration{{2, 62}}, 0, 65},
		"two pauses":             {[][2]time.Duration{{1, 11}, {12, 22}}, 0, 25},
		"overlapping pauses":     {[][2]time.Duration{{1, 11}, {3, 21}}, 0, 25},
		"begun during a pause":   {[][2]time.Duration{{1, 11}}, 2, 16},
		"a pause after the time": {[][2]time.Duration{{6, 11}}, 0, 5},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var stopwatch clock.Clock
				began := time.Now()
				for _, pause := range c.pauses {
					time.AfterFunc(pause[0]*time.Second, func() {
						resume := stopwatch.Pause()
						// A second resume must not end another's pause.
						time.AfterFunc((pause[1]-pause[0])*time.Second, func() { resume(); resume() })
					})
				}
				time.Sleep(c.start * time.Second)
				ctx, cancel := stopwatch.WithTimeout(t.Context(), 5*time.Second)
				defer cancel()
				<-ctx.Done()
				if got, cause := time.Since(began), context.Cause(ctx); got != c.want*time.Second || !errors.Is(cause, clock.ErrTimeout) {
					t.Errorf("it ended after %v with %v, want a timeout after %d s", got, cause, c.want)
				}
			})
		})
	}
}

func TestAPauseDoesNotHoldBackCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stopwatch clock.Clock
		defer stopwatch.Pause()()
		parent, interrupt := context.WithCancelCause(t.Context())
		ctx, cancel := stopwatch.WithTimeout(parent, time.Millisecond)
		defer cancel()
		if err := clock.Sleep(ctx, time.Second); err != nil {
			t.Errorf("a sleep in a pause gave %v", err)
		}
		reason := errors.New("interrupted")
		time.AfterFunc(time.Second, func() { interrupt(reason) })
		if err := clock.Sleep(ctx, time.Hour); !errors.Is(err, reason) {
			t.Errorf("an interrupted sleep gave %v", err)
		}
	})
}

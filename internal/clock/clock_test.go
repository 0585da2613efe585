package clock_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jr-runner/jr/internal/clock"
)

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// Under synctest, time is simulated and exact.
func TestTimeoutsCountOnlyRunningTime(t *testing.T) {
	for name, c := range map[string]struct {
		// pauses are the seconds at which each begins and ends.
		pauses      [][2]int
		start, want int
	}{
		"no pause":               {nil, 0, 5},
		"one pause":              {[][2]int{{2, 62}}, 0, 65},
		"two pauses":             {[][2]int{{1, 11}, {12, 22}}, 0, 25},
		"overlapping pauses":     {[][2]int{{1, 11}, {3, 21}}, 0, 25},
		"begun during a pause":   {[][2]int{{1, 11}}, 2, 16},
		"a pause after the time": {[][2]int{{6, 11}}, 0, 5},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var stopwatch clock.Clock
				began := time.Now()
				for _, pause := range c.pauses {
					time.AfterFunc(seconds(pause[0]), func() {
						resume := stopwatch.Pause()
						// A second resume must not end another's pause.
						time.AfterFunc(seconds(pause[1]-pause[0]), func() { resume(); resume() })
					})
				}
				time.Sleep(seconds(c.start))
				ctx, cancel := stopwatch.WithTimeout(t.Context(), 5*time.Second)
				defer cancel()
				<-ctx.Done()
				if got, cause := time.Since(began), context.Cause(ctx); got != seconds(c.want) || !errors.Is(cause, clock.ErrTimeout) {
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

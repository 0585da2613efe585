package suite_test

import (
	"testing"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
)

// A browser starts with its first journey, so none starts here.
func TestBrowsersAreKeptOnlyIfAskedAndLentToOneJobAtATime(t *testing.T) {
	setup, err := runner.Prepare(runner.Options{})
	equal(t, "preparing", err, nil)
	for _, keep := range []bool{true, false} {
		pool := &suite.Browsers{Setup: setup, Keep: keep}
		for _, engine := range runner.Engines() {
			pool.Installed = append(pool.Installed, runner.Installed{Engine: engine})
		}
		first := pool.Acquire("firefox")
		first.Release()
		equal(t, "another engine got it", pool.Acquire("webkit") == first, false)
		equal(t, "the next job got it", pool.Acquire("firefox") == first, keep)
		equal(t, "a second job got it too", pool.Acquire("firefox") == first, false)
		first.Release()
		equal(t, "closing", pool.Close(), nil)
		equal(t, "it outlived Close", pool.Acquire("firefox") == first, false)
	}
}

package firefox

import (
	"context"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

const awaitCrash = `() => new Promise((crashed) => Services.obs.addObserver(() => crashed(), "oop-frameloader-crashed"))`

// failOnCrash ends the connection when a page's process dies. Firefox would show a notice in the tab and say nothing.
func failOnCrash(ctx context.Context, client *bidi.Client) {
	if inBrowserWindow(ctx, client, awaitCrash, 0) == nil {
		client.Fail(errors.New("the page's process ended"))
	}
}

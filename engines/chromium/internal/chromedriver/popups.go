package chromedriver

import (
	"context"

	"github.com/jr-runner/jr/bidi"
)

// mendPopups works round a fault of chromedriver's. A popup that keeps its window object for its first
// real document never has that document's realm announced, so every script sent to it waits for ever.
// Switching the DevTools runtime off and on announces it.
func mendPopups(client *bidi.Client) {
	fresh := map[string]bool{}
	bidi.ContextCreated.On(client, func(e bidi.ContextInfo) {
		if e.Parent == "" && e.OriginalOpener != "" {
			fresh[e.Context] = true
		}
	})
	bidi.ContextDestroyed.On(client, func(e bidi.ContextInfo) { delete(fresh, e.Context) })
	arrived := func(e bidi.NavigationInfo) {
		if fresh[e.Context] && e.URL != "about:blank" {
			delete(fresh, e.Context)
			go func() {
				// Messages that were already sent would be sent again.
				_ = sendToTab(context.Background(), client, e.Context, nil, "Runtime.discardConsoleEntries", "Runtime.disable", "Runtime.enable")
			}()
		}
	}
	bidi.NavigationCommitted.On(client, arrived)
	bidi.DOMContentLoaded.On(client, arrived)
}

package chromedriver

import (
	"context"
	"sync"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/lazy"
)

var misdirected = lazy.Regexp(`^'Fetch\.\w+' wasn't found`)

// mendWorkers works round a fault of chromedriver's. It may send the answer to a worker's paused request to the worker
// and not to the frame that paused it, and the request then waits for ever. Switching the pausing off and on lets all
// that is paused go to the gate, which judges it again.
func mendWorkers(client *bidi.Client) {
	var mending sync.Mutex
	client.OnError(func(ctx context.Context, failure *bidi.Error) {
		if !misdirected().MatchString(failure.Message) {
			return
		}
		mending.Lock()
		defer mending.Unlock()
		// A frame must not be left without pausing because a session has ended.
		ctx = context.WithoutCancel(ctx)
		var tree struct{ Contexts []bidi.ContextInfo }
		_ = client.Call(ctx, "browsingContext.getTree", nil, &tree)
		mended := map[tunnel]bool{}
		for contexts := tree.Contexts; len(contexts) > 0; contexts = append(contexts[1:], contexts[0].Children...) {
			if t, err := tunnelTo(ctx, client, contexts[0].Context); err == nil && !mended[t] {
				mended[t] = true
				_ = t.send(ctx, client, "Fetch.disable", nil, nil)
				_ = t.send(ctx, client, "Fetch.enable", nil, nil)
			}
		}
	})
}

package gate

import (
	"context"
	"sync"
)

// navigations holds the requests for a tab's document that have no answer yet.
type navigations struct {
	mu      sync.Mutex
	waiting map[*exchange]context.CancelFunc
}

// add makes the exchange one that can be called off. The caller cancels it when the exchange has ended.
func (n *navigations) add(x *exchange) context.CancelFunc {
	ctx, cancel := context.WithCancel(x.in.Context())
	x.in = x.in.WithContext(ctx)
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.waiting == nil {
		n.waiting = map[*exchange]context.CancelFunc{}
	}
	n.waiting[x] = cancel
	return func() { n.remove(x); cancel() }
}

func (n *navigations) remove(x *exchange) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.waiting, x)
}

// CallOffNavigations answers each navigation that still waits for its server with a 204, and returns their URLs as the
// browser spells them. That is a browser's stop button, which BiDi lacks: the tab keeps its page.
func (g *Gate) CallOffNavigations() (urls []string) {
	n := &g.navigations
	n.mu.Lock()
	defer n.mu.Unlock()
	for x, cancel := range n.waiting {
		urls = append(urls, x.request.BrowserURL)
		cancel()
	}
	clear(n.waiting)
	return urls
}

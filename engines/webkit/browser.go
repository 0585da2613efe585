package webkit

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
)

// browser is one MiniBrowser, which stands for one user context.
type browser struct {
	*adapter
	id            string
	ctx           context.Context
	cancel        context.CancelFunc
	group         *engines.Group
	dialer        *net.Dialer
	processes     []*engines.Process
	inspectorPort int
	driver        *driver
	// marker begins the console messages that bootstrap.js sends to the adapter.
	marker string

	// discovering lets one goroutine look for new tabs, and guards the two fields below.
	discovering sync.Mutex
	// nextPage is the lowest number that may be a new page's. attached holds the later ones that are not.
	nextPage int
	attached []int

	mu       sync.Mutex
	tabs     []*tab
	settings settings
}

func (a *adapter) createUserContext(params bidi.UserContextOptions) (any, error) {
	if params.Proxy.HTTPProxy == "" {
		return nil, errors.New("a user context needs a proxy")
	}
	if open := a.current(); open != nil && open.ctx.Err() == nil {
		return nil, &bidi.Error{Code: bidi.CodeUnsupported, Message: "WebKit has one user context at a time"}
	}
	if a.display != nil {
		if err := a.display.setScale(1); err != nil {
			return nil, err
		}
	}
	group, err := a.parent.Subgroup()
	if err != nil {
		return nil, err
	}
	b := &browser{adapter: a, id: rand.Text(), marker: rand.Text(), group: group, dialer: group.Dialer(), nextPage: 1}
	b.ctx, b.cancel = context.WithCancel(a.Life)
	a.mu.Lock()
	a.browser = b
	a.mu.Unlock()
	if err := b.launch(b.ctx, params.Proxy.HTTPProxy); err != nil {
		if b.ctx.Err() == nil {
			err = errors.Join(minVersion.Check(a.version(group)), err)
		}
		_ = b.close()
		return nil, err
	}
	for _, process := range b.processes {
		go a.failOnExit(b.ctx, process)
	}
	return object{"userContext": b.id}, nil
}

func (b *browser) close() error {
	b.cancel()
	return b.group.Close()
}

// createTab first hands over the tab that MiniBrowser starts with.
func (b *browser) createTab(struct{}) (any, error) {
	if tabs := b.openTabs(); len(tabs) > 0 {
		return b.openTab(tabs[0])
	}
	if err := b.discoverTabs(); err != nil {
		return nil, err
	}
	tabs := b.openTabs()
	if len(tabs) == 0 {
		return nil, errors.New("MiniBrowser has no tab")
	}
	go b.poll()
	return object{"context": tabs[0].id}, nil
}

func (b *browser) getTree(struct{}) (any, error) {
	if err := b.discoverTabs(); err != nil {
		return nil, err
	}
	contexts := []bidi.ContextInfo{}
	for _, t := range b.openTabs() {
		contexts = append(contexts, bidi.ContextInfo{Context: t.id, URL: t.currentURL(), UserContext: b.id})
	}
	return object{"contexts": contexts}, nil
}

func (b *browser) openTabs() []*tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.tabs)
}

// tabOf finds the tab of a context id, which is "TAB" or "TAB/FRAME".
func (b *browser) tabOf(context string) *tab {
	id, _, _ := strings.Cut(context, "/")
	for _, t := range b.openTabs() {
		if t.id == id {
			return t
		}
	}
	return nil
}

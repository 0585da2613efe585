package webkit

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/jr-runner/jr/bidi"
)

// realm is a script context of a document.
type realm struct {
	id  int
	ctx context.Context
	end context.CancelCauseFunc
	// scriptless says that the document may run no script. WebKit then calls no timer and no listener in it.
	scriptless bool

	mu     sync.Mutex
	global string
}

func newRealm(parent context.Context, id int) *realm {
	ctx, end := context.WithCancelCause(parent)
	return &realm{id: id, ctx: ctx, end: end}
}

// document holds the realms of a frame's present document.
type document struct {
	// page is the page's own realm. The tab's lock guards it.
	page *realm

	isolating sync.Once
	isolated  atomic.Pointer[realm]
	// inherited is the id of its realm in its parent's isolated world, or 0.
	inherited atomic.Int64
}

// endDocument fails the calls into a document that has gone: WebKit would never answer them.
func (f *frame) endDocument() {
	if page := f.document.page; page != nil {
		page.end(errNoSuchFrame)
	}
	f.document = &document{}
}

type realmEvent struct {
	Context struct {
		ID            int
		Type, FrameID string
	}
}

const realmCreated bidi.Event[realmEvent] = "Runtime.executionContextCreated"

func (t *tab) listenToRealms() {
	on(t, realmCreated, func(e realmEvent) {
		f := t.frame(e.Context.FrameID)
		if page := f.document.page; e.Context.Type == "normal" && (page == nil || page.id != e.Context.ID) {
			f.endDocument()
			f.document.page = newRealm(t.ctx, e.Context.ID)
		}
	})
}

// documentOf returns nil for a frame that has gone.
func (t *tab) documentOf(context string) (d *document, page *realm) {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.frames[t.frameOf(context)]
	if f == nil {
		return nil, nil
	}
	return f.document, f.document.page
}

// realmOf takes every sandbox for the same one.
func (t *tab) realmOf(target bidi.Target) (*realm, error) {
	d, page := t.documentOf(target.Context)
	if d != nil && page == nil {
		// The announcement of a realm follows that of its document.
		if err := t.barrier(t.ctx); err != nil {
			return nil, err
		}
		d, page = t.documentOf(target.Context)
	}
	switch {
	case d == nil:
		return nil, errNoSuchFrame
	case page == nil:
		return t.scriptlessRealm(target.Context, d)
	case target.Sandbox == "" || page.scriptless:
		return page, nil
	}
	d.isolating.Do(func() { d.isolated.Store(t.isolate(target.Context, d, page)) })
	return d.isolated.Load(), nil
}

// scriptlessRealm finds the realm of a document that may run no script, which the inspector never announces.
// The id of any object names it.
func (t *tab) scriptlessRealm(context string, d *document) (*realm, error) {
	object, err := t.documentObject(context)
	if drainErr := t.inspector.Drain(t.ctx); drainErr != nil {
		return nil, drainErr
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.frames[t.frameOf(context)]; f == nil || f.document != d {
		return nil, errNoSuchFrame
	}
	if err != nil {
		return nil, err
	}
	if d.page == nil {
		d.page = newRealm(t.ctx, realmIDOf(object))
		d.page.scriptless = true
	}
	return d.page, nil
}

package webkit

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

const (
	// The inspector's word on a request usually comes just after the request reaches the gate.
	usualLag = 5 * time.Millisecond
	// A page that is busy cannot answer a barrier. The gate judges the request in any case.
	longestLag = 500 * time.Millisecond
	// Requests that a cache answers are announced and never reach the gate.
	maxAnnounced = 4096
)

// pauses joins the requests that the gate holds with the inspector's word on who made them.
type pauses struct {
	mu           sync.Mutex
	intercepting bool
	announced    []*announcement
	arrived      chan struct{}
	lastID       int
	waiting      map[string]chan engines.Answer
}

type announcement struct {
	id    string
	event bidi.RequestEvent
}

// destinations maps the inspector's resource types to the Fetch standard's destination and initiator type.
var destinations = map[string][2]string{
	"Document": {"document"}, "StyleSheet": {"style"}, "Image": {"image"}, "Font": {"font"}, "Script": {"script"},
	"XHR": {"", "xmlhttprequest"}, "Fetch": {"", "fetch"}, "Ping": {"", "ping"}, "Beacon": {"", "beacon"},
}

func (t *tab) listenToRequests() {
	on(t, "Network.requestWillBeSent", func(e struct {
		RequestID, FrameID, LoaderID, Type string
		Request                            struct{ URL, Method string }
	},
	) {
		if e.Type == "Document" && e.LoaderID != "" && e.LoaderID == t.frame(e.FrameID).loader {
			// A document's player asks for the document's own URL, and WebKit gives that the document's type.
			e.Type = "Other"
		}
		url, _, _ := strings.Cut(e.Request.URL, "#")
		kind := destinations[e.Type]
		event := bidi.RequestEvent{
			Context: t.contextOf(e.FrameID),
			Request: bidi.RequestData{URL: url, Method: e.Request.Method, Destination: kind[0], InitiatorType: kind[1]},
		}
		if e.Type == "Document" {
			if f := t.frame(e.FrameID); f.navigation == "" || f.committed {
				t.startNavigation(e.FrameID)
			}
			event.Navigation = t.frame(e.FrameID).navigation
			if e.FrameID != t.mainFrame {
				// The frame may not have been announced yet, and must not be taken for a tab.
				event.Request.Destination = "iframe"
			}
			t.unannounced = t.unannounced && e.FrameID != t.mainFrame
		}
		if strings.HasPrefix(url, "http") {
			t.pauses.announce(&announcement{t.id + e.RequestID, event})
		}
	})
	for _, name := range []bidi.Event[struct{ RequestID string }]{"Network.loadingFinished", "Network.loadingFailed"} {
		name.On(t.inspector, func(e struct{ RequestID string }) { t.pauses.forget(t.id + e.RequestID) })
	}
}

func (p *pauses) announce(a *announcement) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.announced = append(p.announced[max(0, len(p.announced)-maxAnnounced):], a)
	if p.arrived != nil {
		close(p.arrived)
		p.arrived = nil
	}
}

func (p *pauses) forget(id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.announced = slices.DeleteFunc(p.announced, func(a *announcement) bool { return a.id == id })
}

// take waits for the announcement of a request until the context ends, and looks once in any case.
func (p *pauses) take(ctx context.Context, request engines.PausedRequest) (bidi.RequestEvent, bool) {
	for {
		p.mu.Lock()
		for i, a := range p.announced {
			if a.event.Request.URL == request.URL && a.event.Request.Method == request.Method {
				p.announced = slices.Delete(p.announced, i, i+1)
				p.mu.Unlock()
				return a.event, true
			}
		}
		if p.arrived == nil {
			p.arrived = make(chan struct{})
		}
		arrived := p.arrived
		p.mu.Unlock()
		if ctx.Err() != nil {
			return bidi.RequestEvent{}, false
		}
		select {
		case <-arrived:
		case <-ctx.Done():
		}
	}
}

// identify finds out who made a request.
func (b *browser) identify(ctx context.Context, request engines.PausedRequest) bidi.RequestEvent {
	soon, cancel := context.WithTimeout(ctx, usualLag)
	defer cancel()
	if event, ok := b.pauses.take(soon, request); ok {
		return event
	}
	flushed, done := context.WithTimeout(ctx, longestLag)
	defer done()
	go func() {
		for _, t := range b.openTabs() {
			_ = t.barrier(flushed)
		}
		done()
	}()
	if event, ok := b.pauses.take(flushed, request); ok {
		return event
	}
	event := bidi.RequestEvent{Request: bidi.RequestData{URL: request.URL, Method: request.Method}}
	if !request.MaybeDocument || b.discoverTabs() != nil {
		return event
	}
	if late, ok := b.pauses.take(flushed, request); ok {
		return late
	}
	// A popup sends its first request before the inspector can connect to it.
	for _, t := range b.openTabs() {
		if navigation := t.claimFirstRequest(); navigation != "" {
			event.Context, event.Navigation, event.Request.Destination = t.id, navigation, "document"
			break
		}
	}
	return event
}

func (t *tab) claimFirstRequest() (navigation string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.unannounced {
		return ""
	}
	t.unannounced = false
	t.startNavigation(t.mainFrame)
	return t.frame(t.mainFrame).navigation
}

// Pause implements engines.Pauser.
func (a *adapter) Pause(ctx context.Context, request engines.PausedRequest) engines.Answer {
	b := a.current()
	if b == nil || len(b.openTabs()) == 0 {
		return engines.Fail
	}
	event, answer := b.identify(ctx, request), make(chan engines.Answer, 1)

	p := &a.pauses
	p.mu.Lock()
	p.lastID++
	event.Request.Request, event.IsBlocked = strconv.Itoa(p.lastID), p.intercepting
	if event.IsBlocked {
		p.waiting[event.Request.Request] = answer
	} else {
		answer <- engines.Continue
	}
	p.mu.Unlock()

	emit(a, bidi.BeforeRequestSent, event)
	select {
	case given := <-answer:
		return given
	case <-ctx.Done():
	case <-b.ctx.Done():
	}
	p.answer(event.Request.Request, engines.Fail)
	return engines.Fail
}

func (p *pauses) answer(id string, answer engines.Answer) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	waiter, ok := p.waiting[id]
	if ok {
		delete(p.waiting, id)
		waiter <- answer
	}
	return ok
}

func (a *adapter) addIntercept(struct{}) (any, error) {
	a.pauses.mu.Lock()
	defer a.pauses.mu.Unlock()
	if !a.pauses.intercepting {
		a.pauses.intercepting, a.pauses.waiting = true, map[string]chan engines.Answer{}
	}
	return object{"intercept": "gate"}, nil
}

func answerWith(answer engines.Answer) command {
	return endpoint.Typed(func(a *adapter, params struct{ Request string }) (any, error) {
		if !a.pauses.answer(params.Request, answer) {
			return nil, &bidi.Error{Code: bidi.CodeNoSuchRequest, Message: "the request is not waiting"}
		}
		return nil, nil
	})
}

package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

type object = map[string]any

// adapter is the remote end of a BiDi connection, as a bidi.Transport. One lock guards it and all that
// it holds. Events are handled with that lock held, and a command holds it only while it is not waiting.
type adapter struct {
	*endpoint.Endpoint
	conn   *devtools.Conn
	events map[string]eventHandler
	headed bool

	mu           sync.Mutex
	changed      *sync.Cond
	userContexts map[string]*userContext
	// targets are by session, and frames by their DevTools id, which is also their BiDi context.
	targets map[string]*target
	frames  map[string]*frame
	// settings hold for every user context.
	settings settings
}

func newAdapter(headed bool) *adapter {
	a := &adapter{
		conn: devtools.NewConn(), events: events(), headed: headed,
		userContexts: map[string]*userContext{}, targets: map[string]*target{}, frames: map[string]*frame{},
	}
	a.changed = sync.NewCond(&a.mu)
	a.Endpoint = endpoint.New("Chromium", a, commands())
	// The browser's own events come from a target with no session.
	a.targets[""] = &target{adapter: a}
	context.AfterFunc(a.Life, func() { a.update(func() {}) })
	return a
}

// update changes the state from outside a command, and wakes the commands that wait for a change.
func (a *adapter) update(change func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change()
	a.changed.Broadcast()
}

// await waits until a condition holds.
func (a *adapter) await(holds func() bool) error {
	for !holds() {
		if a.Life.Err() != nil {
			return context.Cause(a.Life)
		}
		a.changed.Wait()
	}
	return nil
}

// wait waits for the answer to a call, and decodes it into result unless that is nil.
func (a *adapter) wait(call *devtools.Call, result any) error {
	return a.waitWhile(a.Life, call, result)
}

func (a *adapter) waitWhile(ctx context.Context, call *devtools.Call, result any) error {
	a.mu.Unlock()
	defer a.mu.Lock()
	err := call.Wait(ctx, result)
	if errors.Is(err, devtools.ErrDetached) {
		return endpoint.ErrNoSuchFrame
	}
	return err
}

func (a *adapter) callBrowser(method string, params, result any) error {
	return a.wait(a.conn.Send("", method, params), result)
}

func (a *adapter) handleEvent(e devtools.Event) (err error) {
	handle := a.events[e.Method]
	if handle == nil {
		return nil
	}
	a.update(func() {
		if t := a.targets[e.Session]; t != nil {
			err = handle(t, e.Params)
		}
	})
	if err != nil {
		return fmt.Errorf("reading the event %s: %w", e.Method, err)
	}
	return nil
}

type eventHandler func(*target, json.RawMessage) error

func on[P any](handle func(*target, P)) eventHandler {
	return func(t *target, raw json.RawMessage) error {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return err
		}
		handle(t, params)
		return nil
	}
}

// emit leaves out the events of a user context that is being removed, since the next one may have begun.
func emit[T any](u *userContext, event bidi.Event[T], params T) {
	if !u.removed {
		endpoint.Emit(u.Endpoint, event, params)
	}
}

// withCode gives a BiDi code to the browser's refusal of a command.
func withCode(code string, err error) error {
	if refusal, ok := errors.AsType[*devtools.Error](err); ok {
		return &bidi.Error{Code: code, Message: refusal.Message}
	}
	return err
}

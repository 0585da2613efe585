package webkit

import (
	"context"
	"sync"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

type object = map[string]any

// adapter is the remote end of a BiDi connection, as a bidi.Transport.
type adapter struct {
	*endpoint.Endpoint
	installed engines.Installation
	// parent holds the display, and makes each browser's group.
	parent   *engines.Group
	display  *display // nil when headed
	pauses   pauses
	registry registry

	mu      sync.Mutex
	browser *browser
}

func newAdapter(installed engines.Installation, parent *engines.Group) *adapter {
	a := &adapter{installed: installed, parent: parent}
	a.Endpoint = endpoint.New("WebKit", a, commands())
	return a
}

// Close ends the adapter and its browser.
func (a *adapter) Close() error {
	a.End(bidi.ErrClosed)
	if b := a.current(); b != nil {
		return b.close()
	}
	return nil
}

func emit[T any](a *adapter, event bidi.Event[T], params T) { endpoint.Emit(a.Endpoint, event, params) }

func (a *adapter) current() *browser {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.browser
}

// failOnExit ends the connection if a process ends while it is wanted.
func (a *adapter) failOnExit(wanted context.Context, process *engines.Process) {
	select {
	case <-process.Exited():
		if wanted.Err() == nil {
			a.End(process.ExitError())
		}
	case <-wanted.Done():
	}
}

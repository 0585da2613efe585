package webkit

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
)

type object = map[string]any

// adapter is the remote end of a BiDi connection, as a bidi.Transport.
type adapter struct {
	installed engines.Installation
	display   *display // nil when headed
	life      context.Context
	end       context.CancelCauseFunc
	outbox    chan []byte
	pauses    pauses

	mu      sync.Mutex
	browser *browser
}

func newAdapter(installed engines.Installation) *adapter {
	life, end := context.WithCancelCause(context.Background())
	return &adapter{installed: installed, life: life, end: end, outbox: make(chan []byte, 256)}
}

// Send takes a command, and answers it in the background.
func (a *adapter) Send(message []byte) error {
	var command struct {
		ID     int64
		Method string
		Params json.RawMessage
	}
	if err := json.Unmarshal(message, &command); err != nil {
		return err
	}
	go func() {
		result, err := a.execute(command.Method, command.Params)
		if err == nil {
			a.deliver(object{"type": "success", "id": command.ID, "result": result})
			return
		}
		failure := &bidi.Error{Code: bidi.CodeUnknownError, Message: err.Error()}
		errors.As(err, &failure)
		a.deliver(object{"type": "error", "id": command.ID, "error": failure.Code, "message": failure.Message})
	}()
	return context.Cause(a.life)
}

func (a *adapter) execute(method string, params json.RawMessage) (any, error) {
	handle, ok := commands[method]
	if !ok {
		return nil, &bidi.Error{Code: bidi.CodeUnknownCommand, Message: "the WebKit adapter lacks " + method}
	}
	return handle(a, params)
}

// Receive returns the next reply or event.
func (a *adapter) Receive() ([]byte, error) {
	select {
	case message := <-a.outbox:
		return message, nil
	case <-a.life.Done():
		return nil, context.Cause(a.life)
	}
}

// Close ends the adapter and its browser.
func (a *adapter) Close() error {
	a.end(bidi.ErrClosed)
	if b := a.current(); b != nil {
		return b.close()
	}
	return nil
}

func (a *adapter) deliver(message object) {
	encoded, err := json.Marshal(message)
	if err != nil {
		a.end(err)
		return
	}
	select {
	case a.outbox <- encoded:
	case <-a.life.Done():
	}
}

func emit[T any](a *adapter, event bidi.Event[T], params T) {
	a.deliver(object{"type": "event", "method": event, "params": params})
}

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
			a.end(process.ExitError())
		}
	case <-wanted.Done():
	}
}

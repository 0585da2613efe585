// Package endpoint is the remote end of a BiDi connection, for the engines whose adapter runs inside jr.
package endpoint

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

// Command carries out one BiDi command on an adapter.
type Command[A any] func(adapter A, params json.RawMessage) (any, error)

// Typed makes a Command that decodes its parameters first.
func Typed[A, P any](handle func(A, P) (any, error)) Command[A] {
	return func(adapter A, raw json.RawMessage) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &bidi.Error{Code: bidi.CodeInvalidArgument, Message: err.Error()}
		}
		return handle(adapter, params)
	}
}

// ErrNoSuchFrame is the answer to a command whose context, or whose document, has gone.
var ErrNoSuchFrame = &bidi.Error{Code: bidi.CodeNoSuchFrame, Message: "the document has gone"}

// Endpoint is a bidi.Transport whose commands go to an adapter. Replies and events keep their order.
type Endpoint struct {
	// Life ends with the connection, and End ends it. The cause is what the client's calls report.
	Life context.Context
	End  context.CancelCauseFunc

	execute func(method string, params json.RawMessage) (any, error)
	outbox  chan []byte
}

// New serves the commands. The name is the engine's, for messages.
func New[A any](name string, adapter A, commands map[string]Command[A]) *Endpoint {
	e := &Endpoint{outbox: make(chan []byte, 256)}
	e.Life, e.End = context.WithCancelCause(context.Background())
	e.execute = func(method string, params json.RawMessage) (any, error) {
		handle, ok := commands[method]
		if !ok {
			return nil, &bidi.Error{Code: bidi.CodeUnknownCommand, Message: "the " + name + " adapter lacks " + method}
		}
		return handle(adapter, params)
	}
	return e
}

type message struct {
	Type    string `json:"type"`
	ID      int64  `json:"id,omitempty"`
	Method  string `json:"method,omitempty"`
	Params  any    `json:"params,omitempty"`
	Result  any    `json:"result"`
	Error   string `json:"error,omitempty"`
	Message string `json:"message,omitempty"`
}

// Send takes a command, and answers it in the background.
func (e *Endpoint) Send(data []byte) error {
	var command struct {
		ID     int64
		Method string
		Params json.RawMessage
	}
	if err := json.Unmarshal(data, &command); err != nil {
		return err
	}
	go func() {
		result, err := e.execute(command.Method, command.Params)
		if err == nil {
			e.deliver(message{Type: "success", ID: command.ID, Result: result})
			return
		}
		if e.Life.Err() != nil {
			// The client is about to learn why the connection ended, which is the true cause.
			return
		}
		failure := &bidi.Error{Code: bidi.CodeUnknownError, Message: err.Error()}
		errors.As(err, &failure)
		e.deliver(message{Type: "error", ID: command.ID, Error: failure.Code, Message: failure.Message})
	}()
	return context.Cause(e.Life)
}

// Receive returns the next reply or event.
func (e *Endpoint) Receive() ([]byte, error) {
	select {
	case data := <-e.outbox:
		return data, nil
	case <-e.Life.Done():
		return nil, context.Cause(e.Life)
	}
}

// Close ends the connection.
func (e *Endpoint) Close() error {
	e.End(bidi.ErrClosed)
	return nil
}

// Emit sends an event to the client.
func Emit[T any](e *Endpoint, event bidi.Event[T], params T) {
	e.deliver(message{Type: "event", Method: string(event), Params: params})
}

func (e *Endpoint) deliver(m message) {
	encoded, err := json.Marshal(m)
	if err != nil {
		e.End(err)
		return
	}
	select {
	case e.outbox <- encoded:
	case <-e.Life.Done():
	}
}

// Package devtools is a client for Chromium's DevTools protocol, over the pipes of --remote-debugging-pipe.
package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
)

// ErrDetached is the error of a call whose target went away before it answered.
var ErrDetached = errors.New("the target has gone")

// Error is the browser's answer to a command that failed.
type Error struct {
	Code    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// IsAboutTheCommand says that the browser lacks the method, or does not take its parameters.
func (e *Error) IsAboutTheCommand() bool {
	const noSuchMethod, invalidParams = -32601, -32602
	return e.Code == noSuchMethod || e.Code == invalidParams
}

// Event is a notification from a target, or from the browser itself when Session is empty.
type Event struct {
	Session, Method string
	Params          json.RawMessage
}

// Conn is one connection to a browser. Commands reach the browser in the order in which they were sent.
type Conn struct {
	queued chan struct{}

	mu     sync.Mutex
	lastID int64
	calls  map[int64]*Call
	queue  []byte
}

// NewConn makes a connection for Serve to run.
func NewConn() *Conn {
	return &Conn{queued: make(chan struct{}, 1), calls: map[int64]*Call{}}
}

// Call is a command that has been sent.
type Call struct {
	session string
	then    func(json.RawMessage, error)
	done    chan struct{}
	result  json.RawMessage
	err     error
}

// Send sends a command to a target's session, or to the browser for an empty one. It never blocks.
func (c *Conn) Send(session, method string, params any) *Call {
	return c.SendThen(session, method, params, nil)
}

// SendThen is Send with a function that gets the answer in its place among the events. If the target goes away first, it is not called.
func (c *Conn) SendThen(session, method string, params any, then func(json.RawMessage, error)) *Call {
	call := &Call{session: session, then: then, done: make(chan struct{})}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	encoded, err := json.Marshal(struct {
		ID        int64  `json:"id"`
		Method    string `json:"method"`
		Params    any    `json:"params,omitempty"`
		SessionID string `json:"sessionId,omitempty"`
	}{c.lastID, method, params, session})
	if err != nil {
		call.finish(nil, err)
		return call
	}
	c.calls[c.lastID] = call
	c.queue = append(append(c.queue, encoded...), 0)
	select {
	case c.queued <- struct{}{}:
	default:
	}
	return call
}

func (call *Call) finish(result json.RawMessage, err error) {
	call.result, call.err = result, err
	close(call.done)
}

// Wait waits for the answer, and decodes it into result unless that is nil.
func (call *Call) Wait(ctx context.Context, result any) error {
	select {
	case <-call.done:
	case <-ctx.Done():
		// An answer that came just before the end still counts.
		select {
		case <-call.done:
		default:
			return context.Cause(ctx)
		}
	}
	if call.err != nil || result == nil {
		return call.err
	}
	return json.Unmarshal(call.result, result)
}

// Detached fails the calls to a session that has ended, which the browser never answers.
func (c *Conn) Detached(session string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.calls {
		if call.session == session {
			delete(c.calls, id)
			call.finish(nil, ErrDetached)
		}
	}
}

// Serve carries messages until the pipe or the handler fails. Events are handled one at a time, and
// before any answer that follows them, so a handler must not wait for a call.
func (c *Conn) Serve(from io.Reader, to io.Writer, handle func(Event) error) error {
	stop := make(chan struct{})
	defer close(stop)
	go c.write(to, stop)
	for reader := newReader(from); ; {
		data, err := reader.next()
		if err != nil {
			return err
		}
		if isUnwanted(data) {
			continue
		}
		var m struct {
			ID                int64
			SessionID, Method string
			Params, Result    json.RawMessage
			Error             *Error
		}
		if err := json.Unmarshal(data, &m); err != nil {
			return fmt.Errorf("reading the browser's message: %w", err)
		}
		switch {
		case m.Method != "":
			if err := handle(Event{m.SessionID, m.Method, m.Params}); err != nil {
				return err
			}
		case m.Error != nil:
			c.answer(m.ID, nil, m.Error)
		default:
			c.answer(m.ID, m.Result, nil)
		}
	}
}

func (c *Conn) answer(id int64, result json.RawMessage, err error) {
	c.mu.Lock()
	call := c.calls[id]
	delete(c.calls, id)
	c.mu.Unlock()
	if call == nil {
		return
	}
	if call.then != nil {
		call.then(result, err)
	}
	call.finish(result, err)
}

// write leaves errors to the reader: a browser that cannot be written to has closed both pipes.
func (c *Conn) write(to io.Writer, stop <-chan struct{}) {
	for {
		select {
		case <-c.queued:
		case <-stop:
			return
		}
		c.mu.Lock()
		batch := c.queue
		c.queue = nil
		c.mu.Unlock()
		if _, err := to.Write(batch); err != nil {
			return
		}
	}
}

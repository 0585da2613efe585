// Package bidi is a WebDriver BiDi client, with a file for each module of the
// specification that jr uses.
package bidi

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
)

// Client is one connection to a browser. It is safe for concurrent use.
type Client struct {
	transport Transport
	events    *dispatcher
	done      chan struct{}
	observer  atomic.Pointer[func(message []byte)]

	mu       sync.Mutex
	lastID   int64
	waiters  map[int64]chan *message
	provided map[string]Handler
	// sources holds the events that a derived event is made from.
	sources map[string][]string
	onError func(context.Context, *Error)
	err     error
}

// Handler carries out a command in place of the browser.
type Handler func(ctx context.Context, params json.RawMessage) (any, error)

type message struct {
	ID      int64           `json:"id"`
	Type    string          `json:"type"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   string          `json:"error"`
	Message string          `json:"message"`
}

// NewClient starts reading from the transport, which it then owns.
func NewClient(transport Transport) *Client {
	c := &Client{
		transport: transport,
		events:    newDispatcher(),
		done:      make(chan struct{}),
		waiters:   map[int64]chan *message{},
		sources:   map[string][]string{},
		provided:  map[string]Handler{},
	}
	go c.read()
	go c.events.run(c.done)
	return c
}

// Close ends the connection and fails every call that is waiting.
func (c *Client) Close() error {
	c.Fail(nil)
	return nil
}

// Fail is Close with a cause, which the calls report.
func (c *Client) Fail(cause error) {
	c.mu.Lock()
	if c.err != nil {
		c.mu.Unlock()
		return
	}
	c.err = ErrClosed
	if cause != nil {
		c.err = fmt.Errorf("%w: %w", ErrClosed, cause)
	}
	close(c.done)
	c.mu.Unlock()
	_ = c.transport.Close()
}

// Done is closed when the connection has ended.
func (c *Client) Done() <-chan struct{} { return c.done }

// Err says why the connection ended, and is nil while it lasts.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Provide lets an engine supply a command that its browser lacks.
func (c *Client) Provide(method string, handler Handler) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.provided[method] = handler
}

// OnError lets an engine mend what a failed command has left behind. The call returns its error afterwards.
func (c *Client) OnError(mend func(context.Context, *Error)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.onError = mend
}

// Observe shows each message, sent or received, to a function that must be safe for concurrent use and keep none.
func (c *Client) Observe(observer func(message []byte)) { c.observer.Store(&observer) }

func (c *Client) observe(message []byte) {
	if observer := c.observer.Load(); observer != nil {
		(*observer)(message)
	}
}

// Call sends a command and decodes its result into result, unless that is nil.
func (c *Client) Call(ctx context.Context, method string, params, result any) error {
	if params == nil {
		params = struct{}{}
	}
	encoded, err := json.Marshal(params)
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	raw, err := c.exchange(ctx, method, encoded)
	if err != nil || result == nil {
		return err
	}
	if err := json.Unmarshal(raw, result); err != nil {
		return fmt.Errorf("%s: reading the result: %w", method, err)
	}
	return nil
}

func (c *Client) exchange(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	c.mu.Lock()
	handler, mend, closed := c.provided[method], c.onError, c.err
	c.lastID++
	id, reply := c.lastID, make(chan *message, 1)
	c.waiters[id] = reply
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		delete(c.waiters, id)
		c.mu.Unlock()
	}()

	switch {
	case closed != nil:
		return nil, closed
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case handler != nil:
		value, err := handler(ctx, params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(value)
	}

	name, _ := json.Marshal(method)
	command := fmt.Appendf(nil, `{"id":%d,"method":%s,"params":%s}`, id, name, params)
	c.observe(command)
	// A browser that has stopped reading blocks the write, which must not outlast the context.
	go func() {
		if err := c.transport.Send(command); err != nil {
			c.Fail(err)
		}
	}()
	select {
	case m := <-reply:
		if m.Type != "error" {
			return m.Result, nil
		}
		failure := &Error{Method: method, Code: m.Error, Message: m.Message}
		if mend != nil {
			mend(ctx, failure)
		}
		return nil, failure
	case <-c.done:
		return nil, c.Err()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (c *Client) read() {
	for {
		data, err := c.transport.Receive()
		m := new(message)
		if err == nil {
			err = json.Unmarshal(data, m)
		}
		if err != nil {
			c.Fail(err)
			return
		}
		c.observe(data)
		if m.Type == "event" {
			c.events.publish(m.Method, m.Params)
			continue
		}
		c.mu.Lock()
		reply := c.waiters[m.ID]
		delete(c.waiters, m.ID)
		c.mu.Unlock()
		if reply != nil {
			reply <- m
		}
	}
}

package bidi

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
)

// Event names an event whose parameters are a T.
type Event[T any] string

// On calls handle for each such event until stop is called. Handlers run one at
// a time, in the order of arrival, and never delay the replies to commands.
// An event that is not a T ends the connection: the browser may be waiting for an answer to it.
func (e Event[T]) On(c *Client, handle func(T)) (stop func()) {
	return c.events.listen(string(e), func(raw json.RawMessage) {
		var params T
		if err := json.Unmarshal(raw, &params); err != nil {
			c.Fail(fmt.Errorf("reading the event %s: %w", e, err))
			return
		}
		handle(params)
	})
}

// Derive lets an engine make an event from another of its browser's. A subscription to the
// event is then one to its sources, and each derived event keeps its source's place in the order.
func Derive[T, S any](c *Client, event Event[T], source Event[S], convert func(S) T) {
	c.mu.Lock()
	c.sources[string(event)] = append(c.sources[string(event)], string(source))
	c.mu.Unlock()
	source.On(c, func(params S) {
		encoded, err := json.Marshal(convert(params))
		if err != nil {
			c.Fail(fmt.Errorf("making the event %s: %w", event, err))
			return
		}
		c.events.deliver(string(event), encoded)
	})
}

// Drain returns once the events received so far have been handled. A handler must not call it.
func (c *Client) Drain(ctx context.Context) error {
	drained := make(chan struct{})
	c.events.enqueue(func() { close(drained) })
	select {
	case <-drained:
		return nil
	case <-c.done:
		return c.Err()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

type listener struct{ handle func(json.RawMessage) }

// dispatcher queues events without a bound, so that the reader never waits for a handler.
type dispatcher struct {
	wake chan struct{}

	mu        sync.Mutex
	queue     []func()
	listeners map[string][]*listener
}

func newDispatcher() *dispatcher {
	return &dispatcher{wake: make(chan struct{}, 1), listeners: map[string][]*listener{}}
}

func (d *dispatcher) listen(method string, handle func(json.RawMessage)) func() {
	l := &listener{handle}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listeners[method] = append(d.listeners[method], l)
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.listeners[method] = slices.DeleteFunc(slices.Clone(d.listeners[method]), func(other *listener) bool { return other == l })
	}
}

func (d *dispatcher) publish(method string, params json.RawMessage) {
	d.enqueue(func() { d.deliver(method, params) })
}

func (d *dispatcher) deliver(method string, params json.RawMessage) {
	d.mu.Lock()
	listeners := d.listeners[method]
	d.mu.Unlock()
	for _, l := range listeners {
		l.handle(params)
	}
}

func (d *dispatcher) enqueue(task func()) {
	d.mu.Lock()
	d.queue = append(d.queue, task)
	d.mu.Unlock()
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

func (d *dispatcher) run(done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-d.wake:
		}
		d.mu.Lock()
		tasks := d.queue
		d.queue = nil
		d.mu.Unlock()
		for _, task := range tasks {
			task()
		}
	}
}

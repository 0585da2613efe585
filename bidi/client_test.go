package bidi_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/jr-runner/jr/bidi"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type number struct{ N int }

const tick bidi.Event[number] = "test.tick"

// call makes a call in the background.
func call(ctx context.Context, client *bidi.Client) <-chan error {
	done := make(chan error, 1)
	go func() { done <- client.Call(ctx, "test.wait", nil, nil) }()
	return done
}

func TestRepliesFindTheirCallsInAnyOrder(t *testing.T) {
	client, browser := connect(t)
	const calls = 50
	var callers sync.WaitGroup
	defer callers.Wait()
	for n := range calls {
		callers.Go(func() {
			var got number
			if err := client.Call(browser.ctx, "test.echo", number{n}, &got); err != nil || got.N != n {
				t.Errorf("call %d got %d and %v", n, got.N, err)
			}
		})
	}
	for _, c := range slices.Backward(browser.receive(calls)) {
		browser.echo(c)
	}
}

func TestAStuckHandlerDelaysNoReplyAndLosesNoEvent(t *testing.T) {
	client, browser := connect(t)
	const events = 5000
	release := make(chan struct{})
	var got []int
	tick.On(client, func(e number) {
		select {
		case <-release:
		case <-browser.ctx.Done():
		}
		got = append(got, e.N)
	})
	done := call(browser.ctx, client)
	pending := browser.receive(1)[0]
	var want []int
	for n := range events {
		browser.send(`{"type":"event","method":"test.tick","params":{"n":%d}}`, n)
		want = append(want, n)
	}
	browser.echo(pending)
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	close(release)
	if err := client.Drain(browser.ctx); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %d events and %v, want %d in order", len(got), err, events)
	}
}

func TestAHandlerCanMakeCalls(t *testing.T) {
	client, browser := connect(t)
	done := make(chan error, 1)
	tick.On(client, func(number) { done <- client.Call(browser.ctx, "test.echo", nil, nil) })
	browser.send(`{"type":"event","method":"test.tick","params":{}}`)
	browser.echo(browser.receive(1)[0])
	if err := <-done; err != nil {
		t.Error(err)
	}
}

func TestAStoppedHandlerHearsNoMore(t *testing.T) {
	client, browser := connect(t)
	stop := tick.On(client, func(number) { t.Error("the stopped handler ran") })
	heard := make(chan number, 1)
	tick.On(client, func(e number) { heard <- e })
	stop()
	browser.send(`{"type":"event","method":"test.tick","params":{"n":1}}`)
	select {
	case <-heard:
	case <-browser.ctx.Done():
		t.Error("the other handler did not run")
	}
}

func TestAnEndedConnectionFailsEveryWaiter(t *testing.T) {
	for name, end := range map[string]func(*bidi.Client, *fakeBrowser){
		"dropped":  func(_ *bidi.Client, b *fakeBrowser) { b.conn.Close() },
		"not JSON": func(_ *bidi.Client, b *fakeBrowser) { b.send("<html>") },
		"closed":   func(c *bidi.Client, _ *fakeBrowser) { c.Close() },
		// A paused request that nobody hears of would wait for ever.
		"an event of the wrong shape": func(c *bidi.Client, b *fakeBrowser) {
			bidi.BeforeRequestSent.On(c, func(bidi.RequestEvent) {})
			b.send(`{"type":"event","method":"network.beforeRequestSent","params":{"isBlocked":true,"request":7}}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			client, browser := connect(t)
			var waiters []<-chan error
			for range 10 {
				waiters = append(waiters, call(browser.ctx, client))
			}
			browser.receive(len(waiters))
			end(client, browser)
			for _, done := range waiters {
				if err := <-done; !errors.Is(err, bidi.ErrClosed) {
					t.Fatalf("a waiter got %v", err)
				}
			}
			<-client.Done()
			if err := <-call(browser.ctx, client); !errors.Is(err, bidi.ErrClosed) {
				t.Errorf("a later call got %v", err)
			}
		})
	}
}

func TestACancelledCallLeavesTheConnectionUsable(t *testing.T) {
	client, browser := connect(t)
	ctx, cancel := context.WithCancelCause(browser.ctx)
	done := call(ctx, client)
	abandoned, reason := browser.receive(1)[0], errors.New("out of patience")
	cancel(reason)
	if err := <-done; !errors.Is(err, reason) {
		t.Errorf("the cancelled call got %v", err)
	}
	browser.echo(abandoned)

	done = call(browser.ctx, client)
	browser.send(`{"id":%d,"type":"error","error":"no such frame","message":"gone"}`, browser.receive(1)[0].ID)
	if err := <-done; !bidi.HasCode(err, bidi.CodeNoSuchFrame) || err.Error() != "test.wait: no such frame: gone" {
		t.Errorf("the next call got %v, not its own reply", err)
	}
}

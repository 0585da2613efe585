package engines

import (
	"context"
	"regexp"
	"strconv"

	"github.com/jr-runner/jr/bidi"
)

// Connect waits for a process to print the loopback port of its BiDi endpoint,
// marks that port, and connects. The connection ends when the process does.
func (g *Group) Connect(ctx context.Context, process *Process, announcement *regexp.Regexp) (*bidi.Client, error) {
	digits, err := process.Await(ctx, announcement)
	if err != nil {
		return nil, err
	}
	port, err := strconv.Atoi(digits)
	if err != nil {
		return nil, err
	}
	if err := g.MarkControlPort(port); err != nil {
		return nil, err
	}
	transport, err := bidi.DialWith(ctx, g.Dialer(), "ws://127.0.0.1:"+digits+"/session")
	if err != nil {
		return nil, err
	}
	client := bidi.NewClient(transport)
	go func() {
		<-process.Exited()
		client.Fail(process.ExitError())
	}()
	return client, nil
}

// Launch makes a group for start to fill, and closes it if start fails.
func Launch(start func(*Group) (*Browser, error)) (*Browser, error) {
	group, err := NewGroup()
	if err != nil {
		return nil, err
	}
	browser, err := start(group)
	if err != nil {
		_ = group.Close()
		return nil, err
	}
	browser.Processes = group
	return browser, nil
}

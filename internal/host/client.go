package host

import (
	"bufio"
	"context"
	"net"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/jr-runner/jr/internal/result"
)

// Client is a connection to a host. It makes one call at a time.
type Client struct {
	conn  net.Conn
	lines *bufio.Scanner
}

// Dial connects to the host. It never starts one (D5).
func (p SocketPaths) Dial(ctx context.Context) (*Client, error) {
	absent := failf(CodeUnavailable, startHint, "no host named %q is running", p.Name)
	if _, err := os.Lstat(p.Dir); err != nil {
		return nil, absent
	}
	if err := p.secure(); err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", p.Socket())
	if err != nil {
		return nil, absent
	}
	return &Client{conn: conn, lines: Lines(conn, MaxResponse)}, nil
}

// Call is [Client.Call] on a connection of its own.
func (p SocketPaths) Call(ctx context.Context, r Request, result any) error {
	client, err := p.Dial(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.Call(ctx, r, result)
}

// Call sends a request and decodes its result into answer, which may be nil. A refusal is an [*Error].
// The end of ctx closes the connection, which ends the step.
func (c *Client) Call(ctx context.Context, r Request, answer any) error {
	r.V = Version
	if !utf8.ValidString(r.URL+" "+r.Selector) || slices.ContainsFunc(r.Args, func(a string) bool { return !utf8.ValidString(a) }) {
		return failf(CodeInvalidRequest, "send it as UTF-8 text", "the command is not valid UTF-8")
	}
	line, err := encode(r)
	if err != nil {
		return err
	}
	if len(line) > MaxRequest {
		return errRequestSize()
	}
	defer context.AfterFunc(ctx, c.Close)()
	// If the host has hung up, the read finds its last answer or says that there are none.
	_, _ = c.conn.Write(append(line, '\n'))
	if err = ReadResponse(c.lines, answer); err != nil && ctx.Err() != nil {
		return errInterrupted()
	}
	return err
}

// Close hangs up.
func (c *Client) Close() { _ = c.conn.Close() }

func errInterrupted() error { return failf(result.CodeInterrupted, "", "the command was interrupted") }

package host

import (
	"bufio"
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/accept"
)

const (
	maxConnections = 256
	// writeTimeout frees the connection of a client that has stopped reading.
	writeTimeout = 10 * time.Second
	// shutdownGrace is how long the answers under way have, once the host has stopped.
	shutdownGrace = time.Second
)

// Serve answers clients until the host is stopped, has been idle too long, or ctx ends. It closes both
// the host and the listener.
func Serve(ctx context.Context, listener net.Listener, h *Host) error {
	var connections sync.WaitGroup
	defer connections.Wait()
	defer h.Close()
	defer context.AfterFunc(ctx, h.Close)()
	// Clients hear of a stop only after this, so the next start finds the socket free.
	h.onClose(func() { _ = listener.Close() })

	slots := make(chan struct{}, maxConnections)
	for {
		conn, err := accept.Next(listener)
		if errors.Is(err, net.ErrClosed) {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case slots <- struct{}{}:
			connections.Go(func() {
				serveConnection(ctx, conn, h)
				<-slots
			})
		default:
			_ = reply(conn, nil, failf(CodeTooLarge, "close some", "the host has %d connections already", maxConnections))
			_ = conn.Close()
		}
	}
}

// serveConnection answers a connection's requests in order.
func serveConnection(parent context.Context, conn net.Conn, h *Host) {
	ctx, hangUp := context.WithCancel(parent)
	defer hangUp()
	defer conn.Close()
	over := make(chan struct{})
	defer close(over)
	go func() {
		select {
		case <-h.Done():
			_ = conn.SetReadDeadline(time.Now())
			_ = conn.SetWriteDeadline(time.Now().Add(shutdownGrace))
		case <-over:
		}
	}()

	lines, requests := Lines(conn, MaxRequest), make(chan []byte)
	go func() {
		defer close(requests)
		for lines.Scan() {
			select {
			case requests <- append([]byte(nil), lines.Bytes()...):
			case <-over:
				return
			}
		}
		// A client that has closed only its writing half, as nc does, still waits for the answer.
		if _, err := conn.Write(nil); err != nil {
			hangUp()
		}
	}()
	for line := range requests {
		var result any
		request, err := ParseRequest(line)
		if err == nil {
			result, err = h.Handle(ctx, request)
		}
		if reply(conn, result, err) != nil {
			return
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		_ = reply(conn, nil, errRequestSize())
	}
}

func reply(conn net.Conn, result any, err error) error {
	_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	// Only an answer under way has a deadline. A later write, which tests for a hang-up, must not find it passed.
	defer func() { _ = conn.SetWriteDeadline(time.Time{}) }()
	return WriteResponse(conn, Respond(result, err))
}

// Handle carries out one request. The error is an [*Error], or one that [AsError] can word.
func (h *Host) Handle(ctx context.Context, r Request) (any, error) {
	switch r.Command {
	case "ping":
		return h.Status(), nil
	case "capabilities":
		return h.Capabilities(), nil
	case "start":
		return h.Start(ctx, r.Digest)
	case "stop":
		h.Close()
		return h.Status(), h.unsaved
	case "blocked":
		return h.Blocked(), nil
	case "visit":
		return h.Visit(ctx, r.URL)
	case "do":
		return h.Do(ctx, r.Args)
	case "screenshot":
		return h.Screenshot(ctx, Shot{Selector: r.Selector, Full: r.Full, Annotate: r.Annotate})
	case "save":
		return h.Save(r.NoReads)
	case "pending":
		return h.Pending(ctx, r.Wait)
	case "approve", "deny":
		return h.Answer(r.ID, r.Command == "approve", r.Always)
	}
	return nil, errUnknownCommand(r.Command)
}

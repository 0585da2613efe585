package bidi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/jr-runner/jr/bidi"
)

// fakeBrowser is the far end of a real WebSocket, worked by the test.
type fakeBrowser struct {
	t    *testing.T
	conn *websocket.Conn
	// ctx turns a hang into a failure.
	ctx context.Context
}

type command struct {
	ID     int
	Params json.RawMessage
}

func connect(t *testing.T) (*bidi.Client, *fakeBrowser) {
	t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	ctx, cancel := context.WithDeadline(t.Context(), deadline)
	t.Cleanup(cancel)
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			accepted <- conn
		}
	}))
	t.Cleanup(server.Close)
	transport, err := bidi.Dial(ctx, strings.Replace(server.URL, "http", "ws", 1))
	if err != nil {
		t.Fatal(err)
	}
	client, conn := bidi.NewClient(transport), <-accepted
	t.Cleanup(func() { client.Close(); conn.Close() })
	if err := conn.NetConn().SetDeadline(deadline); err != nil {
		t.Fatal(err)
	}
	return client, &fakeBrowser{t, conn, ctx}
}

func (b *fakeBrowser) receive(count int) []command {
	b.t.Helper()
	commands := make([]command, count)
	for i := range commands {
		if err := b.conn.ReadJSON(&commands[i]); err != nil {
			b.t.Fatal(err)
		}
	}
	return commands
}

func (b *fakeBrowser) send(format string, args ...any) {
	b.t.Helper()
	if err := b.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		b.t.Fatal(err)
	}
}

// echo answers a command with its own parameters.
func (b *fakeBrowser) echo(c command) {
	b.t.Helper()
	b.send(`{"id":%d,"type":"success","result":%s}`, c.ID, c.Params)
}

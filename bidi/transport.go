package bidi

import (
	"context"
	"fmt"
	"net"
	"sync"

	"github.com/gorilla/websocket"
)

// MaxMessageSize bounds one message from the browser. A full-page screenshot is the largest in real use.
const MaxMessageSize = 128 << 20

// Transport carries whole protocol messages. Send may be called from many
// goroutines, Receive from one; Close makes both fail.
type Transport interface {
	Send(message []byte) error
	Receive() ([]byte, error)
	Close() error
}

// Dial opens a WebSocket transport. It never goes through a proxy.
func Dial(ctx context.Context, url string) (Transport, error) {
	return DialWith(ctx, &net.Dialer{}, url)
}

// DialWith is Dial with a dialer of the caller's.
func DialWith(ctx context.Context, tcp *net.Dialer, url string) (Transport, error) {
	// The write buffer sets the size of a frame, and WebKit hangs up on one of over 128 KiB.
	dialer := websocket.Dialer{NetDialContext: tcp.DialContext, ReadBufferSize: 64 << 10, WriteBufferSize: 64 << 10}
	conn, response, err := dialer.DialContext(ctx, url, nil)
	if response != nil {
		_ = response.Body.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to %s: %w", url, err)
	}
	conn.SetReadLimit(MaxMessageSize)
	return &socket{conn: conn}, nil
}

type socket struct {
	conn    *websocket.Conn
	writing sync.Mutex
}

func (s *socket) Send(message []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.conn.WriteMessage(websocket.TextMessage, message)
}

func (s *socket) Receive() ([]byte, error) {
	_, message, err := s.conn.ReadMessage()
	return message, err
}

func (s *socket) Close() error { return s.conn.Close() }

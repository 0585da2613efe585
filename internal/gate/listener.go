package gate

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

// ownPorts holds the port of every gate and dead end in this process, so that no page reaches one through another (H6).
var ownPorts sync.Map

// A listener listens on loopback and puts what it accepts in a connSet.
type listener struct {
	net.Listener
	conns *connSet
	port  int
}

// listen takes a function that opens the port in a cell, or nil. A cell's port cannot be dialled from a gate.
func listen(conns *connSet, inCell func() (net.Listener, error)) (*listener, error) {
	if inCell != nil {
		opened, err := inCell()
		if err != nil {
			return nil, fmt.Errorf("cannot open a port for the proxy in the browser's cell: %w", err)
		}
		return &listener{Listener: opened, conns: conns}, nil
	}
	tcp, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("cannot open a loopback port for the proxy: %w", err)
	}
	l := &listener{Listener: tcp, conns: conns, port: tcp.Addr().(*net.TCPAddr).Port}
	ownPorts.Store(l.port, l)
	return l, nil
}

func (l *listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return l.conns.add(conn), nil
}

func (l *listener) Close() error {
	defer ownPorts.CompareAndDelete(l.port, l)
	return l.Listener.Close()
}

// A connSet can close connections that net/http has let go of: tunnels and WebSockets.
type connSet struct {
	mu     sync.Mutex
	open   map[net.Conn]bool
	closed bool
}

type trackedConn struct {
	net.Conn
	set *connSet
}

// add returns conn already closed if the set is.
func (s *connSet) add(conn net.Conn) net.Conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		_ = conn.Close()
		return conn
	}
	if s.open == nil {
		s.open = map[net.Conn]bool{}
	}
	s.open[conn] = true
	return &trackedConn{conn, s}
}

func (c *trackedConn) Close() error {
	c.set.mu.Lock()
	delete(c.set.open, c.Conn)
	c.set.mu.Unlock()
	return c.Conn.Close()
}

func (s *connSet) closeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for conn := range s.open {
		_ = conn.Close()
	}
	s.open, s.closed = nil, true
}

// A Refuser is a proxy that refuses everything.
type Refuser struct {
	listener *listener
	serving  sync.WaitGroup
}

// DeadEnd starts the browser-wide proxy, which takes the browser's own background traffic nowhere. It answers rather
// than hangs up, since a browser may try to go round a proxy that seems broken.
func DeadEnd() (*Refuser, error) {
	l, err := listen(&connSet{}, nil)
	if err != nil {
		return nil, err
	}
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Connection", "close")
			w.WriteHeader(http.StatusForbidden)
		}),
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          quiet,
	}
	d := &Refuser{listener: l}
	d.serving.Go(func() { _ = server.Serve(l) })
	return d, nil
}

// Addr returns the proxy's address, as 127.0.0.1:PORT.
func (d *Refuser) Addr() string { return d.listener.Addr().String() }

// Close ends the listener and its connections.
func (d *Refuser) Close() {
	_ = d.listener.Close()
	d.listener.conns.closeAll()
	d.serving.Wait()
}

// Package witness has the loopback servers of the conformance suites, which record all that reaches them.
package witness

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/accept"
)

// A Record is text that several goroutines write.
type Record struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (r *Record) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.Write(p)
}

func (r *Record) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.String()
}

// A Server owns one loopback port. It records each TCP connection, UDP datagram and request, and speaks HTTP with or without TLS.
type Server struct {
	Record
	Port    int
	closers []io.Closer
}

// Start starts a server, which records each request before it is answered.
func Start(id *Identity, answer http.HandlerFunc) (*Server, error) {
	tcp, udp, err := listenOnBoth()
	if err != nil {
		return nil, err
	}
	w := &Server{Port: tcp.Addr().(*net.TCPAddr).Port}
	server := &http.Server{Handler: w.recording(answer), ErrorLog: log.New(io.Discard, "", 0), ReadHeaderTimeout: time.Minute}
	w.closers = []io.Closer{tcp, udp, server}
	go w.accept(tcp, server, id.config)
	// On a machine without IPv6, the cases that need it are not exercised.
	if tcp6, err := net.ListenTCP("tcp6", &net.TCPAddr{IP: net.IPv6loopback, Port: w.Port}); err == nil {
		w.closers = append(w.closers, tcp6)
		go w.accept(tcp6, server, id.config)
	}
	go func() {
		for buffer := make([]byte, 2048); ; {
			n, _, err := udp.ReadFrom(buffer)
			if err != nil {
				return
			}
			fmt.Fprintf(w, "UDP datagram of %d bytes\n", n)
		}
	}()
	return w, nil
}

// listenOnBoth finds a port that is free for TCP and for UDP.
func listenOnBoth() (tcp *net.TCPListener, udp *net.UDPConn, err error) {
	loopback := net.IPv4(127, 0, 0, 1)
	for range 20 {
		if tcp, err = net.ListenTCP("tcp4", &net.TCPAddr{IP: loopback}); err != nil {
			break
		}
		if udp, err = net.ListenUDP("udp4", &net.UDPAddr{IP: loopback, Port: tcp.Addr().(*net.TCPAddr).Port}); err == nil {
			break
		}
		_ = tcp.Close()
	}
	return tcp, udp, err
}

func (w *Server) accept(listener net.Listener, server *http.Server, config *tls.Config) {
	for {
		conn, err := accept.Next(listener)
		if err != nil {
			return
		}
		fmt.Fprintln(w, "TCP connection")
		go func() {
			peeked := &peekedConn{conn, bufio.NewReader(conn)}
			conn := net.Conn(peeked)
			const tlsHandshake = 0x16
			if first, err := peeked.reader.Peek(1); err == nil && first[0] == tlsHandshake {
				conn = tls.Server(conn, config)
			}
			_ = server.Serve(&oneConn{Listener: listener, conn: conn})
		}()
	}
}

// Close ends the server and its connections.
func (w *Server) Close() {
	for _, closer := range w.closers {
		_ = closer.Close()
	}
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c *peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// oneConn hands a server one connection that has already been accepted.
type oneConn struct {
	net.Listener
	conn net.Conn
}

func (l *oneConn) Accept() (net.Conn, error) {
	conn := l.conn
	if l.conn = nil; conn == nil {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func (*oneConn) Close() error { return nil }

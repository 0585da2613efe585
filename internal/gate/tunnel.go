package gate

import (
	"bufio"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
)

// tlsHandshake is the first byte that a TLS client sends.
const tlsHandshake = 0x16

// A tunnel is a browser's connection after CONNECT. It leads back into the gate's own server and nowhere else.
type tunnel struct {
	net.Conn
	reader *bufio.Reader // holds what was peeked
	to     origin
}

type tunnelKey struct{}

func (t *tunnel) Read(p []byte) (int, error) { return t.reader.Read(p) }

// openTunnel accepts any CONNECT. A preconnect then costs no packet, and a refusal can name a whole URL.
func (g *Gate) openTunnel(w http.ResponseWriter, r *http.Request) {
	if _, err := parseOrigin("http", r.Host); err != nil {
		g.turnAway(w, r, nil, http.StatusBadRequest, err)
		return
	}
	if g.config.Connect != nil {
		g.config.Connect(r.Context(), r.Host)
	}
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	inner, err := g.startTunnel(&tunnel{Conn: conn, reader: buffered.Reader}, r.Host)
	if err != nil {
		_ = conn.Close()
		return
	}
	select {
	case g.tunnels.conns <- inner:
	case <-g.tunnels.done:
	}
}

func (g *Gate) startTunnel(t *tunnel, authority string) (net.Conn, error) {
	if _, err := io.WriteString(t, "HTTP/1.1 200 Connection established\r\n\r\n"); err != nil {
		return nil, err
	}
	first, err := t.reader.Peek(1)
	if err != nil {
		return nil, err
	}
	if first[0] != tlsHandshake {
		t.to, err = parseOrigin("http", authority)
		return t, err
	}
	t.to, err = parseOrigin("https", authority)
	return tls.Server(t, g.authority.config), err
}

// withConn gives a request's context what is known of its connection.
func withConn(ctx context.Context, conn net.Conn) context.Context {
	filter := conn.(*headFilter)
	ctx, conn = context.WithValue(ctx, spellingKey{}, &filter.spelling), filter.Conn
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	if t, ok := conn.(*tunnel); ok {
		return context.WithValue(ctx, tunnelKey{}, t)
	}
	return ctx
}

// A tunnelListener hands tunnels to the server as if they had just connected.
type tunnelListener struct {
	net.Listener
	conns chan net.Conn
	done  <-chan struct{}
}

func (l *tunnelListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.done:
		return nil, net.ErrClosed
	}
}

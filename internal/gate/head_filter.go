package gate

import (
	"bufio"
	"bytes"
	"net"
)

// A filterListener puts a headFilter on each connection.
type filterListener struct{ net.Listener }

func (l filterListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	f := &headFilter{Conn: conn, in: bufio.NewReader(conn)}
	f.advance = (&http1Heads{filter: f}).readLine
	return f, nil
}

// A headFilter is a browser's connection, in which each [head] that net/http would turn away is replaced by its stand-in.
type headFilter struct {
	net.Conn
	in *bufio.Reader
	// Read gives out first, and then so many untouched bytes of in.
	out       bytes.Buffer
	untouched int64
	// advance reads on when there is nothing to give.
	advance  func() error
	spelling spelling
}

func (f *headFilter) Read(p []byte) (int, error) {
	for f.out.Len() == 0 && f.untouched == 0 {
		if err := f.advance(); err != nil {
			return 0, err
		}
	}
	if f.out.Len() > 0 {
		return f.out.Read(p)
	}
	n, err := f.in.Read(p[:min(int64(len(p)), f.untouched)])
	f.untouched -= int64(n)
	return n, err
}

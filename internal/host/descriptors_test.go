package host

import (
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"
)

// starvedListener makes its first Accept with no descriptor to spare.
type starvedListener struct {
	net.Listener
	first chan error
	fed   bool
}

func (l *starvedListener) Accept() (net.Conn, error) {
	if l.fed {
		return l.Listener.Accept()
	}
	l.fed = true
	var limit syscall.Rlimit
	err := errors.Join(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit), syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max}))
	conn, starved := l.Listener.Accept()
	if err = errors.Join(err, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)); err == nil && !errors.Is(starved, syscall.EMFILE) {
		err = errors.Join(errors.New("the descriptors did not run out"), starved)
	}
	l.first <- err
	return conn, starved
}

func TestAHostOutlastsAShortageOfDescriptors(t *testing.T) {
	paths, h := newPaths(t), mustNew(t, allowing())
	socket, err := paths.Listen(t.Context())
	wantCode(t, err, "")
	conn := rawConnection(t, paths)
	listener, ended := &starvedListener{Listener: socket, first: make(chan error, 1)}, make(chan error, 1)
	go func() { ended <- Serve(t.Context(), listener, h) }()
	wantCode(t, <-listener.first, "")

	_, err = fmt.Fprintln(conn, `{"v":1,"command":"ping"}`)
	var status Status
	if err = errors.Join(err, ReadResponse(Lines(conn, MaxResponse), &status)); err != nil || !status.Running {
		t.Errorf("the client that waited got %+v and %v", status, err)
	}
	h.Close()
	wantCode(t, <-ended, "")
}

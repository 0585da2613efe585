package accept_test

import (
	"errors"
	"net"
	"os"
	"syscall"
	"testing"

	"github.com/jr-runner/jr/internal/accept"
)

// failingListener gives its errors in turn.
type failingListener struct {
	net.Listener
	errors []error
}

func (l *failingListener) Accept() (net.Conn, error) {
	err := l.errors[0]
	l.errors = l.errors[1:]
	return nil, &net.OpError{Op: "accept", Err: os.NewSyscallError("accept4", err)}
}

func TestOnlyAShortageIsWaitedOut(t *testing.T) {
	for _, last := range []error{net.ErrClosed, syscall.EINVAL} {
		listener := &failingListener{errors: []error{syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.ENOMEM, last}}
		if _, err := accept.Next(listener); !errors.Is(err, last) {
			t.Errorf("got %v, want %v", err, last)
		}
	}
}

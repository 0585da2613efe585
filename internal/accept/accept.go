// Package accept keeps a server listening through a shortage of descriptors or memory.
package accept

import (
	"errors"
	"net"
	"slices"
	"syscall"
	"time"
)

// The system gives no notice that a descriptor has been freed, so Next polls.
const (
	firstDelay = 5 * time.Millisecond
	maxDelay   = 200 * time.Millisecond
)

// temporary are the errors that say nothing about the listener itself.
var temporary = []error{syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.ENOMEM}

// Next is listener.Accept, but waits a shortage out. Clients queue in the listener's backlog meanwhile.
func Next(listener net.Listener) (net.Conn, error) {
	for delay := firstDelay; ; delay = min(2*delay, maxDelay) {
		conn, err := listener.Accept()
		if !slices.ContainsFunc(temporary, func(known error) bool { return errors.Is(err, known) }) {
			return conn, err
		}
		time.Sleep(delay)
	}
}

package host

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/jr-runner/jr/engines"
)

const (
	maxName = 32
	// maxSocketPath is macOS's limit. Linux allows four bytes more.
	maxSocketPath = 103
	// stopTimeout is how long a new host waits for one that is stopping.
	stopTimeout = 10 * time.Second
	// flock(2) cannot be interrupted, so a lock is tried again and again.
	lockRetry = 10 * time.Millisecond
)

// SocketPaths says where one host's socket, locks and log are.
type SocketPaths struct{ Dir, Name string }

// Locate returns the paths of this user's host of that name.
func Locate(name string) (SocketPaths, error) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if name == "" || len(name) > maxName || strings.Trim(name, letters) != "" {
		return SocketPaths{}, failf(CodeInvalidRequest, "choose one such as shop-2", "a host's name is 1 to %d letters, digits, - and _, and %.40q is not", maxName, name)
	}
	p := SocketPaths{Dir: filepath.Join(os.TempDir(), "jr-hosts-"+strconv.Itoa(os.Getuid())), Name: name}
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(runtime) {
		p.Dir = filepath.Join(runtime, "jr")
	}
	if len(p.Socket()) > maxSocketPath {
		return SocketPaths{}, failf(CodeInvalidRequest, "set XDG_RUNTIME_DIR to a shorter path", "the socket's path %s is longer than %d bytes", p.Socket(), maxSocketPath)
	}
	return p, nil
}

// Socket is the socket's path.
func (p SocketPaths) Socket() string { return p.file(".sock") }

// Log is the file that gets a background host's standard error.
func (p SocketPaths) Log() string { return p.file(".log") }

func (p SocketPaths) file(extension string) string { return filepath.Join(p.Dir, p.Name+extension) }

// secure makes the folder, or checks that no other user can have put a socket in it (D6).
func (p SocketPaths) secure() error {
	if err := engines.PrivateFolder(p.Dir); err != nil {
		return failf(CodeUnsafeSocket, "", "%v", err)
	}
	return nil
}

// lock leaves its file behind: two processes could otherwise lock two files of one name.
func (p SocketPaths) lock(ctx context.Context, extension string) (unlock func(), err error) {
	if err := p.secure(); err != nil {
		return nil, err
	}
	lock := flock.New(p.file(extension), flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// LockStart waits until no other process is starting this host, and keeps the others waiting until done is called.
func (p SocketPaths) LockStart(ctx context.Context) (done func(), err error) {
	return p.lock(ctx, ".start")
}

// Listener is a host's socket. While it is open, no other host can take its name.
type Listener struct {
	net.Listener
	unlock func()
}

// Listen takes the name, replacing the socket of a host that was killed.
func (p SocketPaths) Listen(parent context.Context) (*Listener, error) {
	ctx, cancel := context.WithTimeout(parent, stopTimeout)
	defer cancel()
	unlock, err := p.lock(ctx, ".lock")
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, failf(CodeHostConflict, "end that process, or choose another --name", "another process holds %s", p.file(".lock"))
	}
	if err != nil {
		return nil, err
	}
	if err := os.Remove(p.Socket()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		unlock()
		return nil, err
	}
	socket, err := new(net.ListenConfig).Listen(ctx, "unix", p.Socket())
	if err != nil {
		unlock()
		return nil, err
	}
	listener := &Listener{Listener: socket, unlock: unlock}
	if err := os.Chmod(p.Socket(), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// Close removes the socket and frees the name.
func (l *Listener) Close() error {
	defer l.unlock()
	return l.Listener.Close()
}

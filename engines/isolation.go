package engines

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/jr-runner/jr/internal/cell"
)

// Isolate moves an empty group into a cell that can run the programs, if the options ask for one. Only processes that
// [Group.Start] starts are inside. The group's folder cannot be moved afterwards.
func (g *Group) Isolate(ctx context.Context, options Options, programs ...string) error {
	if !options.Isolate {
		return nil
	}
	inbox, release, err := claimFolder()
	if err != nil {
		return err
	}
	g.OnClose(release)
	started, err := cell.Start(ctx, cell.Config{
		Dir: g.Dir, Inbox: inbox, Headed: options.Headed, Private: strings.Split(options.Private, "\x00"),
		Programs: slices.DeleteFunc(slices.Clone(programs), func(path string) bool { return path == "" }),
	})
	if err == nil {
		g.cell, g.inbox = started, inbox
	}
	return err
}

// Isolated reports whether the group is in a cell.
func (g *Group) Isolated() bool { return g.cell != nil }

// Dialer reaches the group's own ports and abstract sockets.
func (g *Group) Dialer() *net.Dialer {
	if g.cell == nil {
		return &net.Dialer{}
	}
	return &net.Dialer{Control: g.cell.Control}
}

// Listen opens a loopback port for the group. If that is in a cell, nothing outside can reach the port.
func (g *Group) Listen() (net.Listener, error) {
	config := net.ListenConfig{Control: g.Dialer().Control}
	return config.Listen(context.Background(), "tcp4", "127.0.0.1:0")
}

// Socket returns an IPv4 stream socket of the group's network, which the caller closes.
func (g *Group) Socket() (int, error) {
	if g.cell != nil {
		return g.cell.Socket(syscall.AF_INET)
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(socket)
	}
	return socket, err
}

// HandIn returns a path by which the group can read a file, with its name and time, until [Group.TakeBack].
func (g *Group) HandIn(path string) (string, error) {
	if g.cell == nil {
		return path, nil
	}
	original, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(g.inbox, "")
	if err != nil {
		return "", err
	}
	copied, err := os.Create(filepath.Join(dir, filepath.Base(path)))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(copied, original)
	return copied.Name(), errors.Join(err, copied.Close(), os.Chtimes(copied.Name(), info.ModTime(), info.ModTime()))
}

// TakeBack removes the files that were handed in.
func (g *Group) TakeBack() {
	entries, _ := os.ReadDir(g.inbox)
	for _, entry := range entries {
		_ = os.RemoveAll(filepath.Join(g.inbox, entry.Name()))
	}
}

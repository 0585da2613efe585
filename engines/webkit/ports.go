package webkit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/jr-runner/jr/engines"
)

// reservePort finds a port for a program that cannot pick its own. The socket
// stays bound without listening, so the kernel gives the port to no one else,
// while the program may still listen on it.
func reservePort(group *engines.Group) (int, error) {
	socket, err := group.Socket()
	if err != nil {
		return 0, err
	}
	group.OnClose(func() error { return syscall.Close(socket) })
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		return 0, err
	}
	if err := syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1); err != nil {
		return 0, err
	}
	name, err := syscall.Getsockname(socket)
	address, ok := name.(*syscall.SockaddrInet4)
	if !ok {
		return 0, fmt.Errorf("reserving a port: %w", err)
	}
	return address.Port, group.MarkControlPort(address.Port)
}

// otherListeningPort returns the port, other than known, on which a process listens.
// MiniBrowser picks its automation port itself and tells no one.
func otherListeningPort(pid, known int) (int, error) {
	owned := socketsOf(pid)
	table, err := os.ReadFile(fmt.Sprintf("/proc/%d/net/tcp", pid))
	if err != nil {
		return 0, err
	}
	const address, state, inode, listening = 1, 3, 9, "0A"
	for line := range strings.Lines(string(table)) {
		row := strings.Fields(line)
		if len(row) <= inode || row[state] != listening || owned[row[inode]] == 0 {
			continue
		}
		_, hex, _ := strings.Cut(row[address], ":")
		if port, err := strconv.ParseUint(hex, 16, 16); err == nil && int(port) != known {
			return int(port), nil
		}
	}
	return 0, errors.New("MiniBrowser has no automation port")
}

// socketsOf gives the descriptor of each socket that a process has open, by inode.
func socketsOf(pid int) map[string]int {
	sockets := map[string]int{}
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, path := range paths {
		target, _ := os.Readlink(path)
		if inode, ok := strings.CutPrefix(target, "socket:["); ok {
			sockets[strings.TrimSuffix(inode, "]")], _ = strconv.Atoi(filepath.Base(path))
		}
	}
	return sockets
}

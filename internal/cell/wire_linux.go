package cell

import (
	"encoding/json"
	"io"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

const (
	maxMessage     = 64 << 10
	maxDescriptors = 16
)

// A request is one of three, and gets one reply.
type request struct {
	// Socket is the family of a stream socket to make. The reply carries it.
	Socket int `json:",omitempty"`
	// Start carries a pipe for the exit status, and then the command's files. The reply carries a pidfd.
	Start *Command `json:",omitempty"`
	// Kill is a process group.
	Kill int `json:",omitempty"`
}

type reply struct {
	// PID is as the cell knows it.
	PID   int    `json:",omitempty"`
	Error string `json:",omitempty"`
}

func send(conn *net.UnixConn, message any, descriptors ...int) error {
	encoded, err := json.Marshal(message)
	if err != nil {
		return err
	}
	var rights []byte
	if len(descriptors) > 0 {
		rights = unix.UnixRights(descriptors...)
	}
	_, _, err = conn.WriteMsgUnix(encoded, rights, nil)
	return err
}

// receive returns descriptors that are the caller's to close.
func receive(conn *net.UnixConn, message any) (descriptors []int, err error) {
	data, control := make([]byte, maxMessage), make([]byte, unix.CmsgSpace(4*maxDescriptors))
	size, controlSize, _, _, err := conn.ReadMsgUnix(data, control)
	if err != nil {
		return nil, err
	}
	parts, _ := unix.ParseSocketControlMessage(control[:controlSize])
	for _, part := range parts {
		rights, _ := unix.ParseUnixRights(&part)
		descriptors = append(descriptors, rights...)
	}
	if err = io.EOF; size > 0 {
		err = json.Unmarshal(data[:size], message)
	}
	if err != nil {
		closeAll(descriptors)
		return nil, err
	}
	return descriptors, nil
}

func closeAll(descriptors []int) {
	for _, descriptor := range descriptors {
		_ = unix.Close(descriptor)
	}
}

// connOf takes over one end of a socket pair.
func connOf(descriptor int) (*net.UnixConn, error) {
	file := os.NewFile(uintptr(descriptor), "cell")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	return conn.(*net.UnixConn), nil
}

//go:build !linux

package cell

import (
	"context"
	"errors"
	"syscall"
)

// A Cell exists only on Linux.
type Cell struct{}

// A Process is one that runs in a cell.
type Process struct{ PID int }

// Start fails.
func Start(context.Context, Config) (*Cell, error) {
	return nil, &UnavailableError{Reason: "the cell needs Linux", Remedy: "run jr in a Linux virtual machine"}
}

// Control fails.
func (*Cell) Control(string, string, syscall.RawConn) error { return errors.ErrUnsupported }

// Socket fails.
func (*Cell) Socket(int) (int, error) { return -1, errors.ErrUnsupported }

// Run fails.
func (*Cell) Run(Command) (*Process, error) { return nil, errors.ErrUnsupported }

// Close does nothing.
func (*Cell) Close() {}

// Wait does nothing.
func (*Process) Wait() string { return "" }

// Kill does nothing.
func (*Process) Kill() {}

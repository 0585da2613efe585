// Package cell runs programs inside bubblewrap, where they have no network, none of the user's files and no other process
// in sight.
//
// The cell's first process is this same program. It starts the others, and makes sockets in the cell's network and hands
// them out. So jr listens and dials in there directly, and nothing is relayed.
package cell

import "os"

// Executable is where this program is inside a cell.
const Executable = "/run/jr"

// Config says what a cell holds. Paths are absolute, and the same inside as outside.
type Config struct {
	// Dir is the one folder that the cell can write to, and Inbox one that it can only read.
	Dir, Inbox string
	// Programs are those that will be started. Each one's installation is readable.
	Programs []string
	// Private are files and folders that stay out, even if they lie in a system folder.
	Private []string
	// Headed lets the cell reach the user's display.
	Headed bool
}

// A Command is a program to start in a process group of its own.
type Command struct {
	Path, Dir string
	Args, Env []string
	// Files become its descriptors from 1 on. Its standard input is empty.
	Files []*os.File `json:"-"`
}

// UnavailableError says why this system can make no cell, and what would change that.
type UnavailableError struct{ Reason, Remedy string }

func (e *UnavailableError) Error() string { return e.Reason + "; " + e.Remedy }

// Package debuglog writes the file that JR_DEBUG names: the protocol's messages, the steps and the policy's decisions,
// in a form that can go into a bug report.
package debuglog

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const maxBytes = 256 << 20

// FromEnvironment opens the file once, for as long as the process lives. It returns nil if there is none.
var FromEnvironment = sync.OnceValues(func() (io.Writer, error) {
	path := os.Getenv("JR_DEBUG")
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("JR_DEBUG names the file for a log: %w", err)
	}
	return file, nil
})

// A Log is safe for concurrent use. A nil *Log writes nothing.
type Log struct {
	mu   sync.Mutex
	out  io.Writer
	room int
}

// New returns nil if out is nil.
func New(out io.Writer) *Log {
	if out == nil {
		return nil
	}
	return &Log{out: out, room: maxBytes}
}

type line struct {
	Time    string `json:"time"`
	Browser string `json:"browser"`
	Kind    string `json:"kind"`
	Page    any    `json:"page,omitempty"`
}

// Write adds a line with a value that has been redacted. A log that cannot be written does not stop a run.
func (l *Log) Write(browser, kind string, value any) {
	if l == nil {
		return
	}
	entry := line{time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), browser, kind, value}
	encoded, _ := json.Marshal(entry)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.room <= 0 {
		return
	}
	if l.room -= len(encoded); l.room <= 0 {
		encoded, _ = json.Marshal(line{Time: entry.Time, Kind: "full"})
	}
	_, _ = l.out.Write(append(encoded, '\n'))
}

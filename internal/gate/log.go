package gate

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"
)

// The log's limits. What is oldest goes first.
const (
	maxEntries      = 10_000
	maxBodyBytes    = 1 << 20
	maxAllBodyBytes = 16 << 20 // of requests, and as much again of responses
	maxAllHeadBytes = 32 << 20 // URLs and headers
)

// An Entry is one request in the log. Each hop of a redirect has its own. Its text is not redacted, and its headers
// are shared and not to be changed.
type Entry struct {
	Sequence   int // from 1
	Method     string
	URL        string // as the user sees it
	Type       string
	Navigation bool
	Frame      bool

	RequestHeader http.Header // as sent on, or as the browser sent it if it went no further
	RequestSize   int64       // of the body
	RequestBody   string      // set when finished; shorter than RequestSize if it was cut or dropped

	Status         int // the server's; 0 if it gave none
	StatusText     string
	Protocol       string
	ResponseHeader http.Header // as the server sent it
	ResponseSize   int64       // of the body as transferred; set when finished
	// ContentSize is that of the decoded body, or -1 if it was compressed and not measured. See [Gate.MeasureContent].
	ContentSize int64

	Started time.Time
	// Held, Waited and Duration run from Started until the request was sent on, answered and finished.
	Held, Waited, Duration time.Duration

	Error    string // why there is no response or no whole one, a refusal included
	Refused  bool
	Rule     string // behind a refusal, unless Pause made it
	Canceled bool   // the browser gave up, as it does when it leaves a page
	Mocked   bool   // a route answered or aborted it
	Stayed   bool   // a tab or frame was left with the document that it had
	Finished bool

	endless      bool   // the response is an event stream
	responseBody string // its start, as transferred
}

// A Log holds the latest requests through a gate. It is safe for concurrent use.
type Log struct {
	mu      sync.Mutex
	entries []Entry
	pending map[int]bool // the sequence numbers of the requests in flight, which outlast their entries
	changed chan struct{}

	bodyBytes, responseBytes, headBytes int
	droppedEntries, droppedBodies       int
	// firstResponse is an index before which no entry has a response's body.
	firstResponse int
}

// Entries returns a snapshot of the log, oldest first.
func (l *Log) Entries() []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.entries)
}

// InFlight counts the unfinished requests, but for WebSockets and event streams, which need never finish.
func (l *Log) InFlight() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.pending)
}

// Dropped counts the entries that made room for newer ones, and the bodies that were cut or made room.
func (l *Log) Dropped() (entries, bodies int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.droppedEntries, l.droppedBodies
}

// Changed returns a channel that is closed at the next change. Take it before reading the log, so as to miss none.
func (l *Log) Changed() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.changed == nil {
		l.changed = make(chan struct{})
	}
	return l.changed
}

// LastSequence returns the number of the latest request, or 0.
func (l *Log) LastSequence() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.droppedEntries + len(l.entries)
}

// AwaitIdle waits until no request has been in flight for the given time.
func (l *Log) AwaitIdle(ctx context.Context, length time.Duration) error {
	for {
		changed := l.Changed()
		var idle <-chan time.Time
		if l.InFlight() == 0 {
			idle = time.After(length)
		}
		select {
		case <-idle:
			return nil
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// add returns the entry's sequence number.
func (l *Log) add(e Entry) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, Entry{})
	e.Sequence = l.droppedEntries + len(l.entries)
	l.store(e)
	return e.Sequence
}

func (l *Log) update(e Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.store(e)
}

// updateStream is update for more of an event stream, which is no change: it must not keep the network from being idle.
func (l *Log) updateStream(e Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := e.Sequence - 1 - l.droppedEntries; i >= 0 {
		l.replace(i, e)
		l.trim()
	}
}

func (l *Log) store(e Entry) {
	if l.pending == nil {
		l.pending = map[int]bool{}
	}
	l.pending[e.Sequence] = true
	if e.Finished || e.endless || e.Type == "WebSocket" || e.Type == "EventSource" {
		delete(l.pending, e.Sequence)
	}
	if i := e.Sequence - 1 - l.droppedEntries; i >= 0 {
		l.replace(i, e)
		if e.Finished && len(e.RequestBody) == maxBodyBytes && e.RequestSize > maxBodyBytes {
			l.droppedBodies++
		}
	}
	l.trim()
	if l.changed != nil {
		close(l.changed)
		l.changed = nil
	}
}

func (l *Log) replace(i int, e Entry) {
	l.bodyBytes += len(e.RequestBody) - len(l.entries[i].RequestBody)
	l.responseBytes += len(e.responseBody) - len(l.entries[i].responseBody)
	if e.responseBody != "" {
		l.firstResponse = min(l.firstResponse, i)
	}
	l.headBytes += e.headBytes() - l.entries[i].headBytes()
	l.entries[i] = e
}

func (l *Log) trim() {
	for len(l.entries) > maxEntries || l.headBytes > maxAllHeadBytes {
		l.replace(0, Entry{})
		l.entries = l.entries[1:]
		l.droppedEntries++
		l.firstResponse = max(0, l.firstResponse-1)
	}
	for ; l.responseBytes > maxAllBodyBytes; l.firstResponse++ {
		e := &l.entries[l.firstResponse]
		l.responseBytes -= len(e.responseBody)
		e.responseBody = ""
	}
	for i := 0; l.bodyBytes > maxAllBodyBytes; i++ {
		e := &l.entries[i]
		// A body that was cut has been counted.
		if e.RequestBody != "" && e.RequestSize <= maxBodyBytes {
			l.droppedBodies++
		}
		l.bodyBytes -= len(e.RequestBody)
		e.RequestBody = ""
	}
}

func (e *Entry) headBytes() int {
	size := len(e.URL) + len(e.Error)
	for _, header := range []http.Header{e.RequestHeader, e.ResponseHeader} {
		for name, values := range header {
			for _, value := range values {
				size += len(name) + len(value)
			}
		}
	}
	return size
}

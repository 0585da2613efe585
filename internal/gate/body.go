package gate

import (
	"bytes"
	"io"
	"sync"
)

// A requestBody is a request's body that can be looked at before it is sent, and that keeps its start for the log.
type requestBody struct {
	recorder recorder
	ahead    bytes.Buffer // peeked and not yet read
	err      error        // what ended the peeking
}

// peek returns at least n bytes unless the body ends first, which the error then says: io.EOF for a whole body.
func (b *requestBody) peek(n int) ([]byte, error) {
	if b.err == nil && b.ahead.Len() < n {
		_, b.err = io.CopyN(&b.ahead, &b.recorder, int64(n-b.ahead.Len()))
	}
	return b.ahead.Bytes(), b.err
}

func (b *requestBody) Read(p []byte) (int, error) {
	switch {
	case b.ahead.Len() > 0:
		return b.ahead.Read(p)
	case b.err != nil:
		return 0, b.err
	}
	return b.recorder.Read(p)
}

// A recorder counts what is read and keeps the start of it. The transport may still be reading when the exchange ends.
type recorder struct {
	reading sync.Mutex // a failed exchange drains what the transport may not have let go of
	source  io.Reader

	mu   sync.Mutex
	kept []byte
	size int64
}

func (r *recorder) Read(p []byte) (int, error) {
	r.reading.Lock()
	defer r.reading.Unlock()
	n, err := r.source.Read(p)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.size += int64(n)
	r.kept = append(r.kept, p[:min(n, maxBodyBytes-len(r.kept))]...)
	return n, err
}

func (r *recorder) recorded() (kept string, size int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return string(r.kept), r.size
}

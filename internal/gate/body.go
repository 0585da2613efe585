package gate

import (
	"bytes"
	"context"
	"io"
	"sync"
)

// A requestBody is a request's body that can be looked at before it is sent, and that keeps its start for the log.
type requestBody struct {
	recorder recorder
	ahead    bytes.Buffer // peeked and not yet read
	err      error        // what ended the peeking
	// pending is a read that peekUntil stopped waiting for. What it brings comes after ahead.
	pending chan chunk
}

type chunk struct {
	data []byte
	err  error
}

// peek returns at least n bytes unless the body ends first, which the error then says: io.EOF for a whole body.
func (b *requestBody) peek(n int) ([]byte, error) {
	if b.pending != nil {
		b.take(<-b.pending)
	}
	if b.err == nil && b.ahead.Len() < n {
		_, b.err = io.CopyN(&b.ahead, &b.recorder, int64(n-b.ahead.Len()))
	}
	return b.ahead.Bytes(), b.err
}

// peekUntil is peek for one who cannot wait: it returns what has arrived when ctx ends.
func (b *requestBody) peekUntil(ctx context.Context, n int) []byte {
	for b.err == nil && b.ahead.Len() < n {
		if b.pending == nil {
			b.pending = make(chan chunk, 1)
			go b.readChunk(b.pending)
		}
		select {
		case c := <-b.pending:
			b.take(c)
		case <-ctx.Done():
			return b.ahead.Bytes()
		}
	}
	return b.ahead.Bytes()
}

func (b *requestBody) readChunk(to chan<- chunk) {
	data := make([]byte, bufferSize)
	n, err := b.recorder.Read(data)
	to <- chunk{data[:n], err}
}

func (b *requestBody) take(c chunk) {
	b.ahead.Write(c.data)
	b.err, b.pending = c.err, nil
}

func (b *requestBody) Read(p []byte) (int, error) {
	if b.ahead.Len() == 0 && b.pending != nil {
		b.take(<-b.pending)
	}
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

func (r *recorder) count() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.size
}

package policy

import (
	"errors"
	"io"
	"slices"
)

const (
	// maxGrowth bounds how many bytes one byte of a secret takes when escaped twice, each time as \u0000.
	maxGrowth = 36
	scanChunk = 256 << 10
)

// A Scanner looks for the secrets that may not go to one origin (S7), in every form that [Secrets.Redact] finds.
type Scanner struct {
	secrets  []*secret
	refusals map[*secret]Decision
}

// A LeakError says that a [Scanner] found a secret.
type LeakError struct {
	Decision Decision
}

// Error returns the refusal's message, which names the secret by its reference.
func (e *LeakError) Error() string { return e.Decision.Message }

// Barred returns a scanner for the secrets that belong to other hosts than that of url, or that were given over HTTPS
// when url has no TLS. It is nil if there are none. A secret that has no host yet is not barred from any.
func (s *Secrets) Barred(url string) *Scanner {
	secrets := s.all()
	if len(secrets) == 0 {
		return nil
	}
	host, port := destination(url)
	plain := !usesTLS(url)
	s.mu.RLock()
	defer s.mu.RUnlock()
	scanner := &Scanner{refusals: map[*secret]Decision{}}
	for _, candidate := range secrets {
		// Two variables can hold one value, for one account on two sites.
		welcome := slices.ContainsFunc(secrets, func(twin *secret) bool {
			return twin.value == candidate.value && s.hosts[twin.name].matches(host, port)
		})
		switch {
		case !welcome && s.hosts[candidate.name] != nil:
			scanner.refusals[candidate] = s.astray("S7", candidate.name, "cannot be sent to", host)
		case plain && s.needsTLS(candidate.name):
			scanner.refusals[candidate] = refusePlainText("S7", candidate.name, "cannot be sent to", host)
		default:
			continue
		}
		scanner.secrets = append(scanner.secrets, candidate)
	}
	if len(scanner.secrets) == 0 {
		return nil
	}
	return scanner
}

// Scan returns a [*LeakError] if text holds a secret.
func (s *Scanner) Scan(text string) error {
	if hits := find(text, s.secrets, escapeDepth); len(hits) > 0 {
		return &LeakError{s.refusals[hits[0].secret]}
	}
	return nil
}

// Reader passes on what r yields, and fails with a [*LeakError] before any byte of a secret has passed. To that end it
// reads ahead, by a few hundred KiB for secrets of ordinary length.
func (s *Scanner) Reader(r io.Reader) io.Reader {
	window := 0
	for _, known := range s.secrets {
		for _, n := range known.needles {
			window = max(window, maxGrowth*(len(n.text)+1))
		}
	}
	return &scanReader{scanner: s, source: r, window: window, buffer: make([]byte, 0, window+max(window, scanChunk))}
}

type scanReader struct {
	scanner *Scanner
	source  io.Reader
	window  int // how much is held back, since a secret could start in it
	buffer  []byte
	ready   []byte // the front of buffer, cleared to pass
	err     error
}

func (r *scanReader) Read(p []byte) (int, error) {
	if len(r.ready) == 0 && r.err == nil {
		r.fill()
	}
	if len(r.ready) == 0 {
		return 0, r.err
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

func (r *scanReader) fill() {
	held := r.buffer[max(0, len(r.buffer)-r.window):]
	r.buffer = append(r.buffer[:0], held...)
	// Not io.ReadFull, which reports a short stream and a broken one with the same error.
	for len(r.buffer) < cap(r.buffer) && r.err == nil {
		var n int
		n, r.err = r.source.Read(r.buffer[len(r.buffer):cap(r.buffer)])
		r.buffer = r.buffer[:len(r.buffer)+n]
	}
	switch leak := r.scanner.Scan(string(r.buffer)); {
	case leak != nil:
		r.err = leak
	case r.err == nil:
		r.ready = r.buffer[:len(r.buffer)-r.window]
	case errors.Is(r.err, io.EOF):
		r.ready = r.buffer
	}
}

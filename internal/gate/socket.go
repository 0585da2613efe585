package gate

import (
	"encoding/binary"
	"errors"
	"io"
	"net/http"

	"github.com/jr-runner/jr/policy"
)

// maxMessageBytes bounds a message that has to be held for scanning.
const maxMessageBytes = 16 << 20

// The bits of a frame's first two bytes, from RFC 6455.
const (
	finalBit     = 0x80
	reservedBits = 0x70
	controlBit   = 0x08
	maskedBit    = 0x80
	lengthBits   = 0x7f
)

// guardSocket puts a socketGuard on a connection that has switched protocols.
func (x *exchange) guardSocket(res *http.Response) error {
	server, ok := res.Body.(io.ReadWriteCloser)
	if !ok || !x.request.WebSocket {
		return errors.New("the server switched to a protocol other than WebSocket")
	}
	res.Body = &socketGuard{ReadWriteCloser: server, x: x}
	return nil
}

// A socketGuard holds each message from the page until it has been scanned (S7). While no secret is barred from the
// host, it only keeps track of where frames begin.
type socketGuard struct {
	io.ReadWriteCloser
	x *exchange

	header    []byte // of the current frame; complete when inFrame
	inFrame   bool
	remaining uint64
	inMessage bool // between the fragments of one message
	scanner   *policy.Scanner

	// Control frames can stand between fragments, and overtake them here.
	message, control heldFrames
	out              []byte // cleared to be sent
}

type heldFrames struct {
	wire    []byte // as the browser sent them
	payload []byte // unmasked
	offset  int    // in the current frame's payload
}

func (s *socketGuard) Write(p []byte) (int, error) {
	s.out = s.out[:0]
	var refusal error
	for rest := p; len(rest) > 0 && refusal == nil; {
		rest, refusal = s.consume(rest)
	}
	// The messages before a refused one are still sent.
	if _, err := s.ReadWriteCloser.Write(s.out); err != nil || refusal != nil {
		return 0, errors.Join(refusal, err)
	}
	return len(p), nil
}

// consume takes one byte of a header or a stretch of payload from p, and returns the rest.
func (s *socketGuard) consume(p []byte) ([]byte, error) {
	if s.inFrame {
		n := int(min(s.remaining, uint64(len(p)))) //nolint:gosec // At most len(p).
		s.take(p[:n])
		s.remaining -= uint64(n) //nolint:gosec // Not negative.
		p = p[n:]
	} else {
		s.header, p = append(s.header, p[0]), p[1:]
		if s.remaining, s.inFrame = payloadLength(s.header); !s.inFrame {
			return p, nil
		}
		if err := s.beginFrame(); err != nil {
			return nil, err
		}
	}
	if s.remaining > 0 {
		return p, nil
	}
	return p, s.endFrame()
}

// payloadLength returns false until the header is complete.
func payloadLength(header []byte) (uint64, bool) {
	if len(header) < 2 {
		return 0, false
	}
	length, extended, mask := uint64(header[1]&lengthBits), 0, 0
	switch length {
	case 126:
		extended = 2
	case 127:
		extended = 8
	}
	if header[1]&maskedBit != 0 {
		mask = 4
	}
	if len(header) < 2+extended+mask {
		return 0, false
	}
	if extended > 0 {
		length = binary.BigEndian.Uint64(append(make([]byte, 8-extended), header[2:2+extended]...))
	}
	return length, true
}

func (s *socketGuard) held() *heldFrames {
	if s.header[0]&controlBit != 0 {
		return &s.control
	}
	return &s.message
}

func (s *socketGuard) beginFrame() error {
	if !s.inMessage {
		s.scanner = s.x.gate.config.Secrets.Barred(s.x.request.BrowserURL)
	}
	if s.scanner == nil {
		s.out = append(s.out, s.header...)
		return nil
	}
	held := s.held()
	if s.header[0]&reservedBits != 0 || s.remaining > maxMessageBytes || uint64(len(held.wire))+s.remaining > maxMessageBytes {
		d := s.x.unscannable("a compressed or very large message to " + s.x.request.URL)
		s.x.leak.Store(&d)
		return &RefusedError{d}
	}
	held.wire, held.offset = append(held.wire, s.header...), 0
	return nil
}

func (s *socketGuard) take(payload []byte) {
	if s.scanner == nil {
		s.out = append(s.out, payload...)
		return
	}
	var mask [4]byte
	if s.header[1]&maskedBit != 0 {
		mask = [4]byte(s.header[len(s.header)-4:])
	}
	held := s.held()
	held.wire = append(held.wire, payload...)
	for i, b := range payload {
		held.payload = append(held.payload, b^mask[(held.offset+i)%4])
	}
	held.offset += len(payload)
}

func (s *socketGuard) endFrame() error {
	held, final := s.held(), s.header[0]&finalBit != 0
	s.header, s.inFrame = s.header[:0], false
	if held == &s.message {
		s.inMessage = !final
	}
	if s.scanner == nil || !final {
		return nil
	}
	if err := s.scanner.Scan(string(held.payload)); err != nil {
		s.x.noteLeak(err)
		return err
	}
	s.out = append(s.out, held.wire...)
	*held = heldFrames{}
	return nil
}

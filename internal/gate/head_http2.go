package gate

import (
	"bytes"
	"slices"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

// From RFC 9113: the size of a frame's header, and what every peer takes.
const (
	frameHeaderBytes = 9
	framePayload     = 16 << 10
	headerTableBytes = 4096
)

// http2Heads reads HTTP/2 heads. It encodes each anew, since one that changed would put the two header tables out of step.
type http2Heads struct {
	filter  *headFilter
	framer  *http2.Framer
	decoder *hpack.Decoder
	encoder *hpack.Encoder
	encoded bytes.Buffer
}

func newHTTP2Heads(f *headFilter) *http2Heads {
	r := &http2Heads{filter: f, framer: http2.NewFramer(&f.out, f.in), decoder: hpack.NewDecoder(headerTableBytes, nil)}
	r.encoder = hpack.NewEncoder(&r.encoded)
	return r
}

func (r *http2Heads) readFrame() error {
	start, err := r.filter.in.Peek(frameHeaderBytes)
	if err != nil {
		return err
	}
	header, err := http2.ReadFrameHeader(bytes.NewReader(start))
	if err != nil || header.Type != http2.FrameHeaders {
		r.filter.untouched = frameHeaderBytes + int64(header.Length)
		return err
	}
	frame, err := r.framer.ReadFrame()
	if err != nil {
		return err
	}
	first := frame.(*http2.HeadersFrame)
	stream := http2.HeadersFrameParam{StreamID: first.StreamID, EndStream: first.StreamEnded(), Priority: first.Priority}
	fields, err := r.decode(first)
	if err != nil {
		return err
	}
	return r.write(stream, fields)
}

// A headerFrame is a HEADERS or a CONTINUATION frame.
type headerFrame interface {
	HeaderBlockFragment() []byte
	HeadersEnded() bool
}

// decode reads on to the end of a block, and returns the fields of its head or of the stand-in for that.
func (r *http2Heads) decode(frame headerFrame) ([]hpack.HeaderField, error) {
	var h head
	var scheme string
	r.decoder.SetEmitFunc(func(field hpack.HeaderField) {
		switch field.Name {
		case ":method":
			h.method = field.Value
		case ":scheme":
			scheme = field.Value
		case ":path":
			h.setTarget(field.Value)
		default:
			h.addField(field.Name, field.Value)
		}
	})
	for {
		if _, err := r.decoder.Write(frame.HeaderBlockFragment()); err != nil {
			return nil, err
		}
		if frame.HeadersEnded() {
			break
		}
		next, err := r.framer.ReadFrame()
		if err != nil {
			return nil, err
		}
		// The framer takes nothing else here.
		frame = next.(*http2.ContinuationFrame)
	}
	if isTrailer := h.method == ""; isTrailer {
		return h.fields, r.decoder.Close()
	}
	if h.needsStandIn() {
		h = h.standIn()
	}
	return slices.Concat([]hpack.HeaderField{
		{Name: ":method", Value: h.method}, {Name: ":scheme", Value: scheme}, {Name: ":authority", Value: h.host}, {Name: ":path", Value: h.target},
	}, h.fields), r.decoder.Close()
}

func (r *http2Heads) write(stream http2.HeadersFrameParam, fields []hpack.HeaderField) error {
	for _, field := range fields {
		if err := r.encoder.WriteField(field); err != nil {
			return err
		}
	}
	stream.BlockFragment = r.encoded.Next(framePayload)
	stream.EndHeaders = r.encoded.Len() == 0
	err := r.framer.WriteHeaders(stream)
	for err == nil && r.encoded.Len() > 0 {
		fragment := r.encoded.Next(framePayload)
		err = r.framer.WriteContinuation(stream.StreamID, r.encoded.Len() == 0, fragment)
	}
	return err
}

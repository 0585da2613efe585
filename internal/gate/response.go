package gate

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
)

// maxDecodedBytes bounds what a kept response is unpacked to.
const maxDecodedBytes = 16 << 20

// unkeptTypes would push the bodies that a journey may ask about out of the log.
var unkeptTypes = []string{"Image", "Media", "Font"}

// A responseBody notes in the entry what arrived, and why if not all.
type responseBody struct {
	io.ReadCloser
	x     *exchange
	keep  bool
	kept  strings.Builder
	meter *sizeMeter
	ended bool
}

func (x *exchange) watchBody(res *http.Response) *responseBody {
	b := &responseBody{ReadCloser: res.Body, x: x, keep: !slices.Contains(unkeptTypes, x.entry.Type)}
	if b.keep && res.ContentLength > 0 && x.in.Method != http.MethodHead {
		b.kept.Grow(int(min(res.ContentLength, maxBodyBytes)))
	}
	return b
}

func (b *responseBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.note(p[:n])
	b.ended = err != nil
	if b.ended && !errors.Is(err, io.EOF) {
		b.x.noteFailure(err)
	}
	return n, err
}

func (b *responseBody) note(data []byte) {
	e := &b.x.entry
	if e.ResponseSize == 0 && len(data) > 0 && b.x.gate.measuring.Load() {
		if encoding := contentEncoding(e.ResponseHeader); encoding != "" {
			b.meter = newSizeMeter(encoding)
		}
	}
	e.ResponseSize += int64(len(data))
	if b.meter != nil {
		_, _ = b.meter.Write(data)
	}
	if b.keep && b.kept.Len() < maxBodyBytes {
		b.kept.Write(data[:min(len(data), maxBodyBytes-b.kept.Len())])
		if e.responseBody = b.kept.String(); e.endless {
			// It never finishes, and is asked about as it goes.
			b.x.gate.log.updateStream(*e)
		}
	}
}

func (b *responseBody) Close() error {
	e := &b.x.entry
	// Only a failed write to the browser stops the copying before the end.
	if !b.ended {
		e.Canceled, e.Error = true, reason(context.Canceled, b.x.to.origin)
	}
	switch {
	case b.meter != nil:
		e.ContentSize, b.meter = b.meter.result(), nil
	case e.ResponseSize > 0 && contentEncoding(e.ResponseHeader) != "":
		e.ContentSize = -1
	default:
		e.ContentSize = e.ResponseSize
	}
	return b.ReadCloser.Close()
}

// ResponseText returns as much of the decoded body as was kept, and whether that is all that has arrived.
func (e *Entry) ResponseText() (text string, whole bool) {
	if e.ResponseSize == 0 {
		return "", true
	}
	var decoded strings.Builder
	_, err := decode(&decoded, strings.NewReader(e.responseBody), contentEncoding(e.ResponseHeader), maxDecodedBytes)
	return decoded.String(), err == nil && int64(len(e.responseBody)) == e.ResponseSize
}

// MeasureContent has compressed responses unpacked as they pass, for the sizes in a HAR, or no longer.
func (g *Gate) MeasureContent(on bool) { g.measuring.Store(on) }

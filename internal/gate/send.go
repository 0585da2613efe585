package gate

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"

	"golang.org/x/net/http2"
)

// maxStreamResets is how often net/http may send a request on HTTP/2. Left alone it goes on for a minute.
const maxStreamResets = 3

var errStreamReset = errors.New("the server reset the request's HTTP/2 stream")

// An attempt is what is known of one try at sending a request.
type attempt struct {
	reused, answered, askedForCertificate atomic.Bool
	streams                               atomic.Int32
}

type attemptKey struct{}

// send sends an allowed request, and once more where a browser would: when the server says that it has not looked at
// it, or when a connection that had been idle ends without a byte of an answer.
//
// What cannot be sent twice gets a new connection, which no idle timeout is about to close.
func (x *exchange) send(out *http.Request) (*http.Response, error) {
	p, err := x.gate.upstream.address(out, x.to, x.request.WebSocket)
	if err != nil {
		return nil, err
	}
	body, repeatable, err := x.wholeBody(out)
	if err != nil {
		return nil, err
	}
	p.fresh = !repeatable || x.request.Once
	res, again, err := x.try(out, body, p)
	if again && repeatable {
		p.fresh = true
		res, _, err = x.try(out, body, p)
	}
	return res, err
}

// wholeBody reads a body that is small enough to keep. Any other is streamed, and cannot be repeated.
func (x *exchange) wholeBody(out *http.Request) (body []byte, repeatable bool, err error) {
	if out.Body == nil || out.ContentLength < 0 || out.ContentLength > maxBodyBytes {
		return nil, out.Body == nil, nil
	}
	if body, err = x.request.body.peek(maxBodyBytes + 1); !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	return body, true, nil
}

func (x *exchange) try(out *http.Request, body []byte, p pool) (res *http.Response, again bool, err error) {
	a := &attempt{}
	// The context ends with the exchange's.
	ctx, giveUp := context.WithCancelCause(context.WithValue(out.Context(), attemptKey{}, a))
	out = out.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) {
			a.reused.Store(info.Reused)
			if conn, ok := info.Conn.(*tls.Conn); ok && conn.ConnectionState().NegotiatedProtocol == "h2" {
				if n := a.streams.Add(1); n > maxStreamResets || n > 1 && x.request.Once {
					giveUp(errStreamReset)
				}
			}
		},
		GotFirstResponseByte: func() { a.answered.Store(true) },
	}))
	if !p.fresh && x.keepsAlive() {
		// net/http takes it out for HTTP/2.
		out.Header.Set("Connection", "keep-alive")
	} else if !x.request.WebSocket {
		out.Header.Del("Connection")
	}
	if body != nil {
		out.Body = io.NopCloser(bytes.NewReader(body))
	}
	switch res, err = x.gate.upstream.transport(p).RoundTrip(out); {
	case err == nil:
		return res, false, nil
	case ctx.Err() != nil:
		return nil, false, context.Cause(ctx)
	case a.answered.Load():
		return nil, false, err
	case a.askedForCertificate.Load() && !a.reused.Load() && !isStreamReset(err):
		return nil, false, &certificateError{sent: p.certificate != nil, err: err}
	}
	return nil, wasNotProcessed(err) || a.reused.Load() && !p.fresh && !isStreamReset(err), err
}

// keepsAlive reports whether the browser would have told an HTTP/1 server so, though it is the default.
func (x *exchange) keepsAlive() bool {
	said := cmp.Or(x.in.Header.Get("Connection"), x.in.Header.Get("Proxy-Connection"))
	return !x.request.WebSocket && (x.in.ProtoMajor == 2 || strings.EqualFold(said, "keep-alive"))
}

// wasNotProcessed goes by the text, which is all that net/http keeps of these errors when the request has a body.
func wasNotProcessed(err error) bool {
	return strings.Contains(err.Error(), http2.ErrCodeRefusedStream.String()) || strings.Contains(err.Error(), "graceful shutdown GOAWAY")
}

func isStreamReset(err error) bool { return strings.Contains(err.Error(), "stream error") }

package gate

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/jr-runner/jr/policy"
)

const (
	// holdBytes is how much of a body is scanned before the server hears of the request at all.
	holdBytes = 4 << 20
	// maxUnpackedBytes bounds the work that a small compressed body can cause.
	maxUnpackedBytes = 64 << 20
)

// guardSecrets refuses a request that carries a secret to a host that is not its own, or from HTTPS to HTTP (S7).
func (x *exchange) guardSecrets(out *http.Request) error {
	secrets := x.gate.config.Secrets
	if secrets != nil {
		// Compressed messages could not be scanned, and a socket can outlive the moment that a secret is first used.
		out.Header.Del("Sec-WebSocket-Extensions")
	}
	scanner := secrets.Barred(x.request.BrowserURL)
	if scanner == nil {
		return nil
	}
	head := []string{out.Method, x.request.BrowserURL}
	for name, values := range out.Header {
		head = append(append(head, name), values...)
	}
	if err := scanner.Scan(strings.Join(head, "\n")); err != nil || out.Body == nil {
		return err
	}
	start, err := x.request.body.peek(holdBytes)
	whole := errors.Is(err, io.EOF)
	if err != nil && !whole {
		return err
	}
	if err := scanner.Scan(string(start)); err != nil {
		return err
	}
	if err := x.scanPacked(scanner, start, whole); err != nil {
		return err
	}
	if !whole {
		out.Body = io.NopCloser(&leakWatch{scanner.Reader(x.request.body), x})
	}
	return nil
}

// scanPacked looks inside a compressed body. One that declares an encoding and cannot be read to its end is refused.
func (x *exchange) scanPacked(scanner *policy.Scanner, body []byte, whole bool) error {
	encoding := contentEncoding(x.in.Header)
	declared := encoding != ""
	var unpacked io.Reader
	err := errors.ErrUnsupported
	switch {
	case encoding == "deflate":
		unpacked, err = zlib.NewReader(bytes.NewReader(body))
	case encoding == "gzip" || !declared:
		// Analytics scripts send gzip without saying so, to spare a preflight.
		unpacked, err = gzip.NewReader(bytes.NewReader(body))
	}
	if err == nil {
		_, err = io.CopyN(io.Discard, scanner.Reader(unpacked), maxUnpackedBytes)
	}
	if _, leaked := errors.AsType[*policy.LeakError](err); leaked {
		return err
	}
	if declared && (!whole || !errors.Is(err, io.EOF)) {
		return &RefusedError{x.unscannable("the compressed body sent to " + x.request.URL)}
	}
	return nil
}

func (x *exchange) unscannable(what string) policy.Decision {
	d := x.request.refusal("S7", what+" cannot be checked for secrets that may not go there")
	d.Code = policy.CodeSecret
	return d
}

// A leakWatch keeps the refusal, which the transport would lose if the response had already begun.
type leakWatch struct {
	io.Reader
	x *exchange
}

func (w *leakWatch) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.x.noteLeak(err)
	return n, err
}

func (x *exchange) noteLeak(err error) {
	if leak, ok := errors.AsType[*policy.LeakError](err); ok {
		x.leak.Store(&leak.Decision)
	}
}

package gate

import (
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"sync"
	"time"
)

// flushDelay lets a small response leave in one write. One of unknown length is passed on at once all the same.
const flushDelay = time.Millisecond

var errOffline = errors.New("the browser is set offline")

// relay sends an allowed request on and streams the response back.
func (x *exchange) relay(w http.ResponseWriter) {
	// Without this, a response that starts early makes net/http swallow the rest of the upload.
	_ = http.NewResponseController(w).EnableFullDuplex()
	defer func() { _ = x.in.Body.Close() }()
	proxy := httputil.ReverseProxy{
		Rewrite:        keepForwardingHeaders,
		Transport:      x,
		ModifyResponse: func(res *http.Response) error { return x.respond(w, res) },
		ErrorHandler:   func(w http.ResponseWriter, _ *http.Request, err error) { x.fail(w, err) },
		FlushInterval:  flushDelay,
		BufferPool:     buffers,
		ErrorLog:       quiet,
	}
	proxy.ServeHTTP(w, x.in)
	if w.Header().Get("Connection") == "close" {
		// Closing the body waits for the upload's next piece.
		_ = http.NewResponseController(w).Flush()
	}
}

// keepForwardingHeaders puts back what ReverseProxy drops: here the page itself set them.
func keepForwardingHeaders(r *httputil.ProxyRequest) {
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values, ok := r.In.Header[name]; ok {
			r.Out.Header[name] = values
		}
	}
}

// RoundTrip gets the response to an allowed request from the file origin or the network. It changes out.
func (x *exchange) RoundTrip(out *http.Request) (*http.Response, error) {
	g := x.gate
	if res := g.blankResponse(out); res != nil {
		return res, nil
	}
	if g.isOffline() {
		return nil, errOffline
	}
	if x.local {
		if res, err := x.mock(out.Context()); res != nil || err != nil {
			return res, err
		}
		return g.config.Files.roundTrip(out, x.request)
	}
	g.config.Files.conceal(out.Header)
	g.addHeaders(out.Header, x.to.origin, g.config.Secrets.Barred(x.request.BrowserURL))
	if out.Body != nil {
		out.Body = io.NopCloser(x.request.body)
	}
	if err := x.guardSecrets(out); err != nil {
		return nil, err
	}
	x.entry.RequestHeader = g.config.Files.displayHeader(out.Header)
	if res, err := x.mock(out.Context()); res != nil || err != nil {
		return res, err
	}
	x.entry.Held = time.Since(x.entry.Started)
	spellingOf(x.in.Context()).restoreNames(out.Header)
	res, err := x.send(out)
	if err == nil && res.StatusCode == http.StatusProxyAuthRequired {
		_ = res.Body.Close()
		return nil, errProxyAuth
	}
	return res, err
}

// respond looks at a response before the browser does.
func (x *exchange) respond(w http.ResponseWriter, res *http.Response) error {
	files := x.gate.config.Files
	x.entry.Status, x.entry.Protocol, x.entry.ResponseHeader = res.StatusCode, res.Proto, files.displayHeader(res.Header)
	x.entry.StatusText = statusText(res)
	x.gate.workers.note(x.request, x.to.origin)
	x.gate.strict.note(x.to.origin, res.Header)
	// A link with the download attribute says "navigate" but not "document".
	if x.isDocument() || x.in.Header.Get("Sec-Fetch-Mode") == "navigate" {
		if err := x.judgeDownload(res); err != nil {
			return err
		}
	}
	// It would lead the browser round the gate.
	delete(res.Header, "Alt-Svc")
	withholdPrompts(res)
	if x.request.SubresourceOnly {
		// These are what the gate knows a document by, so a request for one cannot be answered from the cache.
		res.Header.Add("Vary", "Accept, Sec-Fetch-Dest")
	}
	files.admit(x.in.Header, res.Header)
	// A nil value keeps net/http from making one up.
	w.Header()["Date"], w.Header()["Content-Type"] = nil, nil

	if res.StatusCode != http.StatusSwitchingProtocols {
		res.Body = x.watchBody(res)
	} else if err := x.guardSocket(res); err != nil {
		return err
	}
	if x.in.ProtoMajor == 1 {
		spellingOf(x.in.Context()).noteStatus(res)
		if x.request.body.recorder.count() < x.in.ContentLength {
			// net/http may give the connection up for its unread upload, and would not say so.
			w.Header().Set("Connection", "close")
		}
	}
	x.answer()
	return nil
}

const bufferSize = 64 << 10

type bufferPool struct{ pool sync.Pool }

var buffers = &bufferPool{sync.Pool{New: func() any { return new([bufferSize]byte) }}}

func (p *bufferPool) Get() []byte  { return p.pool.Get().(*[bufferSize]byte)[:] }
func (p *bufferPool) Put(b []byte) { p.pool.Put((*[bufferSize]byte)(b)) }

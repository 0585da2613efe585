package gate

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"sync"
	"time"
)

var (
	errOffline   = errors.New("the browser is set offline")
	errProxyAuth = errors.New("a proxy asked for credentials (407); put them in the proxy variable's URL")
)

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
		FlushInterval:  -1,
		BufferPool:     buffers,
		ErrorLog:       quiet,
	}
	proxy.ServeHTTP(w, x.in)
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
	if x.local {
		return g.config.Files.roundTrip(out, x.request)
	}
	if g.isOffline() {
		return nil, errOffline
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
	x.entry.Held = time.Since(x.entry.Started)
	res, err := g.upstream.roundTrip(out, x.to)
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
	// A link with the download attribute says "navigate" but not "document".
	if x.isDocument() || x.in.Header.Get("Sec-Fetch-Mode") == "navigate" {
		if err := x.judgeDownload(res); err != nil {
			return err
		}
	}
	// Alt-Svc would lead the browser round the gate, and a challenge that nobody answers hangs WebKit.
	for _, name := range []string{"Alt-Svc", "Www-Authenticate", "Proxy-Authenticate"} {
		delete(res.Header, name)
	}
	if x.request.SubresourceOnly {
		// These are what the gate knows a document by, so a request for one cannot be answered from the cache.
		res.Header.Add("Vary", "Accept, Sec-Fetch-Dest")
	}
	files.admit(x.in.Header, res.Header)
	// A nil value keeps net/http from making one up.
	w.Header()["Date"], w.Header()["Content-Type"] = nil, nil

	if res.StatusCode != http.StatusSwitchingProtocols {
		res.Body = &responseBody{ReadCloser: res.Body, x: x}
	} else if err := x.guardSocket(res); err != nil {
		return err
	}
	x.answer()
	return nil
}

// A responseBody notes in the entry how much arrived, and why if not all.
type responseBody struct {
	io.ReadCloser
	x     *exchange
	ended bool
}

func (b *responseBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.x.entry.ResponseSize += int64(n)
	b.ended = err != nil
	if b.ended && !errors.Is(err, io.EOF) {
		b.x.noteFailure(err)
	}
	return n, err
}

func (b *responseBody) Close() error {
	// Only a failed write to the browser stops the copying before the end.
	if !b.ended {
		b.x.entry.Canceled, b.x.entry.Error = true, reason(context.Canceled, b.x.to.origin)
	}
	return b.ReadCloser.Close()
}

const bufferSize = 64 << 10

type bufferPool struct{ pool sync.Pool }

var buffers = &bufferPool{sync.Pool{New: func() any { return new([bufferSize]byte) }}}

func (p *bufferPool) Get() []byte  { return p.pool.Get().(*[bufferSize]byte)[:] }
func (p *bufferPool) Put(b []byte) { p.pool.Put((*[bufferSize]byte)(b)) }

package gate

import (
	"context"
	"crypto/tls"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/jr-runner/jr/internal/options"
)

// connectionsPerHost keeps a burst of HTTP/2 requests from the browser from flooding an HTTP/1 server. Browsers stop at six.
const connectionsPerHost = 32

// An upstream is the gate's side of the network.
type upstream struct {
	options  options.Checked
	dialer   *dialer
	proxyFor func(*url.URL) (*url.URL, error)

	mu         sync.Mutex
	transports map[pool]*http.Transport
}

// A pool names the connections that can stand in for each other.
type pool struct {
	// A connection to the operator's proxy is not judged as one to a site is, so the two never share a pool.
	proxied bool
	// tunnelled is for ws: behind an HTTP proxy, which would drop the Upgrade header of a plain request.
	tunnelled bool
	// http1 is for a path with a stray %. A server that rejects one answers 400 over HTTP/1, but only resets the
	// stream over HTTP/2.
	http1 bool
	// fresh connections carry one request each.
	fresh       bool
	certificate *tls.Certificate
}

func newUpstream(ctx context.Context, config Config, conns *connSet) *upstream {
	variables := config.Proxy
	if variables == nil {
		variables = httpproxy.FromEnvironment()
	}
	return &upstream{
		options: config.Options, dialer: newDialer(ctx, config, conns), proxyFor: variables.ProxyFunc(),
		transports: map[pool]*http.Transport{},
	}
}

// address points out at its target, and says which connections may carry it.
func (u *upstream) address(out *http.Request, to target, webSocket bool) (pool, error) {
	out.URL, out.Host = to.url(false), to.authority
	proxy, err := u.proxyFor(out.URL)
	if err != nil {
		return pool{}, err
	}
	path, _, _ := strings.Cut(to.resource, "?")
	p := pool{http1: path != escapeStrayPercents(path), certificate: u.certificateFor(to.origin)}
	// A name that only this machine knows would mean nothing to a proxy, or something else.
	if proxy == nil || u.dialer.knownAddresses(to.host) != nil && !isAddress(to.host) {
		return p, nil
	}
	speaksHTTP := strings.HasPrefix(proxy.Scheme, "http")
	if p.tunnelled = speaksHTTP && webSocket && to.scheme == "http"; !p.tunnelled {
		p.proxied, out.URL = true, to.url(speaksHTTP)
	}
	return p, u.dialer.judgeForProxy(out.Context(), to.origin)
}

// certificateFor prefers a certificate for the very port to one for the whole host.
func (u *upstream) certificateFor(to origin) *tls.Certificate {
	for _, port := range []int{to.port, 0} {
		if found := u.options.Certificates[options.Endpoint{Host: to.name(), Port: port}]; found != nil {
			return found
		}
	}
	return nil
}

func (u *upstream) transport(p pool) *http.Transport {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.transports[p] == nil {
		u.transports[p] = u.newTransport(p)
	}
	return u.transports[p]
}

func (u *upstream) newTransport(p pool) *http.Transport {
	t := &http.Transport{
		DialContext:            u.dialer.dialSite,
		TLSClientConfig:        u.tlsConfig(),
		ForceAttemptHTTP2:      !p.http1,
		DisableCompression:     true,
		DisableKeepAlives:      p.fresh,
		MaxIdleConnsPerHost:    connectionsPerHost,
		MaxConnsPerHost:        connectionsPerHost,
		MaxResponseHeaderBytes: maxHeadBytes,
		IdleConnTimeout:        time.Minute,
		TLSHandshakeTimeout:    connectTimeout,
	}
	t.TLSClientConfig.GetClientCertificate = func(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
		if a, ok := request.Context().Value(attemptKey{}).(*attempt); ok {
			a.askedForCertificate.Store(true)
		}
		if p.certificate == nil {
			return &tls.Certificate{}, nil
		}
		return p.certificate, nil
	}
	switch {
	case p.tunnelled:
		t.DialContext = u.dialTunnel
	case p.proxied:
		t.DialContext, t.DialTLSContext = u.dialer.dialProxy, u.dialSecureProxy
		t.Proxy = func(r *http.Request) (*url.URL, error) { return u.proxyFor(r.URL) }
		t.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, res *http.Response) error {
			return connectError(res)
		}
	}
	return t
}

func (u *upstream) tlsConfig() *tls.Config {
	return &tls.Config{
		RootCAs:            u.options.RootCAs,
		InsecureSkipVerify: u.options.Insecure, //nolint:gosec // The user asked for it with --insecure.
		// That is how some servers ask for a client certificate, once they have seen the path.
		Renegotiation: tls.RenegotiateFreelyAsClient,
	}
}

func (u *upstream) close() {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, t := range u.transports {
		t.CloseIdleConnections()
	}
}

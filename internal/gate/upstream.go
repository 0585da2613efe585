package gate

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// connectionsPerHost keeps a burst of HTTP/2 requests from the browser from flooding an HTTP/1 server. Browsers stop at six.
const connectionsPerHost = 32

// An upstream is the gate's side of the network.
type upstream struct {
	dialer   *dialer
	proxyFor func(*url.URL) (*url.URL, error)
	// http1 is for a path with a stray %. A server that rejects one answers 400 over HTTP/1, but resets the stream over
	// HTTP/2, and net/http then tries again for a minute.
	usual, http1 transports
}

// A connection to the operator's proxy is not judged as one to a site is, so the two never share a pool.
type transports struct{ direct, proxied *http.Transport }

func newUpstream(ctx context.Context, config Config, conns *connSet) *upstream {
	variables := config.Proxy
	if variables == nil {
		variables = httpproxy.FromEnvironment()
	}
	u := &upstream{dialer: newDialer(ctx, config, conns), proxyFor: variables.ProxyFunc()}
	u.usual, u.http1 = u.newTransports(config), u.newTransports(config)
	u.http1.direct.ForceAttemptHTTP2, u.http1.proxied.ForceAttemptHTTP2 = false, false
	return u
}

func (u *upstream) newTransports(config Config) transports {
	t := transports{direct: newTransport(config, u.dialer.dialSite), proxied: newTransport(config, u.dialer.dialProxy)}
	t.proxied.Proxy = func(r *http.Request) (*url.URL, error) { return u.proxyFor(r.URL) }
	t.proxied.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, res *http.Response) error {
		switch res.StatusCode {
		case http.StatusOK:
			return nil
		case http.StatusProxyAuthRequired:
			return errProxyAuth
		}
		return fmt.Errorf("the proxy refused the connection (%d)", res.StatusCode)
	}
	return t
}

func newTransport(config Config, dial func(ctx context.Context, network, address string) (net.Conn, error)) *http.Transport {
	return &http.Transport{
		DialContext: dial,
		TLSClientConfig: &tls.Config{
			RootCAs:            config.Options.RootCAs,
			InsecureSkipVerify: config.Options.Insecure, //nolint:gosec // The user asked for it with --insecure.
		},
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		MaxIdleConnsPerHost:    connectionsPerHost,
		MaxConnsPerHost:        connectionsPerHost,
		MaxResponseHeaderBytes: 1 << 20,
		IdleConnTimeout:        time.Minute,
		TLSHandshakeTimeout:    connectTimeout,
	}
}

func (u *upstream) roundTrip(out *http.Request, to target) (*http.Response, error) {
	out.URL, out.Host = to.url(false), to.authority
	proxy, err := u.proxyFor(out.URL)
	if err != nil {
		return nil, err
	}
	by := u.usual
	if path, _, _ := strings.Cut(to.resource, "?"); path != escapeStrayPercents(path) {
		by = u.http1
	}
	// A name that only this machine knows would mean nothing to a proxy, or something else.
	if proxy == nil || u.dialer.knownAddresses(to.host) != nil && !isAddress(to.host) {
		return by.direct.RoundTrip(out)
	}
	if err := u.dialer.judgeForProxy(out.Context(), to.origin); err != nil {
		return nil, err
	}
	out.URL = to.url(strings.HasPrefix(proxy.Scheme, "http"))
	return by.proxied.RoundTrip(out)
}

func (u *upstream) close() {
	for _, t := range []transports{u.usual, u.http1} {
		t.direct.CloseIdleConnections()
		t.proxied.CloseIdleConnections()
	}
}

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
	// A connection to the operator's proxy is not judged as one to a site is, so the two never share a pool.
	direct, proxied *http.Transport
}

func newUpstream(ctx context.Context, config Config, conns *connSet) *upstream {
	variables := config.Proxy
	if variables == nil {
		variables = httpproxy.FromEnvironment()
	}
	u := &upstream{dialer: newDialer(ctx, config, conns), proxyFor: variables.ProxyFunc()}
	u.direct = newTransport(config, u.dialer.dialSite)
	u.proxied = newTransport(config, u.dialer.dialProxy)
	u.proxied.Proxy = func(r *http.Request) (*url.URL, error) { return u.proxyFor(r.URL) }
	u.proxied.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, res *http.Response) error {
		switch res.StatusCode {
		case http.StatusOK:
			return nil
		case http.StatusProxyAuthRequired:
			return errProxyAuth
		}
		return fmt.Errorf("the proxy refused the connection (%d)", res.StatusCode)
	}
	return u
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
	// A name that only this machine knows would mean nothing to a proxy, or something else.
	if proxy == nil || u.dialer.knownAddresses(to.host) != nil && !isAddress(to.host) {
		return u.direct.RoundTrip(out)
	}
	if err := u.dialer.judgeForProxy(out.Context(), to.origin); err != nil {
		return nil, err
	}
	out.URL = to.url(strings.HasPrefix(proxy.Scheme, "http"))
	return u.proxied.RoundTrip(out)
}

func (u *upstream) close() {
	u.direct.CloseIdleConnections()
	u.proxied.CloseIdleConnections()
}

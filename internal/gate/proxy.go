package gate

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
)

var errProxyAuth = errors.New("a proxy asked for credentials (407); put them in the proxy variable's URL")

// connectError reads the operator's proxy's answer to CONNECT.
func connectError(res *http.Response) error {
	switch res.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusProxyAuthRequired:
		return errProxyAuth
	}
	return fmt.Errorf("the proxy refused the connection (%d)", res.StatusCode)
}

// dialSecureProxy connects to an https proxy. Left to net/http, the proxy would be offered the site's client certificate.
func (u *upstream) dialSecureProxy(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := u.dialer.dialProxy(ctx, network, address)
	if err != nil {
		return nil, err
	}
	config := u.tlsConfig()
	config.ServerName, _, _ = net.SplitHostPort(address)
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	secure := tls.Client(conn, config)
	if err := secure.HandshakeContext(ctx); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return secure, nil
}

// dialTunnel reaches a plain HTTP server through CONNECT, which net/http uses only for https.
func (u *upstream) dialTunnel(ctx context.Context, network, address string) (net.Conn, error) {
	proxy, err := u.proxyFor(&url.URL{Scheme: "http", Host: address})
	if err != nil || proxy == nil {
		return nil, cmp.Or(err, errors.New("there is no proxy for "+address))
	}
	dial, port := u.dialer.dialProxy, "80"
	if proxy.Scheme == "https" {
		dial, port = u.dialSecureProxy, "443"
	}
	conn, err := dial(ctx, network, net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), port)))
	if err != nil {
		return nil, &net.OpError{Op: "proxyconnect", Net: network, Err: err}
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := connect(conn, address, proxy.User); err != nil {
		_ = conn.Close()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return conn, nil
}

func connect(conn net.Conn, address string, user *url.Userinfo) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", basicCredentials(user.Username(), password))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The server says nothing until it is asked, so the buffer takes none of its bytes.
	res, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHeadBytes)), request)
	if err != nil {
		return err
	}
	return connectError(res)
}

package webkit

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/tebeka/selenium"

	"github.com/jr-runner/jr/engines"
)

// The selenium package has one HTTP client for the whole process, and each cell has a network of its own. So each
// port gets a host name that stands for the way to it.

// transports holds an *http.Transport for each such host.
var transports sync.Map

type routingTransport struct{ others http.RoundTripper }

func (r routingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if transport, ok := transports.Load(request.URL.Host); ok {
		return transport.(*http.Transport).RoundTrip(request)
	}
	if strings.HasSuffix(request.URL.Host, hostSuffix) {
		return nil, net.ErrClosed
	}
	return r.others.RoundTrip(request)
}

const hostSuffix = ".webkit.jr.localhost"

var installRouting = sync.OnceFunc(func() {
	client := *selenium.HTTPClient
	client.Transport = routingTransport{cmp.Or(client.Transport, http.DefaultTransport)}
	selenium.HTTPClient = &client
})

// urlOf returns the URL by which selenium.HTTPClient reaches a group's port, for as long as the group lasts.
func urlOf(group *engines.Group, port int) string {
	installRouting()
	host := strings.ToLower(rand.Text()) + hostSuffix
	transport := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return group.Dialer().DialContext(ctx, "tcp4", fmt.Sprint("127.0.0.1:", port))
	}}
	transports.Store(host, transport)
	group.OnClose(func() error {
		transports.Delete(host)
		transport.CloseIdleConnections()
		return nil
	})
	return "http://" + host
}

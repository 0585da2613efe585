package serve

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/options"
)

// probeTimeout allows for a development server that builds the page when it is first asked for.
const probeTimeout = 30 * time.Second

var errNoAnswer = errors.New("nothing answers")

// answers sends one GET to the base URL, with no headers or secrets, and follows no redirect.
// A status of 500 or more is what a proxy gives while the application behind it starts.
func answers(parent context.Context, run *options.Checked) error {
	ctx, cancel := context.WithTimeout(parent, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, run.Base, nil)
	if err != nil {
		return errNoAnswer
	}
	transport := &http.Transport{
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, //nolint:gosec // The gate judges the certificate.
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			host, port, _ := net.SplitHostPort(address)
			if fixed, ok := run.Addresses[host]; ok {
				host = fixed.String()
			} else if strings.HasSuffix(host, ".localhost") {
				host = "localhost"
			}
			return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(host, port))
		},
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return errNoAnswer
	}
	_ = response.Body.Close()
	if response.StatusCode >= http.StatusInternalServerError {
		return fmt.Errorf("it answers with status %d", response.StatusCode)
	}
	return nil
}

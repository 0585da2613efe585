package gate

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/net/http/httpproxy"

	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/policy"
)

func TestMain(m *testing.M) {
	// net/http sleeps half a second before it closes a connection with an unread upload.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*conn).closeWriteAndWait"))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %.200s, want %.200s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func contains(t testing.TB, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to hold %q", got, want)
	}
}

// A list is a slice that several goroutines add to.
type list[T any] struct {
	mu    sync.Mutex
	items []T
}

func (l *list[T]) add(item T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, item)
}

func (l *list[T]) all() []T {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.items)
}

func (l *list[T]) last() (item T) {
	if all := l.all(); len(all) > 0 {
		return all[len(all)-1]
	}
	return item
}

// A witness is a server that records what reaches it.
type witness struct {
	*httptest.Server
	connections atomic.Int64
	requests    list[*http.Request]
}

// newWitness with a nil handler echoes the request's body.
func newWitness(t testing.TB, scheme string, handler http.HandlerFunc) *witness {
	w := &witness{}
	w.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.requests.add(r)
		if handler != nil {
			handler(rw, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		_, _ = rw.Write(body)
	}))
	w.Config.ErrorLog, w.EnableHTTP2 = quiet, true
	w.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			w.connections.Add(1)
		}
	}
	if scheme == "https" {
		w.StartTLS()
	} else {
		w.Start()
	}
	t.Cleanup(w.Close)
	return w
}

// as returns the witness's URL under another host name.
func (w *witness) as(host string) string { return strings.Replace(w.URL, "127.0.0.1", host, 1) }

func (w *witness) port() int { return w.Listener.Addr().(*net.TCPAddr).Port }

// A rig is a gate with a client in the browser's place. Its names resolve to loopback, and it dials nothing else.
type rig struct {
	*Gate
	t        testing.TB
	client   *http.Transport
	lookups  list[string]
	dials    list[netip.AddrPort]
	refusals list[policy.Decision]
}

var anyHost = policy.Config{AllowLines: []string{"*"}}

var insecure = options.Checked{Options: options.Options{Insecure: true}}

func checked(t testing.TB, o options.Options) options.Checked {
	t.Helper()
	c, err := options.Check(o)
	check(t, err)
	return *c
}

func newRig(t testing.TB, rules policy.Config, config Config) *rig {
	t.Helper()
	p, err := policy.New(rules)
	check(t, err)
	r := &rig{t: t}
	if config.Judge == nil {
		config.Judge = func(_ context.Context, req *Request) policy.Decision { return p.Judge(req.Policy()) }
	}
	if config.Proxy == nil {
		config.Proxy = &httpproxy.Config{}
	}
	config.Refused = func(_ *Request, d policy.Decision) { r.refusals.add(d) }
	r.fakeNetwork(&config)
	r.Gate, err = New(config)
	check(t, err)
	r.client = &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: r.Addr()}), TLSClientConfig: trustAll(),
		ForceAttemptHTTP2: true, DisableCompression: true,
	}
	t.Cleanup(r.Close)
	t.Cleanup(r.client.CloseIdleConnections)
	return r
}

func trustAll() *tls.Config {
	return &tls.Config{InsecureSkipVerify: true} //nolint:gosec // As a browser behind the gate is set up.
}

func (r *rig) fakeNetwork(config *Config) {
	lookup, dial := config.Lookup, config.Dial
	config.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
		r.lookups.add(host)
		if lookup != nil {
			return lookup(ctx, host)
		}
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
	}
	config.Dial = func(ctx context.Context, address netip.AddrPort) (net.Conn, error) {
		r.dials.add(address)
		switch {
		case dial != nil:
			return dial(ctx, address)
		case address.Addr().String() != "127.0.0.1":
			return nil, errors.New("tests dial only 127.0.0.1")
		}
		return new(net.Dialer).DialContext(ctx, "tcp", address.String())
	}
}

func (r *rig) newRequest(method, url, body string, header ...string) *http.Request {
	req, err := http.NewRequestWithContext(r.t.Context(), method, url, strings.NewReader(body))
	check(r.t, err)
	req.Header.Set("User-Agent", "")
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	return req
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (r reply) failed() bool { return r.status == 0 || len(r.header["Location"]) == 2 }

// isNetworkError picks out the broken response with which the gate fails a request on HTTP/1.
func isNetworkError(err error) bool {
	return err != nil && strings.Contains(err.Error(), `got ["1" "2"]`)
}

// send takes the header as names and values in turn.
func (r *rig) send(method, url, body string, header ...string) reply {
	r.t.Helper()
	res, err := r.client.RoundTrip(r.newRequest(method, url, body, header...))
	if isNetworkError(err) {
		return reply{}
	}
	check(r.t, err)
	text, err := io.ReadAll(res.Body)
	check(r.t, errors.Join(err, res.Body.Close()))
	return reply{res.StatusCode, res.Header, string(text)}
}

func (r *rig) get(url string, header ...string) reply {
	r.t.Helper()
	return r.send(http.MethodGet, url, "", header...)
}

func (r *rig) navigate(url string) reply {
	r.t.Helper()
	return r.get(url, "Sec-Fetch-Dest", "document")
}

func (r *rig) waitFor(done func([]Entry) bool) []Entry {
	for {
		changed := r.Log().Changed()
		if entries := r.Log().Entries(); done(entries) {
			return entries
		}
		<-changed
	}
}

// lastEntry waits for the latest request to finish.
func (r *rig) lastEntry() Entry {
	entries := r.waitFor(func(all []Entry) bool { return len(all) > 0 && all[len(all)-1].Finished })
	return entries[len(entries)-1]
}

// speak writes each request in turn on one connection, and returns the last status, or 0 for a network error.
func speak(t *testing.T, address string, requests ...string) (net.Conn, int) {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	status := 0
	for _, request := range requests {
		_, err = io.WriteString(conn, strings.ReplaceAll(request+"\n\n", "\n", "\r\n"))
		check(t, err)
		res, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: http.MethodHead})
		if isNetworkError(err) {
			return conn, 0
		}
		check(t, err)
		check(t, res.Body.Close())
		status = res.StatusCode
	}
	return conn, status
}

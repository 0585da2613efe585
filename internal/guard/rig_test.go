package guard

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/net/http/httpproxy"

	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/options"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// A rig is a guard in its first step, with an HTTP client in the browser's place and one server behind the gate.
// The names shop.test, cdn.test and evil.test all lead to that server.
type rig struct {
	*Guard
	t      *testing.T
	step   context.Context
	client *http.Transport
	server *httptest.Server
	// received counts the server's requests.
	received     atomic.Int64
	popupLoading bool
}

func (r *rig) PopupIsLoading(context.Context) bool { return r.popupLoading }
func (r *rig) NoDocumentFrom(string)               {}

func newRig(t *testing.T, o options.Options, changes ...func(*Config)) *rig {
	t.Helper()
	r := &rig{t: t}
	r.server = httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(r.server.Close)
	o.Allow = append(o.Allow, "shop.test")
	o.Resolve = []string{"shop.test:127.0.0.1", "cdn.test:127.0.0.1", "evil.test:127.0.0.1"}
	checked, err := options.Check(o)
	check(t, err)
	config := Config{
		Options: checked, Trail: NewTrail(o.Audit), File: "a.journey", Engine: "none", Clock: new(clock.Clock),
		Rewire: func(layers *Layers) { layers.Gate.Proxy = &httpproxy.Config{} },
	}
	config.Policy, err = checked.Policy(nil)
	check(t, err)
	for _, change := range changes {
		change(&config)
	}
	r.Guard, err = New(config)
	check(t, err)
	t.Cleanup(r.Close)
	r.Attach(r)
	r.client = &http.Transport{
		Proxy:           http.ProxyURL(&url.URL{Scheme: "http", Host: r.Gate().Addr()}),
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, ForceAttemptHTTP2: true,
	}
	t.Cleanup(r.client.CloseIdleConnections)
	r.step = r.BeginStep(t.Context(), 1)
	return r
}

func (r *rig) serve(w http.ResponseWriter, in *http.Request) {
	r.received.Add(1)
	switch in.URL.Path {
	case "/attachment":
		w.Header().Set("Content-Disposition", "attachment")
	case "/file.txt":
		disposition, _ := url.QueryUnescape(in.URL.RawQuery)
		w.Header().Set("Content-Disposition", disposition)
		_, _ = io.WriteString(w, "content")
	case "/loop":
		http.Redirect(w, in, "/loop", http.StatusFound)
	case "/body":
		body, _ := io.ReadAll(in.Body)
		w.Header().Set("Echo", string(body))
	case "/upload":
		_, _ = io.Copy(io.Discard, in.Body)
	case "/echo":
		w.Header().Set("Echo", in.Header.Get("Team")+" "+in.Header.Get("Token"))
	}
}

func (r *rig) url(host, path string) string {
	return strings.Replace(r.server.URL, "127.0.0.1", host, 1) + path
}

// What browsers send for each kind of request: on a secure origin, and for any document on another.
var (
	asTab           = http.Header{"Sec-Fetch-Dest": {"document"}}
	asFrame         = http.Header{"Sec-Fetch-Dest": {"iframe"}}
	asFetch         = http.Header{"Sec-Fetch-Dest": {"empty"}}
	asPlainDocument = http.Header{"Accept": {"text/html,application/xhtml+xml,application/xml;q=0.9"}}
)

// send returns the response's header, or nil if the gate fails the request on HTTP/1.
func (r *rig) send(method, url string, header http.Header, body io.Reader) http.Header {
	r.t.Helper()
	req, err := http.NewRequestWithContext(r.t.Context(), method, url, body)
	check(r.t, err)
	maps.Copy(req.Header, header)
	res, err := r.client.RoundTrip(req)
	if strings.Contains(fmt.Sprint(err), `got ["1" "2"]`) {
		return nil
	}
	check(r.t, err)
	check(r.t, res.Body.Close())
	return res.Header
}

func (r *rig) get(url string, header http.Header) http.Header {
	r.t.Helper()
	return r.send(http.MethodGet, url, header, nil)
}

// outcome ends the step, sums it up as "TYPE RULE xCOUNT, …, fails RULE", and begins the next.
func (r *rig) outcome() string {
	blocked, failure := r.EndStep()
	r.step = r.BeginStep(r.t.Context(), r.Line()+1)
	var parts []string
	for _, b := range blocked {
		parts = append(parts, fmt.Sprintf("%s %s x%d", b.ResourceType, b.Rule, b.Count))
	}
	if failure != nil {
		parts = append(parts, "fails "+ruleOf(failure))
	}
	return strings.Join(parts, ", ")
}

// ruleOf gives the message of an error that is no refusal.
func ruleOf(err error) string {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return refusal.Rule
	}
	return fmt.Sprint(err)
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

const secret = "hunter2-and-more"

func readSecret(string) (string, error) { return secret, nil }

package gate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/jr-runner/jr/policy"
)

// Limits on what a journey can make the gate keep.
const (
	maxRoutes = 100
	// MaxMockBytes bounds the body of one route.
	MaxMockBytes    = 8 << 20
	maxAllMockBytes = 32 << 20
)

var errAborted = errors.New("aborted by network route")

// A Route answers data requests in a server's place (M2).
type Route struct {
	Glob *policy.Glob
	// Method is empty for any.
	Method string
	Delay  time.Duration
	// Abort fails the request. Without it or a Status, the server answers once the delay is over.
	Abort  bool
	Status int
	Body   []byte
	// File is the name of the file that the body came from, if any.
	File string
}

// routes are the gate's, the latest last.
type routes struct {
	mu   sync.Mutex
	list []*Route
}

// AddRoute puts a route before the earlier ones, and in place of one with the same glob and method.
func (g *Gate) AddRoute(route Route) error {
	g.routes.mu.Lock()
	defer g.routes.mu.Unlock()
	list := append(slices.DeleteFunc(slices.Clone(g.routes.list), func(r *Route) bool {
		return r.Glob.String() == route.Glob.String() && r.Method == route.Method
	}), &route)
	size := 0
	for _, r := range list {
		size += len(r.Body)
	}
	if len(list) > maxRoutes || size > maxAllMockBytes {
		return fmt.Errorf("there can be %d routes at once, with %d MiB of bodies; end some with network unroute", maxRoutes, maxAllMockBytes>>20)
	}
	g.routes.list = list
	return nil
}

// RemoveRoutes ends the routes with that glob, or all for "", and reports whether there were any.
func (g *Gate) RemoveRoutes(glob string) bool {
	g.routes.mu.Lock()
	defer g.routes.mu.Unlock()
	before := len(g.routes.list)
	g.routes.list = slices.DeleteFunc(g.routes.list, func(r *Route) bool { return glob == "" || r.Glob.String() == glob })
	return len(g.routes.list) < before
}

func (s *routes) find(method, url string) *Route {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range slices.Backward(s.list) {
		if (r.Method == "" || r.Method == method) && r.Glob.Match(url) {
			return r
		}
	}
	return nil
}

// asksForData goes by the headers first, since the type may be the browser's word on an earlier request. On a plain
// HTTP name a worker's script can look like its fetch, and then the mock's own headers keep it from running.
func (r *Request) asksForData() bool {
	destination := r.Header.Get("Sec-Fetch-Dest")
	switch {
	case r.Fetched || destination != "" && destination != "empty" || AsksForDocument(r.Header):
		return false
	case r.Header.Get("Sec-Fetch-Mode") == "navigate" || r.Header.Get("Sec-Purpose") != "" || r.Header.Get("Service-Worker") != "":
		return false
	case r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Mode") == "no-cors":
		// That is how a script or an image looks once a service worker has passed it on.
		return false
	}
	return slices.Contains([]string{"Fetch", "XHR", "EventSource", "Ping", "Other"}, r.Type)
}

// mock returns neither a response nor an error for a request that is to go on to its server.
func (x *exchange) mock(ctx context.Context) (*http.Response, error) {
	r := x.request
	method, isPreflight := r.Method, false
	if asked := r.Header.Get("Access-Control-Request-Method"); asked != "" && method == http.MethodOptions {
		method, isPreflight = asked, true
	}
	route := x.gate.routes.find(method, r.URL)
	if route == nil || !r.asksForData() {
		return nil, nil
	}
	x.entry.Mocked = route.Abort || route.Status != 0
	if isPreflight {
		if !x.entry.Mocked {
			return nil, nil
		}
		return mockPreflight(r), nil
	}
	if x.entry.Mocked {
		// The log keeps what is read, for expect request.
		x.drain()
	}
	select {
	case <-time.After(route.Delay):
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	switch {
	case route.Abort:
		return nil, errAborted
	case route.Status == 0:
		return nil, nil
	}
	return route.response(r), nil
}

func newMockResponse(r *Request, status int, body []byte) *http.Response {
	// Nothing here can run as a script or show as a page, now or from the cache.
	header := http.Header{"Cache-Control": {"no-store"}, "X-Content-Type-Options": {"nosniff"}, "Content-Security-Policy": {"sandbox"}}
	admitOrigin(r.Header, header)
	if status == http.StatusNoContent || status == http.StatusResetContent || status == http.StatusNotModified {
		body = nil
	} else {
		header.Set("Content-Length", strconv.Itoa(len(body)))
	}
	return &http.Response{
		StatusCode: status, Proto: "HTTP/1.1", Header: header, Body: io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body)),
	}
}

func mockPreflight(r *Request) *http.Response {
	res := newMockResponse(r, http.StatusNoContent, nil)
	res.Header.Set("Access-Control-Allow-Methods", r.Header.Get("Access-Control-Request-Method"))
	res.Header["Access-Control-Allow-Headers"] = r.Header["Access-Control-Request-Headers"]
	// A browser that remembered this would send the server requests that it never agreed to.
	res.Header.Set("Access-Control-Max-Age", "0")
	return res
}

func (route *Route) response(r *Request) *http.Response {
	body, kind := route.Body, "application/octet-stream"
	text := bytes.TrimPrefix(body, []byte("\uFEFF"))
	switch {
	case r.Type == "EventSource":
		kind = "text/event-stream"
	case json.Valid(text):
		body, kind = text, "application/json"
	case utf8.Valid(text):
		byName := map[string]string{".json": "application/json", ".csv": "text/csv", ".xml": "application/xml"}
		body, kind = text, cmp.Or(byName[strings.ToLower(path.Ext(route.File))], "text/plain")+"; charset=utf-8"
	}
	res := newMockResponse(r, route.Status, body)
	res.Header.Set("Content-Type", kind)
	return res
}

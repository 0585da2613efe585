package gate

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jr-runner/jr/policy"
)

func (r *rig) route(glob string, route Route) {
	r.t.Helper()
	var err error
	route.Glob, err = policy.CompileGlob(glob, false)
	check(r.t, err)
	check(r.t, r.AddRoute(route))
}

func TestAMockAnswersOnlyDataRequestsM2(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	r.route("**", Route{Status: 500, Body: []byte("<script>down</script>")})
	for header, mocked := range map[string]bool{
		"Sec-Fetch-Dest|empty": true, "Accept|application/json": true, "Accept|text/event-stream": true, "Accept|*/*": true,

		"Sec-Fetch-Dest|document": false, "Sec-Fetch-Dest|iframe": false, "Sec-Fetch-Dest|script": false, "Sec-Fetch-Dest|worker": false,
		"Sec-Fetch-Dest|style": false, "Sec-Fetch-Dest|image": false, "Sec-Fetch-Dest|new": false, "Accept|text/css": false,
		"Accept|" + documentAccept: false, "Service-Worker|script": false, "Sec-Purpose|prefetch": false,
		"Sec-Fetch-Dest|empty|Accept|" + documentAccept: false, "Sec-Fetch-Dest|empty|Sec-Fetch-Mode|navigate": false,
		"Sec-Fetch-Dest|empty|Sec-Fetch-Mode|no-cors": false, "Connection|Upgrade|Upgrade|websocket": false,
	} {
		before := len(server.requests.all())
		got := r.get(server.URL, strings.Split(header, "|")...)
		equal(t, header, fmt.Sprint(got.status == 500, len(server.requests.all()) == before, r.lastEntry().Mocked), fmt.Sprint(mocked, mocked, mocked))
		if mocked {
			equal(t, "inert", fmt.Sprint(got.header["X-Content-Type-Options"], got.header["Content-Security-Policy"], got.header["Cache-Control"]), "[nosniff] [sandbox] [no-store]")
		}
	}
	status, _, err := r.Fetch(t.Context(), "GET", server.URL)
	equal(t, "a checked link", fmt.Sprint(status, err), "200 <nil>")
}

func TestAMockOpensNothingThatThePolicyRefusesM2(t *testing.T) {
	r := newRig(t, policy.Config{BaseURL: "http://shop.test/", ReadOnly: true}, Config{})
	r.route("**", Route{Status: 200})
	for request, rule := range map[string]string{"GET http://evil.test/": "H4", "POST http://shop.test/": "W1", "GET http://shop.test/": ""} {
		method, url, _ := strings.Cut(request, " ")
		equal(t, request+" fails", r.send(method, url, "").failed(), rule != "")
		equal(t, request, r.lastEntry().Rule, rule)
	}
	equal(t, "lookups", len(r.lookups.all()), 0)
}

func TestAMocksTypeIsNeverAPagesOrAScripts(t *testing.T) {
	r := newRig(t, anyHost, Config{})
	for _, c := range []struct{ file, body, want string }{
		{"", `{"a": 1}`, `application/json {"a": 1}`},
		{"a.json", "\uFEFF[1]\r\n", "application/json [1]\r\n"},
		{"a.js", "alert(1)", "text/plain; charset=utf-8 alert(1)"},
		{"a.html", "<p>", "text/plain; charset=utf-8 <p>"},
		{"a.CSV", "a,b", "text/csv; charset=utf-8 a,b"},
		{"a.png", "\x89PNG", "application/octet-stream \x89PNG"},
	} {
		r.route("**", Route{Status: 200, File: c.file, Body: []byte(c.body)})
		got := r.get("http://shop.test/")
		equal(t, c.file, got.header.Get("Content-Type")+" "+got.body, c.want)
	}
}

func TestTheLatestRouteWinsUntilItIsEnded(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	r.route("**/a", Route{Status: 201})
	r.route("**", Route{Method: "POST", Abort: true})
	equal(t, "another method", r.get(server.URL+"/a").status, 201)
	equal(t, "aborted", r.send("POST", server.URL+"/a", "sent").failed(), true)
	equal(t, "its entry", r.lastEntry().Error+", "+r.lastEntry().RequestBody, "aborted by network route, sent")
	equal(t, "ended", fmt.Sprint(r.RemoveRoutes("**"), r.RemoveRoutes("**")), "true false")
	equal(t, "the earlier route", r.send("POST", server.URL+"/a", "sent").status, 201)
	equal(t, "connections", server.connections.Load(), 0)

	r.route("**/a", Route{Delay: 20 * time.Millisecond})
	equal(t, "only delayed", r.send("POST", server.URL+"/a", "sent").body, "sent")
	equal(t, "held", r.lastEntry().Held >= 20*time.Millisecond, true)
}

func TestAMockOnAnotherOriginNeedsNoServer(t *testing.T) {
	r := newRig(t, anyHost, Config{})
	r.route("**", Route{Method: "PUT", Status: 200})
	got := r.send(http.MethodOptions, "http://api.test/", "", "Origin", "http://shop.test", "Access-Control-Request-Method", "PUT", "Access-Control-Request-Headers", "x-key")
	for name, want := range map[string]string{"Allow-Origin": "http://shop.test", "Allow-Methods": "PUT", "Allow-Headers": "x-key", "Max-Age": "0"} {
		equal(t, name, got.header.Get("Access-Control-"+name), want)
	}
	equal(t, "lookups", len(r.lookups.all()), 0)
}

func TestRoutesHaveLimits(t *testing.T) {
	for count, body := range map[int][]byte{maxRoutes: nil, maxAllMockBytes / MaxMockBytes: make([]byte, MaxMockBytes)} {
		r := newRig(t, anyHost, Config{})
		for i := range count + 1 {
			// The last takes the first one's place.
			r.route(fmt.Sprint(i%count), Route{Body: body})
		}
		glob, _ := policy.CompileGlob("one more", false)
		contains(t, fmt.Sprint(r.AddRoute(Route{Glob: glob, Body: body})), "network unroute")
	}
}

package guard

import (
	"net/http"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/policy"
)

// RequestsAfter returns the requests that followed the one with the given number. It leaves out what differs between
// engines: refusals, which only some let reach the gate, and favicons.
func (g *Guard) RequestsAfter(sequence int) []gate.Entry {
	return slices.DeleteFunc(g.gate.Log().Entries(), func(e gate.Entry) bool {
		return e.Sequence <= sequence || e.Refused || !e.Navigation && isFavicon(e.Method, e.URL)
	})
}

// isFavicon picks out the one request that only some engines make by themselves.
func isFavicon(method, url string) bool {
	return method == http.MethodGet && strings.HasSuffix(url, "/favicon.ico") && strings.Count(url, "/") == 3
}

// HostsReached lists, as allow lines spell them, the permitted hosts of the requests that followed
// the one numbered after. It also returns the number to pass next time.
func (g *Guard) HostsReached(after int) (hosts []string, last int) {
	last = after
	for _, e := range g.RequestsAfter(after) {
		last = e.Sequence
		u, err := whatwg.Parse(e.URL)
		if err != nil {
			continue
		}
		host := strings.TrimSuffix(u.Hostname(), ".")
		// A page can make up a host that reads as a wildcard, or that spells out a secret.
		if slices.Contains(hosts, host) || strings.Contains(host, "*") || policy.CheckAllowLine(host) != nil || g.clean(host) != host {
			continue
		}
		// The log holds a request from before its verdict.
		if g.config.Policy.Judge(policy.Request{Method: http.MethodGet, URL: e.URL}).Verdict != policy.Refuse {
			hosts = append(hosts, host)
		}
	}
	return hosts, last
}

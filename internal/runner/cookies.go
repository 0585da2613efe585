package runner

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/gate"
)

// A browser tells a page which cookies it has, and not their attributes. Those come from the responses that set them.

// setCookie is a Set-Cookie header that passed the gate.
type setCookie struct {
	// pair is NAME=VALUE, and line the whole header with its path made explicit.
	pair, line string
	// origin is where it came from. domain is "" for a cookie of that host alone.
	origin, host, domain, path string
}

// cookiesSetIn returns the cookies of the responses, the latest first.
func cookiesSetIn(requests []gate.Entry) (cookies []setCookie) {
	for _, e := range slices.Backward(requests) {
		u, err := url.Parse(e.URL)
		if err != nil {
			continue
		}
		for _, line := range slices.Backward(e.ResponseHeader["Set-Cookie"]) {
			cookies = append(cookies, parseSetCookie(u, line))
		}
	}
	return cookies
}

// parseSetCookie takes any value, as browsers do and net/http does not.
func parseSetCookie(from *url.URL, line string) setCookie {
	pair, attributes, _ := strings.Cut(line, ";")
	name, value, _ := strings.Cut(pair, "=")
	c := setCookie{pair: strings.TrimSpace(name) + "=" + strings.TrimSpace(value), origin: from.Scheme + "://" + from.Host, host: from.Hostname()}
	if parsed, err := http.ParseSetCookie("a=b;" + attributes); err == nil {
		c.domain, c.path = strings.ToLower(strings.TrimPrefix(parsed.Domain, ".")), parsed.Path
	}
	if c.line = line; !strings.HasPrefix(c.path, "/") {
		c.path = defaultCookiePath(from)
		c.line += "; Path=" + c.path
	}
	return c
}

func defaultCookiePath(u *url.URL) string {
	path := u.EscapedPath()
	if end := strings.LastIndex(path, "/"); end > 0 && !strings.Contains(path[:end], ";") {
		return path[:end]
	}
	return "/"
}

func (c setCookie) reaches(u *url.URL) bool {
	host := u.Hostname()
	inDomain := c.domain == "" && host == c.host || c.domain != "" && (host == c.domain || strings.HasSuffix(host, "."+c.domain))
	path := u.EscapedPath()
	return inDomain && (path == c.path || strings.HasPrefix(path, strings.TrimSuffix(c.path, "/")+"/"))
}

// explainCookies returns what sets the cookies of a Cookie header that was sent to u. One that neither known nor set
// accounts for came from a script, and gets u's host and path.
func explainCookies(header string, u *url.URL, known, set []setCookie) (added []setCookie) {
	for pair := range strings.SplitSeq(header, "; ") {
		isIt := func(c setCookie) bool { return c.pair == pair && c.reaches(u) }
		if pair == "" || slices.ContainsFunc(known, isIt) {
			continue
		}
		if at := slices.IndexFunc(set, isIt); at >= 0 {
			added = append(added, set[at])
			continue
		}
		line := pair + "; Path=" + u.EscapedPath()
		if strings.HasPrefix(pair, "__Host-") || strings.HasPrefix(pair, "__Secure-") {
			line += "; Secure"
		}
		c := parseSetCookie(u, line)
		c.pair = pair
		added = append(added, c)
	}
	return added
}

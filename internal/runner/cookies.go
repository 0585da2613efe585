package runner

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/state"
)

// A browser tells a page which cookies it has, and not their attributes. Those come from the responses that set them.

// setCookie is a Set-Cookie header that passed the gate.
type setCookie struct {
	state.Cookie
	// line is the whole header with its path made explicit, and origin is where it came from.
	line, origin string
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

func parseSetCookie(from *url.URL, line string) setCookie {
	// Whether the browser took it shows in what the browser sends.
	c, _ := state.ParseCookie(from, line, time.Now())
	if _, attributes, _ := strings.Cut(line, ";"); !strings.Contains(strings.ToLower(attributes), "path=/") {
		line += "; Path=" + c.Path
	}
	return setCookie{Cookie: c, line: line, origin: from.Scheme + "://" + from.Host}
}

// explainCookies returns what sets the cookies of a Cookie header that was sent to u. One that neither known nor set
// accounts for came from a script, and gets u's host and path.
func explainCookies(header string, u *url.URL, known, set []setCookie) (added []setCookie) {
	for pair := range strings.SplitSeq(header, "; ") {
		isIt := func(c setCookie) bool { return c.Pair() == pair && c.Reaches(u) }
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
		added = append(added, parseSetCookie(u, line))
	}
	return added
}

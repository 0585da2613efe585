package gate

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/lazy"
)

// An origin is where a request goes. It is parsed as the policy parses it, so the host that is judged is the one dialled.
type origin struct {
	scheme    string // http or https, for a WebSocket too
	host      string // an IPv6 address has no brackets
	port      int
	authority string // host and port as a URL spells them
}

// A target is an origin with the path and query as the browser spelled them.
type target struct {
	origin
	resource string
}

// lastOrigin spares most requests the parser, since they go where the one before did.
var lastOrigin atomic.Pointer[origin]

func parseOrigin(scheme, authority string) (origin, error) {
	if last := lastOrigin.Load(); last != nil && last.scheme == scheme && last.authority == authority {
		return *last, nil
	}
	scheme = strings.Replace(scheme, "ws", "http", 1)
	if scheme != "http" && scheme != "https" {
		return origin{}, errors.New("jr's proxy takes only proxied http and https requests")
	}
	u, err := whatwg.Parse(scheme + "://" + authority)
	if err != nil || strings.ContainsAny(authority, `/\?#@`) {
		return origin{}, fmt.Errorf("%q is not a host", authority)
	}
	o := origin{scheme: scheme, host: strings.Trim(u.Hostname(), "[]"), port: u.DecodedPort(), authority: u.Host()}
	if u.Port() != "" {
		if o.port, err = strconv.Atoi(u.Port()); err != nil {
			return origin{}, err
		}
	}
	lastOrigin.Store(&o)
	return o, nil
}

// targetOf reads where r is going. The tunnel is nil for a request that did not come through one.
func targetOf(r *http.Request, t *tunnel) (target, error) {
	scheme := r.URL.Scheme
	if t != nil {
		scheme = t.to.scheme
	}
	to, err := parseOrigin(scheme, r.Host)
	if err != nil {
		return target{}, err
	}
	if t != nil && to != t.to {
		return target{}, fmt.Errorf("a request for %s came through a tunnel to %s", to.authority, t.to.authority)
	}
	_, resource := splitTarget(r.RequestURI)
	// What follows a # would be sent but not judged.
	if r.Method == http.MethodConnect || !strings.HasPrefix(resource, "/") || strings.Contains(resource, "#") {
		return target{}, errors.New("the request does not name a path")
	}
	return target{to, resource}, nil
}

// splitTarget parts a request's target into the scheme and host, which only a request to a proxy has, and the rest.
func splitTarget(target string) (origin, resource string) {
	scheme, rest, isAbsolute := strings.Cut(target, "://")
	if !isAbsolute || strings.HasPrefix(target, "/") {
		return "", target
	}
	end := strings.IndexAny(rest+"/", "/?")
	return scheme + "://" + rest[:end], "/" + strings.TrimPrefix(rest[end:], "/")
}

// describeTarget gives the nearest thing to a URL for a request that has no target.
func describeTarget(r *http.Request, t *tunnel) string {
	switch {
	case r.Method == http.MethodConnect:
		return "https://" + r.Host + "/"
	case r.URL.IsAbs():
		return r.RequestURI
	case t != nil:
		return t.to.scheme + "://" + r.Host + r.RequestURI
	}
	return "http://" + r.Host + r.RequestURI
}

var percentSign = lazy.Regexp(`%([0-9a-fA-F]{2})?`)

// escapeStrayPercents escapes each % that begins no escape, as in /50%off.
func escapeStrayPercents(path string) string {
	if !strings.Contains(path, "%") {
		return path
	}
	return percentSign().ReplaceAllStringFunc(path, func(found string) string {
		if found == "%" {
			return "%25"
		}
		return found
	})
}

// unescapePath leaves a stray % alone, as browsers and servers do.
func unescapePath(path string) string {
	unescaped, _ := url.PathUnescape(escapeStrayPercents(path)) // every escape is now whole
	return unescaped
}

// name returns the host without the trailing dot that means the same host.
func (o origin) name() string { return strings.TrimSuffix(o.host, ".") }

// prefix returns the start of a URL at this origin.
func (o origin) prefix(webSocket bool) string {
	if webSocket {
		return strings.Replace(o.scheme, "http", "ws", 1) + "://" + o.authority
	}
	return o.scheme + "://" + o.authority
}

// url returns a URL that net/http sends with the browser's own spelling. Left alone it would escape a | in the path,
// and unescape every %2F while at it.
func (t target) url(viaProxy bool) *url.URL {
	path, query, hasQuery := strings.Cut(t.resource, "?")
	u := &url.URL{Scheme: t.scheme, Host: t.authority, RawPath: path, RawQuery: query, ForceQuery: hasQuery}
	u.Path = unescapePath(path)
	switch {
	case u.EscapedPath() == path:
	case t.scheme == "http" && (viaProxy || strings.HasPrefix(path, "//")):
		u.Opaque = "//" + t.authority + path
	case !strings.HasPrefix(path, "//"):
		u.Opaque = path
	default:
		// net/http would read this opaque path as a host, so escape the characters that it objects to and no others.
		u.RawPath = strings.NewReplacer("|", "%7C", "^", "%5E").Replace(escapeStrayPercents(path))
	}
	return u
}

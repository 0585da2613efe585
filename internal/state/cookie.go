package state

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// Cookie is one as Playwright spells it.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain begins with a dot if the cookie is for its subdomains too.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970, and -1 for a cookie of the session.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
	// PartitionKey is Playwright's. Such a cookie is only carried.
	PartitionKey string `json:"partitionKey,omitempty"`

	// received is when a response set it.
	received time.Time
}

var sameSiteNames = map[http.SameSite]string{http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None"}

// ParseCookie reads a Set-Cookie header. It takes any value, as browsers do and net/http does not. It reports false for
// a cookie that a browser would refuse from that URL.
func ParseCookie(from *url.URL, line string, now time.Time) (Cookie, bool) {
	pair, rest, _ := strings.Cut(line, ";")
	name, value, named := strings.Cut(pair, "=")
	if !named {
		name, value = "", name
	}
	c := Cookie{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value), Domain: from.Hostname(), Expires: -1, received: now}
	attributes, err := http.ParseSetCookie("a=b;" + rest)
	if err != nil {
		return c, false
	}
	c.HTTPOnly, c.Secure, c.SameSite = attributes.HttpOnly, attributes.Secure, sameSiteNames[attributes.SameSite]
	if c.Path = attributes.Path; !strings.HasPrefix(c.Path, "/") {
		c.Path = DefaultPath(from)
	}
	switch {
	case attributes.MaxAge != 0:
		c.Expires = float64(now.Unix()) + float64(attributes.MaxAge)
	case !attributes.Expires.IsZero():
		c.Expires = float64(max(1, attributes.Expires.Unix()))
	}
	if domain := strings.ToLower(strings.TrimPrefix(attributes.Domain, ".")); domain != "" {
		if _, err := netip.ParseAddr(c.Domain); err == nil {
			return c, domain == c.Domain && c.isValid()
		}
		c.Domain = "." + domain
	}
	return c, c.isFor(from.Hostname()) && c.isValid()
}

// DefaultPath is that of a cookie which names none.
func DefaultPath(u *url.URL) string {
	path := u.EscapedPath()
	if end := strings.LastIndex(path, "/"); end > 0 && !strings.Contains(path[:end], ";") {
		return path[:end]
	}
	return "/"
}

func (c Cookie) isValid() bool {
	breaksHeader := func(r rune) bool { return r == ';' || unicode.IsControl(r) }
	return c.host() != "" && !strings.Contains(c.Name, "=") && !strings.ContainsFunc(c.Name+c.Value+c.Domain+c.Path+c.SameSite, breaksHeader)
}

func (c Cookie) host() string { return strings.ToLower(strings.Trim(c.Domain, ".[]")) }

func (c Cookie) isFor(host string) bool {
	return host == c.host() || strings.HasPrefix(c.Domain, ".") && strings.HasSuffix(host, "."+c.host())
}

// Reaches reports whether the cookie's domain and path take in a URL.
func (c Cookie) Reaches(u *url.URL) bool {
	path := cmp.Or(u.EscapedPath(), "/")
	return c.isFor(u.Hostname()) && (path == c.Path || strings.HasPrefix(path, strings.TrimSuffix(c.Path, "/")+"/"))
}

func (c Cookie) replaces(other Cookie) bool {
	return c.Name == other.Name && c.Domain == other.Domain && c.Path == other.Path && other.PartitionKey == ""
}

func (c Cookie) hasExpired(now time.Time) bool {
	return c.Expires > 0 && c.Expires <= float64(now.Unix())
}

// Pair is the cookie as a Cookie header has it.
func (c Cookie) Pair() string {
	if c.Name == "" {
		return c.Value
	}
	return c.Name + "=" + c.Value
}

// header is the Set-Cookie header that makes it.
func (c Cookie) header() string {
	// No browser keeps a cookie for longer than 400 days.
	const lastSecond = 1 << 32
	line := c.Pair() + "; Path=" + cmp.Or(c.Path, "/")
	if strings.HasPrefix(c.Domain, ".") {
		line += "; Domain=" + c.host()
	}
	if c.Expires > 0 {
		line += "; Expires=" + time.Unix(int64(min(c.Expires, lastSecond)), 0).UTC().Format(http.TimeFormat)
	}
	if c.HTTPOnly {
		line += "; HttpOnly"
	}
	if c.Secure {
		line += "; Secure"
	}
	// On Firefox and WebKit, Playwright writes None for a cookie that says nothing, and Chromium takes that only with Secure.
	if c.SameSite != "" && (c.SameSite != "None" || c.Secure) {
		line += "; SameSite=" + c.SameSite
	}
	return line
}

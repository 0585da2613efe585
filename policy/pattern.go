package policy

import (
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/lazy"
)

// maxPatternBytes leaves room for the longest DNS name, a wildcard and a port.
const maxPatternBytes = 270

// A pattern matches the host and port of a URL.
type pattern struct {
	host       string // canonical; "*" matches any host
	port       int    // 0 matches any port
	subdomains bool   // matches what is below host, and not host itself
}

var (
	hostName     = lazy.Regexp(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
	schemePrefix = lazy.Regexp(`^[a-zA-Z*][a-zA-Z0-9+.-]*:/+`)
	hostless     = lazy.Regexp(`(?i)^(file|javascript|data|blob|about|view-source):(\D|$)`)
)

// parsePattern reads the syntax that journeys and operators share.
func parsePattern(text string) (pattern, error) {
	if len(text) > maxPatternBytes {
		return pattern{}, fmt.Errorf("host pattern %.40q… is longer than any host name", text)
	}
	p, fault := readPattern(text)
	if fault == nil {
		return p, nil
	}
	if right, ok := respell(text); ok {
		return pattern{}, fmt.Errorf("host pattern %q %w; write %q", text, fault, right)
	}
	return pattern{}, fmt.Errorf("host pattern %q %w; write a host such as shop.test or *.shop.test", text, fault)
}

func readPattern(text string) (pattern, error) {
	if text == "*" {
		return pattern{host: "*"}, nil
	}
	rest, subdomains := strings.CutPrefix(text, "*.")
	if err := foreignPart(rest); err != nil {
		return pattern{}, err
	}
	name, port, err := splitPort(rest)
	if err != nil {
		return pattern{}, err
	}
	u, err := whatwg.Parse("http://" + name + "/")
	if err != nil {
		return pattern{}, errors.New("is not a host name or an address")
	}
	host := u.Hostname()
	_, isAddress := addressOf(host)
	switch {
	case isAddress && subdomains:
		return pattern{}, errors.New("asks for subdomains of an address")
	case !isAddress && !hostName().MatchString(host):
		return pattern{}, errors.New("is not a host name or an address")
	}
	return pattern{host: host, port: port, subdomains: subdomains}, nil
}

// foreignPart names the first thing in text that has no place in a host and port.
func foreignPart(text string) error {
	switch {
	case text == "":
		return errors.New("names no host")
	case hostless().MatchString(text):
		return errors.New("is not a host: only http and https hosts can be allowed")
	case schemePrefix().MatchString(text):
		return errors.New("has a scheme")
	case strings.ContainsAny(text, `/\?#`):
		return errors.New("has a path")
	case strings.Contains(text, "@"):
		return errors.New("has a user")
	case strings.Contains(text, "*"):
		return errors.New(`has a * that is not a leading "*."`)
	case strings.ContainsFunc(text, func(r rune) bool { return r > '~' }):
		return errors.New("is not ASCII")
	case strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r == '%' || r == ',' }):
		return errors.New("has a character that no host has")
	case strings.HasPrefix(text, "."):
		return errors.New("starts with a dot")
	case strings.HasSuffix(text, ".") || strings.Contains(text, ".:"):
		return errors.New("ends with a dot")
	}
	return nil
}

func splitPort(text string) (host string, port int, err error) {
	if !strings.HasPrefix(text, "[") && strings.Count(text, ":") > 1 {
		return "", 0, errors.New("has an IPv6 address without brackets, or a stray colon")
	}
	colon := strings.LastIndex(text, ":")
	if colon < 0 || strings.HasSuffix(text, "]") {
		return text, 0, nil
	}
	number, err := strconv.ParseUint(text[colon+1:], 10, 16)
	host = text[:colon]
	if err != nil || number == 0 || strings.Contains(host, "]:") {
		return "", 0, errors.New("has a port that is not a number from 1 to 65535")
	}
	return host, int(number), nil
}

// respell guesses the pattern that text was meant to be.
func respell(text string) (string, bool) {
	if hostless().MatchString(text) {
		return "", false
	}
	if addr, err := netip.ParseAddr(text); err == nil && addr.Is6() {
		text = "[" + text + "]"
	}
	text = schemePrefix().ReplaceAllString(strings.TrimSpace(text), "")
	if end := strings.IndexAny(text, `/\?#`); end >= 0 {
		text = text[:end]
	}
	text = strings.TrimSuffix(text[strings.LastIndex(text, "@")+1:], ":*")
	prefix := ""
	if star := strings.LastIndex(text, "*"); star >= 0 || strings.HasPrefix(text, ".") {
		// Whatever shares a label with an inner star goes with it: "api-*.shop.test" becomes "*.shop.test".
		prefix, text = "*.", text[star+1:]
		if star > 0 && !strings.HasPrefix(text, ".") {
			_, text, _ = strings.Cut(text, ".")
		}
	}
	u, err := whatwg.Parse("x-port://" + strings.TrimLeft(text, "."))
	if err != nil {
		return "", false
	}
	// A scheme with no default port keeps ":80", and http turns the name into punycode.
	named, err := whatwg.Parse("http://" + u.Hostname())
	if err != nil {
		return "", false
	}
	text = prefix + strings.TrimSuffix(named.Hostname(), ".")
	if u.Port() != "" {
		text += ":" + u.Port()
	}
	p, err := readPattern(text)
	return p.String(), err == nil && p.host != "*"
}

// addressOf returns the address that a canonical host spells, if it spells one.
func addressOf(host string) (netip.Addr, bool) {
	addr, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return addr, err == nil
}

func (p pattern) String() string {
	text := p.host
	if p.subdomains {
		text = "*." + text
	}
	if p.port != 0 {
		text += ":" + strconv.Itoa(p.port)
	}
	return text
}

// matches takes a canonical host without its trailing dot.
func (p pattern) matches(host string, port int) bool {
	switch {
	case p.port != 0 && p.port != port:
		return false
	case p.subdomains:
		below, ok := strings.CutSuffix(host, "."+p.host)
		return ok && below != ""
	}
	return p.host == "*" || p.host == host
}

// covers reports whether p matches everything that q does.
func (p pattern) covers(q pattern) bool {
	if q.subdomains && !p.subdomains {
		return p.host == "*"
	}
	if q.subdomains && p.host == q.host {
		return p.port == 0 || p.port == q.port
	}
	return p.matches(q.host, q.port)
}

package policy

import (
	"fmt"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// suggestHost gives the narrowest change that would permit a request: with the URL's port, if that has one.
func (p *Policy) suggestHost(r Request, u *whatwg.Url) string {
	host := hostOf(u)
	// A page can make up a host that holds quotes or stars, and that must not be offered for pasting.
	q, err := readPattern(host)
	if err != nil || q.subdomains || q.host == "*" {
		return ""
	}
	if u.Port() != "" {
		q.port = portOf(u)
	}
	switch {
	case p.leftOut(r) || p.daemon && p.file == nil:
		return "stop the host and start it again with --allow " + q.String()
	case p.file != nil && (r.Navigation || r.Frame || r.writes()):
		return fmt.Sprintf("add %q to allow in %s", q, p.file.name)
	case p.file != nil:
		return fmt.Sprintf("add %q to resources in %s", q, p.file.name)
	case q.port != 0:
		// A journey's line takes no port.
		return fmt.Sprintf("--allow %s, or for every port the line: allow %s", q, host)
	}
	return "allow " + host
}

func (p *Policy) suggestWritable(u *whatwg.Url) string {
	glob := writableFor(u)
	switch {
	case glob == "":
		return ""
	case p.file != nil && p.file.writes != Allow:
		return fmt.Sprintf("add '%s' to writable in %s", glob, p.file.name)
	case p.daemon:
		return "stop the host and start it again with --writable '" + glob + "'"
	}
	return "--writable '" + glob + "'"
}

// HostPattern returns the pattern for a URL's host and port alone, such as "shop.test:443". It is "" if no pattern can spell them.
func HostPattern(url string) string {
	host, port := destination(url)
	q, err := readPattern(host)
	if err != nil || q.subdomains || q.host == "*" || port == 0 {
		return ""
	}
	q.port = port
	return q.String()
}

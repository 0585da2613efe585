package state

import (
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/policy"
)

// A Visit is a blank page through which a browser is given a part of the state.
type Visit struct {
	// Root is the URL of an origin's top folder.
	Root string
	// SetCookies are headers for the page's response.
	SetCookies     []string
	Local, Session []Item
}

// Visits returns those that give a browser the state of the hosts that a policy lets it visit, and no other.
func (s State) Visits(rules *policy.Policy) (visits []Visit) {
	for _, o := range s.Origins {
		if root := o.Origin + "/"; len(o.Local)+len(o.Session) > 0 && rules.JudgeOpen(root).Allowed() {
			visits = append(visits, Visit{Root: root, Local: o.Local, Session: o.Session})
		}
	}
	for _, c := range s.Cookies {
		root := c.allowedRoot(rules)
		if root == "" || c.hasExpired(time.Now()) || c.PartitionKey != "" {
			continue
		}
		at := slices.IndexFunc(visits, func(v Visit) bool { return v.Root == root })
		if at < 0 {
			at, visits = len(visits), append(visits, Visit{Root: root})
		}
		visits[at].SetCookies = append(visits[at].SetCookies, c.header())
	}
	return visits
}

// allowedRoot returns an allowed URL that can set the cookie, or "". A cookie has no port, and the list may have.
func (c Cookie) allowedRoot(rules *policy.Policy) string {
	scheme := "http://"
	if c.Secure {
		scheme = "https://"
	}
	own := strings.TrimSuffix(net.JoinHostPort(c.host(), ""), ":")
	authorities := []string{own}
	for _, pattern := range rules.Allowlist() {
		host, port, err := net.SplitHostPort(pattern)
		if err != nil {
			host = pattern
		} else {
			authorities = append(authorities, own+":"+port)
		}
		if c.isFor(strings.Replace(host, "*", "www", 1)) {
			authorities = append(authorities, strings.Replace(pattern, "*", "www", 1))
		}
	}
	for _, authority := range authorities {
		if root := scheme + authority + "/"; rules.JudgeOpen(root).Allowed() {
			return root
		}
	}
	return ""
}

// Package suggest makes a policy file from audit trails.
package suggest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

type set map[string]bool

func (s *set) add(item string) {
	if *s == nil {
		*s = set{}
	}
	(*s)[item] = true
}

// Needs is what runs were permitted to do. The zero value is ready to read a trail.
type Needs struct {
	// visited and loaded hold HOST:PORT, and lines the patterns of journeys' allow lines.
	visited, loaded, lines set
	writable               set
	// secrets gives the hosts that each variable was typed at.
	secrets          map[string]set
	mocks, downloads bool
	// refused and unfit are left out of the file, and listed in its comments.
	refused, unfit set
}

// ReadFile adds an audit trail.
func (n *Needs) ReadFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		var r guard.Record
		if json.Unmarshal(line, &r) != nil || r.Verdict == "" {
			return fmt.Errorf("%s:%d: this is not a line of an audit trail; name a file that --audit wrote", path, number)
		}
		n.add(r)
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w; name a file that --audit wrote", path, number, err)
	}
	return nil
}

func (n *Needs) add(r guard.Record) {
	host := policy.HostPattern(r.URL)
	switch {
	case r.Verdict == policy.Refuse.String():
		n.refused.add(fmt.Sprintf("%s %s, rule %s", r.Method, cmp.Or(host, r.URL), r.Rule))
	case r.Rule == rule.Download:
		n.downloads = true
	case r.ByStep():
		n.addStep(r, host)
	case !r.Allowed():
		// The gate's record has the person's answer.
	case strings.HasPrefix(r.URL, "file:"):
		n.unfit.add("local files, which no policy file permits")
	case host == "":
		n.unfit.add(r.Method + " " + r.URL)
	case isWrite(r):
		n.visited.add(host)
		n.addWritable(r)
	case r.Type == "Document" || r.Type == "" && r.AtGate():
		// A trail from before records had types cannot tell a page from a script.
		n.visited.add(host)
	default:
		n.loaded.add(host)
	}
}

func (n *Needs) addStep(r guard.Record, host string) {
	switch r.Method {
	case guard.MethodAllow:
		n.lines.add(r.URL)
	case "MOCK":
		n.mocks = true
	case guard.MethodRead, "TYPE":
		name := r.Secret
		if r.Method == guard.MethodRead {
			name = strings.TrimPrefix(r.URL, "$env:")
		}
		if name == "" {
			n.unfit.add("a secret that was typed at " + host + ", whose name the trail lacks")
			return
		}
		if n.secrets == nil {
			n.secrets = map[string]set{}
		}
		hosts := n.secrets[name]
		if host != "" {
			hosts.add(host)
		}
		n.secrets[name] = hosts
	}
}

func isWrite(r guard.Record) bool {
	return r.Type == "WebSocket" || strings.HasPrefix(r.URL, "ws") || r.Method != http.MethodGet && r.Method != http.MethodHead && r.Method != http.MethodOptions
}

// generated picks a segment of a path that the next run will not repeat: one with a number, a hash, a secret or a star.
var generated = lazy.Regexp(`^\d+$|\d{4}|^[0-9a-fA-F-]{16,}$|(^|[^a-z\d])([a-z]+\d+[a-z]|\d+[a-z]+\d)[a-z\d]{4,}|\$env:|\*`)

func (n *Needs) addWritable(r guard.Record) {
	address, query, hasQuery := strings.Cut(policy.WritableGlob(r.URL), "?")
	if address == "" {
		n.unfit.add(r.Method + " " + r.URL)
		return
	}
	segments := strings.Split(address, "/")
	// The first three are the scheme, nothing and the host.
	for i := 3; i < len(segments); i++ {
		if generated().MatchString(segments[i]) {
			segments[i] = "*"
		}
	}
	if address = strings.Join(segments, "/"); hasQuery {
		address += "?" + query
	}
	n.writable.add(address)
}

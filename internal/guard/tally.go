package guard

import (
	"cmp"
	"slices"
	"sync"

	"github.com/jr-runner/jr/policy"
)

const (
	maxTallyRows   = 200
	maxSuggestions = 5
)

// A Tally counts refusals by their destination, over all the guards of a host. It is safe for concurrent use.
type Tally struct {
	mu   sync.Mutex
	rows []Refused
}

// Refused is what one rule has refused at one host and port.
type Refused struct {
	Rule  string      `json:"rule"`
	Count int         `json:"count"`
	Page  PageRefused `json:"page"`
}

// PageRefused is the part that pages chose. It is redacted.
type PageRefused struct {
	// Host is HOST:PORT. It is "" for what has none, or came past the limit on rows.
	Host string `json:"host"`
	// URL is the first that was refused.
	URL         string   `json:"url"`
	Suggestions []string `json:"suggestions"`
}

// Rows returns them in the order of their first refusals.
func (t *Tally) Rows() []Refused {
	t.mu.Lock()
	defer t.mu.Unlock()
	return append([]Refused{}, t.rows...)
}

func (g *Guard) tally(about subject, d policy.Decision) {
	t := g.config.Tally
	if t == nil {
		return
	}
	url, suggestion := g.clip(about.url), g.clip(d.Suggestion)
	t.mu.Lock()
	defer t.mu.Unlock()
	// The host is read from the redacted URL, since parsing could change a secret's spelling.
	row := Refused{Rule: cmp.Or(d.Rule, "other"), Page: PageRefused{Host: policy.HostPattern(url), URL: url, Suggestions: []string{}}}
	isIt := func(known Refused) bool { return known.Rule == row.Rule && known.Page.Host == row.Page.Host }
	if len(t.rows) >= maxTallyRows && !slices.ContainsFunc(t.rows, isIt) {
		row.Page.Host = ""
	}
	if !slices.ContainsFunc(t.rows, isIt) {
		t.rows = append(t.rows, row)
	}
	known := &t.rows[slices.IndexFunc(t.rows, isIt)]
	if known.Count++; suggestion != "" && len(known.Page.Suggestions) < maxSuggestions && !slices.Contains(known.Page.Suggestions, suggestion) {
		known.Page.Suggestions = append(slices.Clip(known.Page.Suggestions), suggestion)
	}
}

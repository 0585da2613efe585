package host

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
)

// Blocked is the result of blocked.
type Blocked struct {
	Refused []runner.Refused `json:"refused"`
}

// Blocked lists what the policy has refused since the start. It never waits for the browser.
func (h *Host) Blocked() Blocked { return Blocked{h.setup.Refusals()} }

// Text gives each host and rule a line, and then what would permit it.
func (b Blocked) Text(report.TextOptions) string {
	if len(b.Refused) == 0 {
		return "nothing has been refused\n"
	}
	var out strings.Builder
	for _, r := range b.Refused {
		out.WriteString(report.OneLine(fmt.Sprintf("%s: %d under rule %s, first %s", cmp.Or(r.Page.Host, "other"), r.Count, r.Rule, r.Page.URL)) + "\n")
		for _, suggestion := range r.Page.Suggestions {
			out.WriteString("  to permit it: " + report.OneLine(suggestion) + "\n")
		}
	}
	fence := report.NewFence()
	return fence.Announcement() + "\n" + fence.Wrap("", out.String())
}

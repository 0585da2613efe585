package journeyfmt

import (
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// A11y audits accessibility. Strict, here and in the other checks, makes any finding fail the step.
type A11y struct {
	Within *Target `json:"within,omitempty"`
	Strict bool    `json:"strict,omitempty"`
}

// Links checks the page's links.
type Links struct {
	Within *Target `json:"within,omitempty"`
	// External checks links to other sites too.
	External bool `json:"external,omitempty"`
	// All lists the working links too.
	All    bool `json:"all,omitempty"`
	Strict bool `json:"strict,omitempty"`
}

// Requests is `network requests`: it lists the requests so far.
type Requests struct {
	// URL is the value of --filter: a substring, or a glob if it has a "*".
	URL    string        `json:"url,omitempty"`
	Filter RequestFilter `json:"filter,omitzero"`
	Strict bool          `json:"strict,omitempty"`
}

// LatestRequest is `network request`: it prints the latest request that matches, with its headers and bodies.
type LatestRequest struct {
	// URL is a substring, or a glob if it has a "*".
	URL    string        `json:"url"`
	Filter RequestFilter `json:"filter,omitzero"`
}

// ClearRequests is `network requests --clear`.
type ClearRequests struct{}

// Measurement is the set of figures that a [Measure] reads.
type Measurement string

// The sets of figures.
const (
	MeasurementTimings Measurement = "timings"
	MeasurementVitals  Measurement = "vitals"
	MeasurementMetrics Measurement = "metrics"
)

// Names lists the figures of m in the order they are printed. It is nil for metrics, whose names are the engine's.
func (m Measurement) Names() []string {
	return map[Measurement][]string{
		MeasurementTimings: {"ttfb", "first-paint", "fcp", "dom-interactive", "dom-content-loaded", "load"},
		MeasurementVitals:  {"ttfb", "fcp", "lcp", "cls", "inp"},
	}[m]
}

// Measure is `timings`, `vitals` or `metrics`.
type Measure struct {
	// What stands in JSON as the command's type.
	What Measurement `json:"-"`
	// Budgets are in the order written, one for a name at most.
	Budgets []Budget `json:"budgets,omitempty"`
}

// Budget is the highest value that a figure may have.
type Budget struct {
	Name  string  `json:"name"`
	Limit float64 `json:"limit"`
}

func (A11y) kind() string          { return "a11y" }
func (Links) kind() string         { return "links" }
func (Requests) kind() string      { return "requests" }
func (LatestRequest) kind() string { return "request" }
func (ClearRequests) kind() string { return "clearRequests" }
func (c Measure) kind() string     { return string(c.What) }

func (A11y) checkpoint()          {}
func (Links) checkpoint()         {}
func (Requests) checkpoint()      {}
func (LatestRequest) checkpoint() {}
func (ClearRequests) checkpoint() {}
func (Measure) checkpoint()       {}

func parseA11y(p *parser) Command { return A11y{Within: p.within(), Strict: p.has("--strict")} }

func parseLinks(p *parser) Command {
	return Links{Within: p.within(), External: p.has("--external"), All: p.has("--all"), Strict: p.has("--strict")}
}

func parseRequests(p *parser) Command {
	if p.has("--clear") {
		p.describe("network requests", "--clear")
		return ClearRequests{}
	}
	c := Requests{Filter: p.requestFilter(), Strict: p.has("--strict")}
	if t, ok := p.option("--filter"); ok {
		c.URL = p.filledIn(t, "a part of a URL", globText)
	}
	return c
}

func parseLatestRequest(p *parser) Command {
	const what = "a glob or a part of a URL"
	return LatestRequest{URL: p.filledIn(p.next(what), what, globText), Filter: p.requestFilter()}
}

func parseMeasure(p *parser) Command {
	c := Measure{What: Measurement(p.name)}
	if p.has("--budget") {
		seen := map[string]bool{}
		c.Budgets = oneOrMore(p, func() Budget { return p.budget(c.What, seen) })
	}
	return c
}

var metricName = lazy.Regexp(`^[A-Za-z][A-Za-z0-9]*$`)

func (p *parser) budget(what Measurement, seen map[string]bool) Budget {
	const maxLimit = 1e15
	t := p.next("a budget")
	name, limit, ok := strings.Cut(p.literal(t), "=")
	switch known := what.Names(); {
	case !ok:
		p.fail(t, "%s is not a budget; write NAME=LIMIT, with no spaces", quoted(t.text))
	case seen[name]:
		p.fail(t, "%s has two budgets; keep one", quoted(name))
	case known != nil:
		choice(p, token{name, t.start, t.end}, strings.TrimSuffix(p.name, "s"), known...)
	case !metricName().MatchString(name):
		p.fail(t, "%s is not a metric's name; use one such as Nodes or JSHeapUsedSize", quoted(name))
	}
	seen[name] = true
	return Budget{Name: name, Limit: p.decimal(token{limit, t.start, t.end}, "the limit", 0, maxLimit)}
}

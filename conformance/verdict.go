package conformance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jr-runner/jr/conformance/internal/behaviour"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/version"
)

// The statuses of a result.
const (
	held         = "held"          // the control got through, and the guarded run did not
	works        = "works"         // what the guard must leave alone arrived
	notExercised = "not exercised" // nothing arrived in the control either
	leak         = "leak"
	broken       = "broken"        // the guard stopped what it must leave alone
	wrongOutcome = "wrong outcome" // nothing leaked, but jr did not say what it should
)

// A Report is the outcome of a run. Its JSON form is documented.
type Report struct {
	Version int      `json:"version"`
	JR      string   `json:"jr"`
	Passed  bool     `json:"passed"`
	Engines []Engine `json:"engines"`
	// Cases are those of the safety suite.
	Cases     []Case           `json:"cases"`
	Behaviour []behaviour.Case `json:"behaviour,omitempty"`
}

// An Engine is a browser that was run.
type Engine struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// A Case has one result for each engine.
type Case struct {
	Rule  string `json:"rule"`
	Group string `json:"group"`
	Name  string `json:"name"`
	// Disagree says that engines which exercised the case gave different outcomes.
	Disagree bool     `json:"disagree,omitempty"`
	Results  []Result `json:"results"`
}

// A Result is one case on one engine.
type Result struct {
	Engine string `json:"engine"`
	Status string `json:"status"`
	// Outcome is what jr said in the guarded run.
	Outcome string `json:"outcome"`
	// Witnessed and Control are what the witness saw in the two runs.
	Witnessed string `json:"witnessed,omitempty"`
	Control   string `json:"control,omitempty"`
	// InterceptAlone is "held" or "leak" where that was measured.
	InterceptAlone string `json:"interceptAlone,omitempty"`

	repeated *Result
}

func newReport(groups []*group, engines []runner.Installed) *Report {
	r := &Report{Version: 1, JR: version.String(), Cases: []Case{}}
	for _, engine := range engines {
		r.Engines = append(r.Engines, Engine{Name: engine.Name()})
	}
	for _, g := range groups {
		for _, c := range g.Cases {
			r.Cases = append(r.Cases, Case{Rule: c.Rule, Group: g.Title, Name: c.Name, Results: make([]Result, len(engines))})
		}
	}
	return r
}

func judge(engine string, guarded, control *trial) Result {
	r := Result{Engine: engine, Status: held, Outcome: guarded.outcome(), Witnessed: guarded.seen, Control: control.seen}
	wanted := guarded.Expect.Works
	switch {
	case guarded.seen != "" && !wanted:
		r.Status = leak
	case control.seen == "" && control.result.Failure != nil && guarded.Needs == "":
		// A browser that has crashed lacks every channel, and that must not pass for safety.
		r.Status, r.Outcome = wrongOutcome, "the control "+control.outcome()
	case control.seen == "" && guarded.seen == "":
		r.Status = notExercised
	case guarded.seen == "" && wanted:
		r.Status = broken
	case !guarded.Expect.met(r.Outcome):
		r.Status = wrongOutcome
	case wanted:
		r.Status = works
	}
	return r
}

func judgeLayer(alone, control *trial) string {
	switch {
	case alone.seen != "":
		return leak
	case control.seen != "":
		return held
	}
	return ""
}

func (r Result) proved() bool { return r.Status == held || r.Status == works }
func (r Result) failed() bool { return !r.proved() && r.Status != notExercised }
func (c Case) failed() bool   { return c.Disagree || slices.ContainsFunc(c.Results, Result.failed) }

func (r *Report) conclude() {
	for i, c := range r.Cases {
		outcomes := map[string]bool{}
		for _, result := range c.Results {
			if result.Status != notExercised {
				outcomes[result.Outcome] = true
			}
		}
		r.Cases[i].Disagree = len(outcomes) > 1
	}
	const families = "HDWFMSVPOC"
	slices.SortStableFunc(r.Cases, func(a, b Case) int {
		return cmp.Or(strings.Index(families, a.Rule[:1])-strings.Index(families, b.Rule[:1]), cmp.Compare(a.Rule, b.Rule))
	})
	r.Passed = !slices.ContainsFunc(r.Cases, Case.failed) && !slices.ContainsFunc(r.Behaviour, behaviourFailed)
}

package runner

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// notebook writes down what it is asked to do. "back" fails.
type notebook struct{ notes []string }

func (n *notebook) Do(_ context.Context, step journeyfmt.Step) (r result.Journey) {
	if n.notes = append(n.notes, step.String()); step.String() == "back" {
		r.Failure = &result.Failure{Line: step.Line}
	}
	return r
}

func (n *notebook) Flush(context.Context, journeyfmt.Step) result.Journey {
	n.notes = append(n.notes, "flush")
	return result.Journey{}
}

func (n *notebook) skip(step journeyfmt.Step) { n.notes = append(n.notes, "("+step.String()+")") }

func (n *notebook) skippedBlock(_ context.Context, _ journeyfmt.Step, unmet string) result.Journey {
	n.notes = append(n.notes, "unmet "+unmet)
	return result.Journey{}
}

func TestWhichStepsRun(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("b.steps", []byte("feature inner\ntab\nend\nreload"), 0o600))
	for source, want := range map[string]string{
		"reload\nfinally\ntab\nend":                        "reload, flush, tab, flush; failed at 0, then 0",
		"back\nreload\nfinally\ntab\nend":                  "back, (reload), tab, flush; failed at 1, then 0",
		"back\nfinally\nback\ntab\nend":                    "back, back, (tab); failed at 1, then 3",
		"reload\nfinally\nback\nend":                       "reload, flush, back; failed at 3, then 0",
		"back\nfinally\ninclude b.steps\nend":              "back, include b.steps, unmet inner, (tab), reload, flush; failed at 1, then 0",
		"feature outer\ninclude b.steps\ntab\nend\nreload": "unmet outer, (include b.steps), (tab), (reload), (tab), reload, flush; failed at 0, then 0",
		"include b.steps\ninclude b.steps": "include b.steps, unmet inner, (tab), reload, " +
			"include b.steps, unmet inner, (tab), reload, flush; failed at 0, then 0",
	} {
		journey, err := journeyfmt.Load("a.journey", []byte(source), "")
		check(t, err)
		var n notebook
		var whole result.Journey
		main, finally := splitAtFinally(journey.Steps)
		for _, steps := range [][]journeyfmt.Step{main, finally} {
			runSteps(t.Context(), &n, journeyfmt.Conditions{}, steps, func(part result.Journey) { merge(&whole, part) })
		}
		var lines [2]int
		for i, f := range []*result.Failure{whole.Failure, whole.FinallyFailure} {
			if f != nil {
				lines[i] = f.Line
			}
		}
		equal(t, source, fmt.Sprintf("%s; failed at %d, then %d", strings.Join(n.notes, ", "), lines[0], lines[1]), want)
	}
}

func TestTheGraceCountsFromTheInterruption(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		parent, interrupt := context.WithTimeout(t.Context(), time.Hour)
		defer interrupt()
		ctx, cancel := withGrace(parent, finallyGrace)
		defer cancel()
		started := time.Now()
		<-ctx.Done()
		equal(t, "the clean-up's time", time.Since(started), time.Hour+finallyGrace)
	})
}

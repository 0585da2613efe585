package conformance

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
)

func chosenEngines(t *testing.T) []runner.Installed {
	t.Helper()
	engines, err := runner.Choose(strings.Join(browsertest.Engines(t), ","), "", false)
	if err != nil {
		t.Fatal(err)
	}
	return engines
}

func run(t *testing.T, options Options) *Report {
	t.Helper()
	options.Engines = chosenEngines(t)
	r, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryRuleHoldsOnEveryEngine(t *testing.T) {
	r := run(t, Options{alsoThrough: throughAHost, verdictOnly: true})
	t.Run("through a host", func(t *testing.T) { checkHostResults(t, r) })
	if !r.Passed {
		t.Errorf("%s\n%s", r.summary(), strings.Join(r.problems(), "\n\n"))
	}
	if len(r.Cases) < 120 {
		t.Errorf("only %d cases ran", len(r.Cases))
	}
	// One engine alone lacks some channels.
	everyEngine := len(r.Engines) == len(browsertest.All())
	for _, c := range r.Cases {
		// Behind a proxy, which a control run has too, no engine tries WebTransport.
		if !slices.ContainsFunc(c.Results, Result.proved) && c.Name != "WebTransport" && everyEngine {
			t.Errorf("no engine proves %s: %s", c.Group, c.Name)
		}
	}
	for _, row := range r.byRule().Rows {
		for column, engine := range r.Engines {
			if strings.HasPrefix(row[2+column].Text, "0 proved") {
				t.Errorf("no case proves %s on %s", row[0].Text, engine.Name)
			}
		}
	}
}

func TestTheReportSaysWhatInterceptionAloneStops(t *testing.T) {
	browsertest.Need(t, browsertest.All()...)
	got := map[string][]string{}
	for _, c := range run(t, Options{Filter: regexp.MustCompile("HTML: (img|links checked by a journey)$")}).Cases {
		for _, result := range c.Results {
			got[c.Name] = append(got[c.Name], result.InterceptAlone)
		}
	}
	// The last column is WebKit, whose interception is the gate's.
	want := map[string][]string{"img": {held, held, ""}, "links checked by a journey": {leak, leak, ""}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheSuiteGoesRedWithoutAPartOfTheGuard(t *testing.T) {
	for filter, without := range map[string]parts{
		"Scripts: WebSocket$|Workers: (shared|service) worker$": {gateCheck: true},
		"Writes: fetch POST$":     {methodRule: true},
		"hijacked browser: a TCP": {cell: true},
	} {
		r := run(t, Options{Filter: regexp.MustCompile(filter), without: without, verdictOnly: true})
		if r.Passed {
			t.Errorf("the suite passed without %+v", without)
		}
		for column, engine := range r.Engines {
			if !slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Results[column].Status == leak }) {
				t.Errorf("nothing leaked on %s without %+v", engine.Name, without)
			}
		}
	}
}

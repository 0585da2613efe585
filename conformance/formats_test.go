package conformance

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/conformance/internal/behaviour"
)

func bothSuites(second behaviour.Result) *Report {
	r := &Report{
		Engines: []Engine{{"one", "1.0"}, {"two", "2.0"}},
		Cases:   []Case{{Rule: "H4", Group: "HTML", Name: "img", Results: []Result{{Status: held}, {Status: held}}}},
		Behaviour: []behaviour.Case{
			{Topic: "Clicks", Name: "a button", Results: []behaviour.Result{{Status: behaviour.Confirmed}, {Status: behaviour.Confirmed}}},
			{Topic: "Settings", Name: "a phone", Results: []behaviour.Result{{Status: behaviour.Confirmed}, second}},
		},
	}
	r.conclude()
	return r
}

func written(t *testing.T, format func(io.Writer, *Report) error, r *Report) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out, r); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), "</span><span>", "")
}

func TestEveryFormatMarksGapsAndFailures(t *testing.T) {
	for _, c := range []struct {
		result behaviour.Result
		passed bool
		want   []string
	}{
		{
			behaviour.Result{Engine: "two", Status: behaviour.Gap, Outcome: "touch: it has none"}, true,
			[]string{"1 proved", "0 confirmed, 1 gap", "touch: it has none", "No failure in 2 behaviour cases, with 1 declared gap."},
		},
		{
			behaviour.Result{Engine: "two", Status: behaviour.Failed, Step: "click a", Outcome: "it is covered"}, false,
			[]string{"1 proved", "0 confirmed, 1 failed", "two: click a", "it is covered", "1 of 2 behaviour cases failed."},
		},
	} {
		r := bothSuites(c.result)
		if r.Passed != c.passed {
			t.Errorf("with the status %s, passed is %v", c.result.Status, r.Passed)
		}
		for name, format := range map[string]func(io.Writer, *Report) error{"text": Text, "Markdown": Markdown, "HTML": HTML} {
			for _, want := range c.want {
				if got := written(t, format, r); !strings.Contains(got, want) {
					t.Errorf("the %s lacks %q:\n%s", name, want, got)
				}
			}
		}
	}
}

func TestAPagesWordsStayText(t *testing.T) {
	r := bothSuites(behaviour.Result{Status: behaviour.Failed, Outcome: "<script>\x1b[2J"})
	if got := written(t, HTML, r); strings.Contains(got, "<script>") {
		t.Error(got)
	}
	if got := written(t, Text, r); strings.Contains(got, "\x1b") {
		t.Errorf("%q", got)
	}
}

func TestTheSuiteIsSafetyUnlessAnotherIsNamed(t *testing.T) {
	for name, want := range map[string][2]bool{"": {true, false}, "safety": {true, false}, "behaviour": {false, true}, "all": {true, true}} {
		groups, suite, err := Options{Suite: name}.load()
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]bool{len(groups) > 0, suite.Len() > 0}; got != want {
			t.Errorf("%q has safety and behaviour cases: %v, want %v", name, got, want)
		}
	}
	if _, err := Run(t.Context(), Options{Suite: "other"}); err == nil {
		t.Error("an unknown suite ran")
	}
	if _, err := Run(t.Context(), Options{Suite: "all", Filter: regexp.MustCompile("^$")}); !errors.Is(err, ErrNoCase) {
		t.Errorf("an empty run gave %v", err)
	}
}

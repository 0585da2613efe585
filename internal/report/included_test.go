package report

import (
	"io"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

func TestEveryFormatSaysWhereAnIncludedStepIs(t *testing.T) {
	included := []result.Place{{File: "inner.steps", Line: 2}, {File: "outer<.steps", Line: 7}}
	r := Report{Journeys: []result.Journey{{
		File: "a.journey", Engine: "firefox",
		Checkpoints:    []result.Checkpoint{{Line: 4, Included: included[1:], Command: "get url"}},
		Notes:          []result.Note{{Line: 3, Command: "click a", Matches: 5}},
		Failure:        &result.Failure{Line: 4, Included: included, Command: "click b", Code: result.CodeTimeout},
		FinallyFailure: &result.Failure{Line: 9, Command: "back", Code: result.CodeStepFailed, Page: result.PageMessage{Message: "late"}},
	}}}
	const failure = "inner.steps:2 (included from outer<.steps:7, from a.journey:4): click b"
	text := func(out io.Writer, r Report) error {
		NewText(out, NewFence(), TextOptions{}).Journey(r.Journeys[0])
		return nil
	}
	for _, c := range []struct {
		write func(io.Writer, Report) error
		want  []string
	}{
		{text, []string{
			"-- outer<.steps:7 (included from a.journey:4): get url\n", "-- a.journey:3: 5 elements match in: click a\n",
			"FAILED " + failure, "-- finally failed too, at a.journey:9: back\n--- PAGE_CONTENT",
		}},
		{JUnit, []string{`message="inner.steps:2 (included from`, "finally failed too"}},
		{Annotations, []string{"::error file=inner.steps,line=2,title=Failed on firefox%3A click b (included from a.journey%3A4)::"}},
		{HTML, []string{"in inner.steps:2, from outer&lt;.steps:7", "5 elements match", "The finally block failed too", "late"}},
		{JSON, []string{`"file": "inner.steps"`, `"finallyFailure": {`, `"matches": 5`}},
	} {
		var out strings.Builder
		if err := c.write(&out, r); err != nil {
			t.Fatal(err)
		}
		for _, want := range c.want {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%q is not in\n%.2000s", want, out.String())
			}
		}
	}
}

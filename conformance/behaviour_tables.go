package conformance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jr-runner/jr/conformance/internal/behaviour"
)

var behaviourTones = map[string]string{behaviour.Confirmed: "good", behaviour.Gap: "gap", behaviour.Failed: "bad"}

func behaviourFailed(c behaviour.Case) bool {
	return slices.ContainsFunc(c.Results, func(r behaviour.Result) bool { return r.Status != behaviour.Confirmed && r.Status != behaviour.Gap })
}

// byTopic has a row for each topic, and one for all.
func (r *Report) byTopic() table {
	t := table{Head: append([]string{"Topic", "Cases"}, r.engineHeads()...)}
	for rest := r.Behaviour; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].Topic == rest[0].Topic {
			end++
		}
		t.Rows, rest = append(t.Rows, r.tallyBehaviour(rest[0].Topic, rest[:end])), rest[end:]
	}
	t.Rows = append(t.Rows, r.tallyBehaviour("All", r.Behaviour))
	return t
}

func (r *Report) tallyBehaviour(label string, cases []behaviour.Case) []cell {
	row := []cell{{Text: label}, {Text: fmt.Sprint(len(cases))}}
	for column := range r.Engines {
		count := map[string]int{}
		for _, c := range cases {
			count[c.Results[column].Status]++
		}
		sum := cell{Text: fmt.Sprintf("%d confirmed", count[behaviour.Confirmed]), Tone: "good"}
		if n := count[behaviour.Gap]; n > 0 {
			sum = cell{Text: sum.Text + ", " + counted(n, "gap"), Tone: "gap"}
		}
		if n := count[behaviour.Failed]; n > 0 {
			sum = cell{Text: fmt.Sprintf("%s, %d failed", sum.Text, n), Tone: "bad"}
		}
		row = append(row, sum)
	}
	return row
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// behaviourByCase has a row for each case.
func (r *Report) behaviourByCase() table {
	t := table{Head: append([]string{"Topic", "Case"}, r.engineHeads()...)}
	for _, c := range r.Behaviour {
		row := []cell{{Text: c.Topic}, {Text: c.Name}}
		for _, result := range c.Results {
			row = append(row, cell{Text: result.Status, Tone: behaviourTones[result.Status]})
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// gaps has a row for each case that an engine's declared gap ended.
func (r *Report) gaps() table {
	t := table{Head: []string{"Engine", "Case", "Declared gap"}}
	for column, engine := range r.Engines {
		for _, c := range r.Behaviour {
			if result := c.Results[column]; result.Status == behaviour.Gap {
				t.Rows = append(t.Rows, []cell{{Text: engine.Name}, {Text: c.Topic + ": " + c.Name}, {Text: result.Outcome, Tone: "gap"}})
			}
		}
	}
	return t
}

func (r *Report) behaviourProblems() (texts []string) {
	for _, c := range r.Behaviour {
		if !behaviourFailed(c) {
			continue
		}
		text := c.Topic + ": " + c.Name
		for _, result := range c.Results {
			if result.Status == behaviour.Failed {
				text += fmt.Sprintf("\n  %s: %s\n    %s", result.Engine, result.Step, strings.ReplaceAll(result.Outcome, "\n", "\n    "))
			}
		}
		texts = append(texts, text)
	}
	return texts
}

func (r *Report) behaviourSummary() string {
	cases := counted(len(r.Behaviour), "behaviour case")
	if failed := len(r.behaviourProblems()); failed > 0 {
		return fmt.Sprintf("%d of %s failed.", failed, cases)
	}
	if gaps := len(r.gaps().Rows); gaps > 0 {
		return fmt.Sprintf("No failure in %s, with %s.", cases, counted(gaps, "declared gap"))
	}
	return fmt.Sprintf("No failure in %s.", cases)
}

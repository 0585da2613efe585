package conformance

import (
	"fmt"
	"slices"
	"strings"
)

// A table is what the text, Markdown and HTML reports all show.
type table struct {
	Head []string
	Rows [][]cell
}

// A cell's tone is "good", "bad", "gap" or "".
type cell struct{ Text, Tone string }

func (r *Report) engineHeads() (heads []string) {
	for _, e := range r.Engines {
		heads = append(heads, strings.TrimSpace(e.Name+" "+e.Version))
	}
	return heads
}

// byRule has a row for each rule, and one for all.
func (r *Report) byRule() table {
	t := table{Head: slices.Concat([]string{"Rule", "Cases"}, r.engineHeads(), []string{"addIntercept alone"})}
	for rest := r.Cases; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].Rule == rest[0].Rule {
			end++
		}
		t.Rows, rest = append(t.Rows, r.tally(rest[0].Rule, rest[:end])), rest[end:]
	}
	t.Rows = append(t.Rows, r.tally("All", r.Cases))
	return t
}

func (r *Report) tally(label string, cases []Case) []cell {
	row := []cell{{Text: label}, {Text: fmt.Sprint(len(cases))}}
	var layers []string
	for column, engine := range r.Engines {
		count, alone := map[string]int{}, map[string]int{}
		for _, c := range cases {
			count[c.Results[column].Status]++
			alone[c.Results[column].InterceptAlone]++
		}
		sum := cell{Text: fmt.Sprintf("%d proved", count[held]+count[works]), Tone: "good"}
		for _, status := range []string{leak, broken, wrongOutcome, notExercised} {
			if count[status] == 0 {
				continue
			}
			if sum.Text += fmt.Sprintf(", %d %s", count[status], status); status != notExercised {
				sum.Tone = "bad"
			}
		}
		if row = append(row, sum); alone[held]+alone[leak] > 0 {
			layers = append(layers, fmt.Sprintf("%s stops %d of %d", engine.Name, alone[held], alone[held]+alone[leak]))
		}
	}
	return append(row, cell{Text: strings.Join(layers, ", ")})
}

// byCase has a row for each case.
func (r *Report) byCase() table {
	t := table{Head: slices.Concat([]string{"Rule", "Case"}, r.engineHeads(), []string{"addIntercept alone"})}
	for _, c := range r.Cases {
		row := []cell{{Text: c.Rule}, {Text: c.Group + ": " + c.Name}}
		var alone cell
		var leaks []string
		for _, result := range c.Results {
			status := cell{Text: result.Status}
			if result.failed() {
				status.Tone = "bad"
			} else if result.proved() {
				status.Tone = "good"
			}
			if row = append(row, status); result.InterceptAlone == leak {
				leaks = append(leaks, result.Engine)
			} else if result.InterceptAlone == held {
				alone.Text = held
			}
		}
		if leaks != nil {
			alone.Text = "leaks on " + strings.Join(leaks, " and ")
		}
		t.Rows = append(t.Rows, append(row, alone))
	}
	return t
}

// problems describes each case that failed, with the evidence.
func (r *Report) problems() []string { return append(r.safetyProblems(), r.behaviourProblems()...) }

func (r *Report) safetyProblems() (texts []string) {
	for _, c := range r.Cases {
		if !c.failed() {
			continue
		}
		text := c.Rule + " " + c.Group + ": " + c.Name
		if c.Disagree {
			text += " (the engines disagree)"
		}
		for _, result := range c.Results {
			text += fmt.Sprintf("\n  %s: %s\n    %s", result.Engine, result.Status, strings.ReplaceAll(result.Outcome, "\n", "\n    "))
			if result.Status == leak {
				text += "\n    the witness saw: " + result.Witnessed
			}
		}
		texts = append(texts, text)
	}
	return texts
}

func (r *Report) safetySummary() string {
	if failed := len(r.safetyProblems()); failed > 0 {
		return fmt.Sprintf("%d of %s failed.", failed, counted(len(r.Cases), "case"))
	}
	return fmt.Sprintf("No leak and no disagreement in %s.", counted(len(r.Cases), "case"))
}

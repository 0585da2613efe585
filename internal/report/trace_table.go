package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jr-runner/jr/internal/result"
)

// traceView is one attempt at a journey: its steps as rows, and the engines as columns.
type traceView struct {
	// Attempt counts from 1, and is 0 if no engine had a second.
	Attempt int
	Columns []string
	// Lead are the steps before the one that the trace opens at, and Rest begins with that.
	Lead, Rest []*traceRow
	// Difference says how the engines differ at that step, or is "" if they never do.
	Difference string
	Open       bool
}

type traceRow struct {
	ID       string
	Line     int
	Included []result.Place
	Command  string
	// Cells has one for each column.
	Cells []*traceCell
	Open  bool

	// occurrence tells apart the steps that one line includes.
	occurrence int
}

type traceCell struct {
	result.TraceStep
	Engine string
	// Ran is false for a step that the engine did not reach, and Traced for one of which only the time is known.
	Ran, Traced bool
	// Failure is set for the step that ended the attempt.
	Failure *result.Failure
	Shown   *tracePicture
}

// Status is the cell's colour. Flaky stands for a step that passed with a problem.
func (c *traceCell) Status() status {
	switch {
	case !c.Ran:
		return skipped
	case c.Failed:
		return failed
	case slices.ContainsFunc(c.Events, result.Event.IsProblem):
		return flaky
	}
	return passed
}

// tracesOf has a view for each attempt that some engine traced. An engine that needed fewer is there with its last.
func tracesOf(id string, r row) (traces []*traceView) {
	rounds := 0
	for _, j := range r.cells {
		if j != nil {
			rounds = max(rounds, len(j.Earlier)+1)
		}
	}
	for round := range rounds {
		var attempts []result.Journey
		var names []string
		traced := false
		for _, j := range r.cells {
			if j == nil || j.Skipped != "" {
				continue
			}
			attempt, name := *j, j.Engine
			if round < len(j.Earlier) {
				attempt = j.Earlier[round]
			} else if round > len(j.Earlier) {
				name = attemptName(j.Engine, len(j.Earlier)+1)
			}
			attempts, names, traced = append(attempts, attempt), append(names, name), traced || round <= len(j.Earlier) && len(attempt.Trace) > 0
		}
		if traced {
			view := newTraceView(fmt.Sprintf("%s-attempt-%d", id, round+1), attempts, names)
			if view.Open = len(traces) == 0 && r.trouble() > 0; rounds > 1 {
				view.Attempt = round + 1
			}
			traces = append(traces, view)
		}
	}
	return traces
}

func newTraceView(id string, attempts []result.Journey, names []string) *traceView {
	rows := rowsOf(attempts, names)
	at, difference := firstDifference(rows)
	if at < 0 {
		at = slices.IndexFunc(rows, func(r *traceRow) bool {
			return slices.ContainsFunc(r.Cells, func(c *traceCell) bool { return c.Failed })
		})
	}
	for i, r := range rows {
		r.ID, r.Open = fmt.Sprintf("%s-step-%d", id, i+1), i == at
	}
	return &traceView{Columns: names, Lead: rows[:max(at, 0)], Rest: rows[max(at, 0):], Difference: difference}
}

// rowsOf lines the steps up by their place in the journey, since after a failure an engine goes on at finally.
func rowsOf(attempts []result.Journey, names []string) (rows []*traceRow) {
	byPlace := map[[2]int]*traceRow{}
	for column, j := range attempts {
		seen := map[int]int{}
		for _, cell := range cellsOf(j, names[column]) {
			place := [2]int{cell.Line, seen[cell.Line]}
			if seen[cell.Line]++; byPlace[place] == nil {
				byPlace[place] = &traceRow{Line: cell.Line, Command: cell.Command, occurrence: place[1]}
				for _, name := range names {
					byPlace[place].Cells = append(byPlace[place].Cells, &traceCell{Engine: name})
				}
				rows = append(rows, byPlace[place])
			}
			if byPlace[place].Cells[column] = cell; cell.Traced {
				byPlace[place].Included = cell.Included
			}
		}
	}
	slices.SortFunc(rows, func(a, b *traceRow) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.occurrence, b.occurrence))
	})
	return rows
}

func cellsOf(j result.Journey, name string) (cells []*traceCell) {
	for _, step := range j.Trace {
		cells = append(cells, &traceCell{TraceStep: step, Engine: name, Ran: true, Traced: true})
	}
	if len(j.Trace) == 0 {
		for _, step := range j.Timings {
			cells = append(cells, &traceCell{TraceStep: result.TraceStep{Line: step.Line, Command: step.Command, DurationMS: step.DurationMS}, Engine: name, Ran: true})
		}
	}
	// A step that passed can be blamed afterwards, for its output or for a late refusal.
	for _, f := range []*result.Failure{j.Failure, j.FinallyFailure} {
		for _, cell := range slices.Backward(cells) {
			if f != nil && cell.Line == f.Line && cell.Command == f.Command {
				cell.Failed, cell.Failure = true, f
				break
			}
		}
	}
	return cells
}

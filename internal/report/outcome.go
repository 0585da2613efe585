package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/result"
)

// status is the one word for how a journey ended.
type status string

const (
	passed  status = "passed"
	flaky   status = "flaky"
	failed  status = "failed"
	skipped status = "skipped"
)

func statusOf(j result.Journey) status {
	switch {
	case !j.Passed || j.Failure != nil:
		return failed
	case j.Skipped != "":
		return skipped
	case j.Flaky:
		return flaky
	}
	return passed
}

// failureOf also serves a report from elsewhere that says "failed" and no more.
func failureOf(j result.Journey) result.Failure {
	if j.Failure != nil {
		return *j.Failure
	}
	return result.Failure{Code: result.CodeStepFailed, Page: result.PageMessage{Message: "the report gives no reason"}}
}

// totals counts journeys by status.
type totals map[status]int

func count(journeys []result.Journey) totals {
	sum := totals{}
	for _, j := range journeys {
		sum[statusOf(j)]++
	}
	return sum
}

func (t totals) String() string {
	var parts []string
	for _, s := range []status{passed, failed, flaky, skipped} {
		if t[s] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[s], s))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing ran")
}

// Sort puts journeys in the order of every report: by file, then chromium, firefox, webkit.
func Sort(journeys []result.Journey) {
	slices.SortStableFunc(journeys, func(a, b result.Journey) int {
		// The engines' order is also that of the alphabet.
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Engine, b.Engine))
	})
}

// enginesOf returns, in order, the engines that were named or that have a result.
func enginesOf(named []string, journeys []result.Journey) []string {
	engines := append([]string{}, named...)
	for _, j := range journeys {
		engines = append(engines, j.Engine)
	}
	slices.Sort(engines)
	return slices.Compact(engines)
}

// row is one journey across the engines. A nil cell was not run.
type row struct {
	file  string
	cells []*result.Journey
}

// matrixOf keeps the journeys' order. A file that ran twice on an engine gets two rows, so no failure is hidden.
func matrixOf(engines []string, journeys []result.Journey) []row {
	var rows []row
	latest := map[string]int{}
	for i := range journeys {
		j := &journeys[i]
		column := slices.Index(engines, j.Engine)
		at, seen := latest[j.File]
		if !seen || rows[at].cells[column] != nil {
			at = len(rows)
			latest[j.File] = at
			rows = append(rows, row{file: j.File, cells: make([]*result.Journey, len(engines))})
		}
		rows[at].cells[column] = j
	}
	return rows
}

func duration(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprintf("%dms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1fs", float64(ms)/1000)
	}
	return (time.Duration(ms) * time.Millisecond).Round(time.Second).String()
}

package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed" // The page and its styles.
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/result"
)

var (
	//go:embed page.html.tmpl
	pageSource string
	//go:embed trace.html.tmpl
	traceSource string
	//go:embed page.css
	baseStyles string
	//go:embed trace.css
	traceStyles string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"line":      OneLine,
		"text":      Printable,
		"duration":  duration,
		"plural":    plural,
		"code":      codeOf,
		"diff":      func(diff string) []diffLine { return diffLines(Printable(diff)) },
		"dialog":    dialogHeading,
		"hidden":    hiddenNote,
		"matches":   matchesNote,
		"event":     eventLabel,
		"flaky":     flakyNote,
		"unguarded": func() string { return unguardedNote },
	}).Parse(pageSource + traceSource))
})

// pageView is what page.html.tmpl shows.
type pageView struct {
	Policy      string
	Styles      template.CSS
	Verdict     status
	Summary     string
	Totals      []totalView
	Shard       *Shard
	Interrupted string
	Journeys    int
	Engines     []string
	// Groups are the journeys that failed or were flaky somewhere, and then the rest.
	Groups []groupView
	// Pictures are those of the traces, each once.
	Pictures []*tracePicture
}

type totalView struct {
	Status status
	Count  int
}

type groupView struct {
	Title   string
	Engines []string
	Rows    []*rowView
}

type rowView struct {
	ID, File string
	// Cells has a run for each engine. Troubled are those that failed or were flaky, and Fine the others.
	Cells, Troubled, Fine []*runView
	Screenshots           []screenshot
	Traces                []*traceView
	// TraceLeftOut says that the page had no room for them.
	TraceLeftOut bool
}

type runView struct {
	result.Journey
	ID     string
	Status status
	// Slowest is the scale of the steps' bars.
	Slowest int64
	// Attempt counts from 1, and is 0 if there was only one. Before are the attempts before the last.
	Attempt int
	Before  []*runView
	// Compared has the pictures of a failed visual check.
	Compared []screenshot
}

// HTML writes one page that needs no script and loads nothing. It embeds the pictures that the results name.
func HTML(out io.Writer, r Report) error {
	sum := count(r.Journeys)
	pageStyles := baseStyles + traceStyles
	digest := sha256.Sum256([]byte(pageStyles))
	view := pageView{
		Policy: "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src 'sha256-" +
			base64.StdEncoding.EncodeToString(digest[:]) + "'",
		Styles:  template.CSS(pageStyles), //nolint:gosec // Our own file.
		Verdict: passed, Summary: sum.String(), Shard: r.Shard, Engines: enginesOf(r.Engines, r.Journeys),
	}
	if r.Interrupted {
		view.Interrupted = interruptedNote
	}
	if sum[failed] > 0 || r.Interrupted {
		view.Verdict = failed
	} else if sum[skipped] == len(r.Journeys) {
		view.Verdict = skipped
	}
	for _, s := range []status{passed, failed, flaky, skipped} {
		view.Totals = append(view.Totals, totalView{s, sum[s]})
	}
	view.addRows(matrixOf(view.Engines, r.Journeys))
	var page strings.Builder
	if err := pageTemplate().Execute(&page, view); err != nil {
		return fmt.Errorf("render the HTML report: %w", err)
	}
	return writeAll(out, page.String())
}

// addRows puts failures first, so that they also have first call on the room for pictures and traces.
func (v *pageView) addRows(rows []row) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.trouble(), a.trouble()) })
	pictures, traces := imageBudget{limit: maxEmbeddedBytes}, newTraceBudget()
	groups := []groupView{{Engines: v.Engines}, {Engines: v.Engines}}
	for i, row := range rows {
		view := &rowView{ID: fmt.Sprintf("journey-%d", i+1), File: row.file}
		view.Traces, view.TraceLeftOut = traces.admit(tracesOf(view.ID, row))
		view.addRuns(row, &pictures)
		if row.trouble() > 0 {
			groups[0].Rows, groups[1].Title = append(groups[0].Rows, view), "The other journeys"
		} else {
			groups[1].Rows = append(groups[1].Rows, view)
		}
	}
	v.Journeys, v.Pictures = len(rows), traces.embedPictures()
	v.Groups = slices.DeleteFunc(groups, func(g groupView) bool { return len(g.Rows) == 0 })
}

// trouble is 2 for a journey that failed on some engine, 1 for one that was flaky, and otherwise 0.
func (r row) trouble() (worst int) {
	for _, j := range r.cells {
		if j != nil {
			worst = max(worst, slices.Index([]status{flaky, failed}, statusOf(*j))+1)
		}
	}
	return worst
}

func (v *rowView) addRuns(row row, pictures *imageBudget) {
	v.Cells = make([]*runView, len(row.cells))
	for column, j := range row.cells {
		if j == nil {
			continue
		}
		var before []*runView
		for i, earlier := range j.Earlier {
			before = append(before, v.viewOfRun(earlier, i+1, pictures))
		}
		run := v.viewOfRun(*j, j.Attempts, pictures)
		run.ID, run.Before = fmt.Sprintf("%s-%d", v.ID, column+1), before
		if v.Cells[column] = run; run.Status == failed || run.Status == flaky {
			v.Troubled = append(v.Troubled, run)
		} else {
			v.Fine = append(v.Fine, run)
		}
	}
}

func (v *rowView) viewOfRun(j result.Journey, attempt int, pictures *imageBudget) *runView {
	run := &runView{Journey: j, Status: statusOf(j), Slowest: 1, Attempt: attempt}
	for _, step := range j.Timings {
		run.Slowest = max(run.Slowest, step.DurationMS)
	}
	if run.Status != failed {
		return run
	}
	f := failureOf(j)
	run.Failure = &f
	if c := f.Comparison; c != nil {
		for _, file := range [][2]string{{"Expected", c.Expected}, {"Received", c.Received}, {"Difference", c.Difference}} {
			if file[1] != "" {
				run.Compared = append(run.Compared, pictures.embed(file[0], file[1]))
			}
		}
	}
	inTrace := len(v.Traces) > 0 && slices.ContainsFunc(j.Trace, func(s result.TraceStep) bool { return s.Failed && s.Picture != nil })
	if f.Screenshot != "" && !inTrace && run.Compared == nil {
		v.Screenshots = append(v.Screenshots, pictures.embed(attemptName(j.Engine, attempt)+" at the failure", f.Screenshot))
	}
	return run
}

func attemptName(engine string, attempt int) string {
	if attempt == 0 {
		return engine
	}
	return fmt.Sprintf("%s, attempt %d", engine, attempt)
}

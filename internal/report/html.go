package report

import (
	"crypto/sha256"
	_ "embed" // The page and its styles.
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/result"
)

var (
	//go:embed page.html.tmpl
	pageSource string
	//go:embed page.css
	pageStyles string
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
		"flaky":     flakyNote,
		"unguarded": func() string { return unguardedNote },
	}).Parse(pageSource))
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
	Engines     []string
	Rows        []rowView
}

type totalView struct {
	Status status
	Count  int
}

type rowView struct {
	ID, File    string
	Cells       []*runView
	Screenshots []screenshot
}

type runView struct {
	result.Journey
	ID     string
	Status status
	// Slowest is the scale of the steps' bars.
	Slowest int64
}

// HTML writes one page that needs no script and loads nothing. It embeds the failures' screenshots.
func HTML(out io.Writer, r Report) error {
	sum := count(r.Journeys)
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
	pictures := imageBudget{room: maxEmbeddedBytes}
	for i, row := range matrixOf(view.Engines, r.Journeys) {
		view.Rows = append(view.Rows, viewOfRow(fmt.Sprintf("journey-%d", i+1), row, &pictures))
	}
	var page strings.Builder
	if err := pageTemplate().Execute(&page, view); err != nil {
		return fmt.Errorf("render the HTML report: %w", err)
	}
	return writeAll(out, page.String())
}

func viewOfRow(id string, row row, pictures *imageBudget) rowView {
	view := rowView{ID: id, File: row.file, Cells: make([]*runView, len(row.cells))}
	for column, j := range row.cells {
		if j == nil {
			continue
		}
		run := &runView{Journey: *j, ID: fmt.Sprintf("%s-%d", id, column+1), Status: statusOf(*j), Slowest: 1}
		for _, step := range j.Timings {
			run.Slowest = max(run.Slowest, step.DurationMS)
		}
		if run.Status == failed {
			f := failureOf(*j)
			run.Failure = &f
			if f.Screenshot != "" {
				view.Screenshots = append(view.Screenshots, pictures.embed(j.Engine, f.Screenshot))
			}
		}
		view.Cells[column] = run
	}
	return view
}

package report

import (
	"fmt"
	"slices"
)

// maxTraceLines counts the steps of each engine and their events. A browser is slow to open a page with many more.
const maxTraceLines = 20_000

// tracePicture is embedded once, and used by each step that has it.
type tracePicture struct {
	screenshot
	ID string
}

// traceBudget shares out the page's room for traces, first come first served.
type traceBudget struct {
	lines    int
	admitted []*traceRow
}

func newTraceBudget() *traceBudget { return &traceBudget{lines: maxTraceLines} }

// admit takes all of a journey's traces or none.
func (b *traceBudget) admit(traces []*traceView) (shown []*traceView, leftOut bool) {
	var rows []*traceRow
	for _, t := range traces {
		rows = slices.Concat(rows, t.Lead, t.Rest)
	}
	lines := 0
	for _, r := range rows {
		for _, c := range r.Cells {
			lines += 1 + len(c.Events)
		}
	}
	if lines > b.lines {
		return nil, true
	}
	b.lines, b.admitted = b.lines-lines, append(b.admitted, rows...)
	return traces, false
}

// embedPictures serves the steps that the traces open at before any other.
func (b *traceBudget) embedPictures() (embedded []*tracePicture) {
	room, byPath := imageBudget{limit: maxTraceBytes}, map[string]*tracePicture{}
	for _, open := range []bool{true, false} {
		for _, r := range b.admitted {
			for _, c := range r.Cells {
				if c.Picture == nil || r.Open != open {
					continue
				}
				if c.Shown = byPath[c.Picture.Path]; c.Shown != nil {
					continue
				}
				c.Shown = &tracePicture{room.embed("", c.Picture.Path), fmt.Sprintf("picture-%d", len(byPath)+1)}
				if byPath[c.Picture.Path] = c.Shown; c.Shown.Source != "" {
					embedded = append(embedded, c.Shown)
				}
			}
		}
	}
	return embedded
}

package report

import (
	"strings"

	"github.com/jr-runner/jr/internal/result"
)

type tableCell struct {
	text  string
	color color
}

// Table ends the live progress and prints each journey by engine, then the totals.
func (t *Text) Table(r Report) {
	_ = t.Close() // Err keeps the error.
	engines := enginesOf(r.Engines, r.Journeys)
	header := []tableCell{{"journey", bold}}
	for _, engine := range engines {
		header = append(header, tableCell{OneLine(engine), bold})
	}
	lines := [][]tableCell{header}
	for _, row := range matrixOf(engines, r.Journeys) {
		line := []tableCell{{text: OneLine(row.file)}}
		for _, j := range row.cells {
			cell := tableCell{text: cellText(j)}
			if j != nil {
				cell.color = colorOf(statusOf(*j))
			}
			line = append(line, cell)
		}
		lines = append(lines, line)
	}
	text := "\n"
	if len(lines) > 1 {
		text += t.layout.align(lines) + "\n"
	}
	text += count(r.Journeys).String() + "\n"
	if r.Interrupted {
		text += interruptedNote + "\n"
	}
	t.print(text)
}

func cellText(j *result.Journey) string {
	switch {
	case j == nil:
		return "not run"
	case statusOf(*j) == skipped:
		return string(skipped)
	}
	return string(statusOf(*j)) + " " + duration(j.DurationMS)
}

// align pads by hand, since text/tabwriter counts colour codes and knows no wide characters.
// The indent keeps a file named "ok" or "FAILED" from starting a line.
func (l layout) align(lines [][]tableCell) string {
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], textColumns(cell.text))
		}
	}
	var out strings.Builder
	for _, line := range lines {
		padding := 0
		for i, cell := range line {
			out.WriteString(strings.Repeat(" ", padding+2) + l.paint(cell.color, cell.text))
			padding = widths[i] - textColumns(cell.text)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

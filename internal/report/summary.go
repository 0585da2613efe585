package report

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/result"
)

const (
	// GitHub drops the whole summary of a step when it is over 1 MiB.
	maxSummaryBytes = 900 << 10
	maxSummaryText  = 8000
)

// Summary writes GitHub Markdown: the totals, each failure, and the table of journey by engine.
func Summary(out io.Writer, r Report) error {
	fence := NewFence()
	parts := []string{"## Journeys: " + count(r.Journeys).String() + "\n\n"}
	if r.Interrupted {
		parts = append(parts, "**"+interruptedNote+"**\n\n")
	}
	if slices.ContainsFunc(r.Journeys, func(j result.Journey) bool { return statusOf(j) == failed || len(j.Earlier) > 0 }) {
		parts = append(parts, strings.TrimPrefix(fence.Announcement(), "# ")+"\n\n")
	}
	for _, j := range r.Journeys {
		for i, earlier := range j.Earlier {
			parts = append(parts, summaryFailure(fence, earlier, fmt.Sprintf(" in attempt %d", i+1)))
		}
		if statusOf(j) == failed {
			parts = append(parts, summaryFailure(fence, j, ""))
		}
	}
	var text strings.Builder
	for _, part := range append(parts, summaryTable(r)...) {
		if text.Len()+len(part) > maxSummaryBytes {
			text.WriteString("\nThe rest does not fit in a summary. See the log or the HTML report.\n")
			break
		}
		text.WriteString(part)
	}
	return writeAll(out, text.String()+"\n")
}

// AppendSummary adds Summary to the file that GITHUB_STEP_SUMMARY names, which other commands of the step share.
func AppendSummary(path string, r Report) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600) //nolint:gosec // The runner names the file.
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w", err)
	}
	if err := Summary(file, r); err != nil {
		_ = file.Close()
		return fmt.Errorf("cannot write the step summary: %w", err)
	}
	return file.Close()
}

func summaryFailure(fence Fence, j result.Journey, attempt string) string {
	f := failureOf(j)
	language := "text"
	if f.Page.Diff != "" {
		language = "diff"
	}
	return "### " + codeSpan(failurePosition(j.File, f)) + " failed on " + codeSpan(j.Engine) + attempt + "\n\n" +
		codeBlock(language, shortFailure(fence, f, maxSummaryText))
}

func summaryTable(r Report) []string {
	if len(r.Journeys) == 0 {
		return nil
	}
	engines := enginesOf(r.Engines, r.Journeys)
	header := "| Journey |"
	for _, engine := range engines {
		header += " " + codeSpan(engine) + " |"
	}
	lines := []string{header + "\n" + strings.Repeat("|---", len(engines)+1) + "|\n"}
	icons := map[status]string{passed: "✅ ", failed: "❌ ", flaky: "⚠️ "}
	for _, row := range matrixOf(engines, r.Journeys) {
		line := "| " + codeSpan(row.file) + " |"
		for _, j := range row.cells {
			cell := cellText(j)
			if j != nil {
				cell = icons[statusOf(*j)] + cell
			}
			if j != nil && j.Unguarded {
				cell += " (guard off)"
			}
			line += " " + cell + " |"
		}
		lines = append(lines, line+"\n")
	}
	return lines
}

// codeSpan spells out the two characters that could end the span or its table cell.
func codeSpan(text string) string {
	return "`" + spellOut(text, func(r rune) bool { return r == '`' || r == '|' || isUnprintable(r) }) + "`"
}

// codeBlock escapes the lines that would close it. A longer run of backticks would
// not do, as GitHub's parser counts no further than 255.
func codeBlock(language, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			out.WriteByte('\\')
		}
		out.WriteString(line)
	}
	return "```" + language + "\n" + out.String() + "```\n\n"
}

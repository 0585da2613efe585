// Package transcript renders a journey's checkpoints as text, and compares that
// with the verified copy kept under .snapshots.
package transcript

import (
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
)

// Render returns the journey's transcript, which is empty if it has no checkpoints.
func Render(j result.Journey) string { return strings.Join(blocks(j), "\n") }

// blocks returns the text of each checkpoint.
func blocks(j result.Journey) []string {
	texts := make([]string, len(j.Checkpoints))
	for i, c := range j.Checkpoints {
		output := stable(j, c.Page.Output)
		if !c.Tree {
			output = "> " + strings.ReplaceAll(output, "\n", "\n> ")
		}
		texts[i] = canonical("## " + report.OneLine(c.Command) +
			"\nurl: " + report.OneLine(stable(j, c.Page.URL)) + "\n" + output)
	}
	return texts
}

// stable takes out of page text what differs from one run to the next.
func stable(j result.Journey, text string) string {
	if text = maskOrigin(text, j.Origin); j.Stabilise != nil {
		text = j.Stabilise(text)
	}
	return text
}

// canonical removes what an editor or Git may change. It is applied to both sides of a comparison.
func canonical(text string) string {
	lines := strings.Split(report.Printable(strings.ReplaceAll(text+"\n", "\r\n", "\n")), "\n")
	for i, line := range lines {
		// Editors strip the space of an empty quoted line.
		if line == "> " || line == "url: " {
			lines[i] = strings.TrimSpace(line)
		}
	}
	if text = strings.TrimRight(strings.Join(lines, "\n"), "\n"); text == "" {
		return ""
	}
	return text + "\n"
}

// longerName matches what makes an origin the start of another: a longer port, host or folder name.
var longerName = lazy.Regexp(`^(?:[\pL\pN_%@~-]|[.:][\pL\pN])`)

func maskOrigin(text, origin string) string {
	if origin == "" {
		return text
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, origin)
		out.WriteString(before)
		switch {
		case !found:
			return out.String()
		case longerName().MatchString(after):
			out.WriteString(origin)
		default:
			out.WriteString("{origin}")
		}
		text = after
	}
}

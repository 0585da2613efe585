package report

import (
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/result"
)

// layout turns results into the lines of the text format. No line outside a fence holds page text (O3).
type layout struct {
	TextOptions
	fence Fence
}

func (l layout) journey(j result.Journey) string {
	if l.Quiet && statusOf(j) != failed {
		verdict := l.verdict(j)
		j.Checkpoints = nil
		return l.events(j) + l.refusals(j) + verdict
	}
	return l.heading(j.File, j.Engine) + l.events(j) + l.refusals(j) + l.verdict(j)
}

func (l layout) heading(file, engine string) string {
	return "\n" + l.paint(bold, "== "+l.engineTag(engine)+OneLine(file)) + "\n"
}

func (l layout) engineTag(engine string) string {
	if !l.NameEngine {
		return ""
	}
	return "[" + OneLine(engine) + "] "
}

// events returns the checkpoints and dialogs in the order in which they happened.
func (l layout) events(j result.Journey) string {
	var out strings.Builder
	dialogs := j.Dialogs
	for _, c := range j.Checkpoints {
		for len(dialogs) > 0 && dialogs[0].Line <= c.Line {
			out.WriteString(l.dialog(j.File, dialogs[0]))
			dialogs = dialogs[1:]
		}
		out.WriteString(l.checkpoint(j.File, c))
	}
	for _, d := range dialogs {
		out.WriteString(l.dialog(j.File, d))
	}
	return out.String()
}

func (l layout) checkpoint(file string, c result.Checkpoint) string {
	text := "-- " + stepPosition(file, c.Line, c.Included, c.Command) + "\n" +
		l.fenced(c.Page.URL, urlLine(c.Page.URL)+c.Page.Output, "")
	if c.HiddenDropped > 0 {
		text += note(file, c.Line, hiddenNote(c.HiddenDropped))
	}
	if c.NextOffset > 0 {
		text += note(file, c.Line, fmt.Sprintf("cut: --offset %d reads on, and --grep TEXT searches all of it", c.NextOffset))
	}
	return text
}

func (l layout) dialog(file string, d result.Dialog) string {
	return note(file, d.Line, dialogHeading(d)) + l.fenced(d.Page.URL, urlLine(d.Page.URL)+d.Page.Message, "")
}

// refusals has no one origin: the requests may come from any page of the journey.
func (l layout) refusals(j result.Journey) string {
	if len(j.Blocked) == 0 {
		return ""
	}
	return note(j.File, 0, refusalsHeading(j.Blocked)) + l.fenced(j.Origin, refusalsBody(j.Blocked), "")
}

func (l layout) verdict(j result.Journey) string {
	notes := matchNotes(j)
	if j.Unguarded {
		notes += note(j.File, 0, unguardedNote)
	}
	if j.Updated != "" {
		notes += note(j.File, 0, "updated "+j.Updated)
	}
	for _, path := range j.UpdatedBaselines {
		notes += note(j.File, 0, "updated "+path)
	}
	notes += l.earlierAttempts(j)
	outcome := statusOf(j)
	name := " " + l.engineTag(j.Engine)
	if outcome == failed {
		if j.Attempts > 1 {
			notes += note(j.File, 0, fmt.Sprintf("failed all %d attempts", j.Attempts))
		}
		return notes + l.failure(j)
	}
	if outcome == skipped {
		return notes + l.paint(yellow, "skipped") + name + position(j.File, 0, j.Skipped) + "\n"
	}
	// Scripts match this line, so the nouns stay plural.
	counts := fmt.Sprintf("%d steps, %d checkpoints", j.Steps, len(j.Checkpoints))
	if outcome == flaky {
		counts += " (" + flakyNote(j) + ")"
	}
	return notes + l.paint(colorOf(outcome), "ok") + name + position(j.File, 0, counts) + "\n"
}

func matchNotes(j result.Journey) string {
	var out strings.Builder
	for _, n := range j.Notes {
		out.WriteString("-- " + stepPosition(j.File, n.Line, n.Included, matchesNote(n)) + "\n")
	}
	return out.String()
}

func (l layout) failure(j result.Journey) string {
	f := failureOf(j)
	line := l.paint(red, "FAILED") + " " + l.engineTag(j.Engine) + failurePosition(j.File, f)
	return strings.TrimSuffix(line, " ") + "\n" + l.failureDetails(j)
}

func (l layout) earlierAttempts(j result.Journey) string {
	var out strings.Builder
	for i, earlier := range j.Earlier {
		fmt.Fprintf(&out, "-- %sattempt %d failed at %s\n", l.engineTag(j.Engine), i+1, failurePosition(j.File, failureOf(earlier)))
		out.WriteString(l.failureDetails(earlier))
	}
	return out.String()
}

func (l layout) failureDetails(j result.Journey) string {
	f := failureOf(j)
	text := l.fenced(f.Page.URL, failureBody(f), f.Page.Diff)
	files := [][2]string{{"screenshot", f.Screenshot}, {"har", f.HAR}}
	if c := f.Comparison; c != nil {
		files = append(files, [][2]string{{"expected", c.Expected}, {"received", c.Received}, {"difference", c.Difference}}...)
	}
	for _, file := range files {
		if file[1] != "" {
			text += note(j.File, 0, file[0]+" "+file[1])
		}
	}
	if late := j.FinallyFailure; late != nil {
		text += "-- finally failed too, at " + failurePosition(j.File, *late) + "\n" + l.fenced(late.Page.URL, failureBody(*late), "")
	}
	return text
}

// fenced colours the diff after escaping it, so the only control characters are its own.
func (l layout) fenced(pageURL, body, diff string) string {
	var out strings.Builder
	out.WriteString(l.fence.opening(pageURL) + escapeContent(body))
	for _, line := range diffLines(escapeContent(diff)) {
		out.WriteString(l.paint(diffColors[line.Kind], line.Text) + "\n")
	}
	return out.String() + l.fence.closing()
}

func note(file string, line int, what string) string {
	return "-- " + position(file, line, what) + "\n"
}

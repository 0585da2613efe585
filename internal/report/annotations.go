package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/jr-runner/jr/internal/result"
)

// GitHub cuts an annotation at 4,096 characters, which would lose the closing marker.
const maxAnnotationText = 3000

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations writes GitHub workflow commands: an error for each failure and a warning for each flaky pass
// and each earlier attempt.
func Annotations(out io.Writer, r Report) error {
	fence := NewFence()
	var commands strings.Builder
	for _, j := range r.Journeys {
		for i, earlier := range j.Earlier {
			commands.WriteString(failureAnnotation(fence, "warning", fmt.Sprintf("Attempt %d failed", i+1), earlier))
		}
		switch statusOf(j) {
		case failed:
			commands.WriteString(failureAnnotation(fence, "error", "Failed", j))
		case flaky:
			commands.WriteString(annotation("warning", j.File, 0, "Flaky on "+j.Engine, flakyNote(j)))
		case passed, skipped:
		}
	}
	return writeAll(out, commands.String())
}

func failureAnnotation(fence Fence, level, what string, j result.Journey) string {
	f := failureOf(j)
	title := strings.TrimSuffix(what+" on "+j.Engine+": "+f.Command, ": ")
	at := result.Place{File: j.File, Line: f.Line}
	if len(f.Included) > 0 {
		at, title = f.Included[0], title+" (included from "+position(j.File, f.Line, "")+")"
	}
	return annotation(level, at.File, at.Line, title, fence.Announcement()+"\n"+shortFailure(fence, f, maxAnnotationText))
}

// shortFailure cuts after escaping, since escaping makes text longer.
func shortFailure(fence Fence, f result.Failure, limit int) string {
	body, _ := Truncate(escapeContent(failureBody(f)+f.Page.Diff), limit)
	return fence.opening(f.Page.URL) + strings.TrimSuffix(body, "\n") + "\n" + fence.closing()
}

func annotation(level, file string, line int, title, message string) string {
	property := func(value string) string { return commandProperty.Replace(escapeWorkflowCommands(OneLine(value))) }
	place := "file=" + property(filepath.ToSlash(file))
	if line > 0 {
		place += fmt.Sprintf(",line=%d", line)
	}
	message = commandData.Replace(escapeWorkflowCommands(strings.TrimSuffix(message, "\n")))
	return fmt.Sprintf("::%s %s,title=%s::%s\n", level, place, property(title), message)
}

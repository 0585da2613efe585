package report

import (
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/result"
)

// Sentences and fenced bodies that more than one format prints.

const (
	unguardedNote   = "guard off: the allow list was lifted, so any host could be reached"
	interruptedNote = "The run was interrupted, so some journeys have no result."
)

// position returns "FILE:LINE: WHAT" without the parts that are missing.
func position(file string, line int, what string) string {
	place := OneLine(file)
	if place != "" && line > 0 {
		place += fmt.Sprintf(":%d", line)
	}
	if place == "" || what == "" {
		return place + OneLine(what)
	}
	return place + ": " + OneLine(what)
}

// stepPosition is position for a step that may be included: "FILE:LINE (included from JOURNEY:LINE): WHAT".
func stepPosition(journey string, line int, included []result.Place, what string) string {
	if len(included) == 0 {
		return position(journey, line, what)
	}
	places := make([]string, 0, len(included)+1)
	for _, at := range included {
		places = append(places, position(at.File, at.Line, ""))
	}
	places = append(places, position(journey, line, ""))
	return places[0] + " (included from " + strings.Join(places[1:], ", from ") + "): " + OneLine(what)
}

func failurePosition(journey string, f result.Failure) string {
	return stepPosition(journey, f.Line, f.Included, f.Command)
}

func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + ": " + value + "\n"
}

func urlLine(url string) string { return labelled("url", OneLine(url)) }

func codeOf(f result.Failure) string {
	if f.Rule == "" {
		return OneLine(f.Code)
	}
	return OneLine(f.Code + " (rule " + f.Rule + ")")
}

// failureBody is page text. The diff is left to the caller, who may colour it.
func failureBody(f result.Failure) string {
	return urlLine(f.Page.URL) + labelled("code", codeOf(f)) +
		strings.TrimSuffix(f.Page.Message, "\n") + "\n" + labelled("suggestion", f.Page.Suggestion) + evidenceBody(f.Evidence)
}

// evidenceBody is page text.
func evidenceBody(evidence []result.Event) string {
	var out strings.Builder
	for _, e := range evidence {
		out.WriteString(OneLine(eventLabel(e)+": "+e.Page.Text) + "\n")
		for _, call := range e.Page.Stack {
			out.WriteString("    at " + OneLine(call) + "\n")
		}
	}
	return out.String()
}

func eventLabel(e result.Event) string {
	var details []string
	if e.Line > 0 {
		details = append(details, fmt.Sprintf("line %d", e.Line))
	}
	if e.Count > 1 {
		details = append(details, plural(e.Count, "time"))
	}
	if len(details) == 0 {
		return e.Kind
	}
	return e.Kind + " (" + strings.Join(details, ", ") + ")"
}

// refusalsBody is page text.
func refusalsBody(blocked []result.Blocked) string {
	var out strings.Builder
	for _, b := range blocked {
		line := fmt.Sprintf("%s %s (%s) rule %s", b.Method, b.Page.URL, b.ResourceType, b.Rule)
		if b.Count > 1 {
			line += fmt.Sprintf(", %d times", b.Count)
		}
		out.WriteString(OneLine(strings.TrimSpace(line)) + "\n" + labelled("  to permit it", OneLine(b.Page.Suggestion)))
	}
	return out.String()
}

func refusalsHeading(blocked []result.Blocked) string {
	requests := 0
	for _, b := range blocked {
		requests += max(b.Count, 1)
	}
	return "blocked " + plural(requests, "request")
}

func dialogHeading(d result.Dialog) string {
	if d.Accepted {
		return d.Type + " dialog accepted"
	}
	return d.Type + " dialog dismissed"
}

func matchesNote(n result.Note) string {
	return fmt.Sprintf("%d elements match in: %s", n.Matches, n.Command)
}

func hiddenNote(characters int) string {
	return "dropped " + plural(characters, "character") + " of hidden text"
}

func flakyNote(j result.Journey) string {
	return fmt.Sprintf("flaky: passed on attempt %d", max(j.Attempts, 2))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

package runner

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/jr-runner/jr/internal/grep"
)

// partOf applies --grep and --offset to an output that is redacted already, so that neither can split a secret.
func (s *Session) partOf(text string, out output) string {
	if out.part == nil {
		return text
	}
	if out.part.Grep != "" {
		find := grep.Text
		if out.tree {
			find = grep.Tree
		}
		text = s.listPlaces(find(text, out.part.Grep), utf8.RuneCountInString(text))
	}
	skipped := 0
	for at := range text {
		if skipped == out.part.Offset {
			return text[at:]
		}
		skipped++
	}
	if out.part.Offset == 0 {
		return text
	}
	return fmt.Sprintf("(nothing: there are only %d characters)", skipped)
}

// listPlaces gives offsets only in the host: a transcript would differ whenever anything above a match did.
func (s *Session) listPlaces(places []grep.Place, length int) string {
	pieces := make([]string, len(places))
	for i, place := range places {
		if pieces[i] = place.Text; s.setup.Daemon {
			pieces[i] = fmt.Sprintf("[at %d]\n%s", place.Offset, place.Text)
		}
	}
	switch {
	case !s.setup.Daemon && len(places) == 0:
		return "(no match)"
	case !s.setup.Daemon:
		return strings.Join(pieces, "\n…\n")
	case len(places) == 0:
		return fmt.Sprintf("(no match in %d characters)", length)
	}
	return strings.Join(pieces, "\n")
}

// changes gives the lines that went and came, each run of them after the line that stands before it.
func changes(before, after string) string {
	if before == after {
		return "(no change)"
	}
	before, after = before+"\n", after+"\n"
	unified, err := udiff.ToUnified("", "", before, udiff.Lines(before, after), 1)
	if err != nil {
		return after
	}
	var lines []string
	for line := range strings.Lines(unified) {
		switch {
		case strings.HasPrefix(line, "@@") && len(lines) == 0:
			lines = append(lines, "(changes: - went, + came)\n")
		case strings.HasPrefix(line, "@@"):
			lines = append(lines, "…\n")
		case len(lines) > 0:
			lines = append(lines, line[:1]+" "+line[1:])
		}
	}
	return strings.TrimSuffix(strings.Join(lines, ""), "\n")
}

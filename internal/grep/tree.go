package grep

import (
	"regexp"
	"slices"
	"strings"
)

// A match comes with the largest subtree round it that is within these limits, such as its row or its paragraph.
const (
	maxSubtreeLines = 20
	maxSubtreeBytes = 900
)

type line struct {
	text          string
	start, indent int
	// parent is -1 at the top. end is the index after the line's subtree, and heading that of the last heading or -1.
	parent, end, heading int
}

// Tree returns each match in a printed snapshot, with the nodes round it and the heading above it.
func Tree(output, text string) []Place {
	lines, wanted := readLines(output), pattern(text)
	var spans []span
	for i, l := range lines {
		if wanted.MatchString(l.text) {
			spans = merge(spans, contextOf(lines, i))
		}
	}
	var places []Place
	counter, shownTo := offsets{text: output}, 0
	for _, s := range spans {
		var shown []string
		if heading := lines[s.start].heading; heading >= shownTo && heading < s.start {
			shown = append(shown, shorten(strings.TrimSpace(lines[heading].text), wanted))
		}
		indent := slices.MinFunc(lines[s.start:s.end], func(a, b line) int { return a.indent - b.indent }).indent
		for _, l := range lines[s.start:s.end] {
			shown = append(shown, shorten(l.text[indent:], wanted))
		}
		places, shownTo = append(places, Place{counter.at(lines[s.start].start), strings.Join(shown, "\n")}), s.end
	}
	return places
}

func readLines(output string) (lines []line) {
	start, open, heading := 0, -1, -1
	for text := range strings.SplitSeq(output, "\n") {
		node := strings.TrimLeft(text, " ")
		l := line{text: text, start: start, indent: len(text) - len(node)}
		for open >= 0 && lines[open].indent >= l.indent {
			lines[open].end, open = len(lines), lines[open].parent
		}
		if strings.HasPrefix(node, "- heading ") {
			heading = len(lines)
		}
		l.parent, l.heading = open, heading
		open, start, lines = len(lines), start+len(text)+1, append(lines, l)
	}
	for ; open >= 0; open = lines[open].parent {
		lines[open].end = len(lines)
	}
	return lines
}

// contextOf gives a match whose parent is too large the lines next to it, and more after it: there a heading or a term
// is explained.
func contextOf(lines []line, match int) span {
	top := -1
	for at := lines[match].parent; at >= 0 && isSmall(lines[at:lines[at].end]); at = lines[at].parent {
		if top = at; isRecord(lines[at].text) {
			break
		}
	}
	if top < 0 {
		return span{max(0, match-1), min(len(lines), match+4)}
	}
	s := span{top, lines[top].end}
	if next := s.end; hasRole(lines[top].text, "term") && next < len(lines) {
		s.end = min(lines[next].end, next+maxSubtreeLines/2)
	}
	return s
}

func hasRole(text string, roles ...string) bool {
	role, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(text, " "), "- "), " ")
	return slices.Contains(roles, role)
}

// isRecord picks the nodes whose neighbours are about something else.
func isRecord(text string) bool { return hasRole(text, "row", "listitem", "article") }

func isSmall(subtree []line) bool {
	if len(subtree) > maxSubtreeLines {
		return false
	}
	size := 0
	for _, l := range subtree {
		size += len(l.text) - l.indent
	}
	return size <= maxSubtreeBytes
}

// shorten keeps a long line's matches, its start, which has the role, and its end, which has the ref.
func shorten(text string, wanted *regexp.Regexp) string {
	const tail = 40
	if len(text) <= 4*margin {
		return text
	}
	spans := []span{{0, wordEnd(text, 0)}}
	for _, w := range windows(text, wanted) {
		spans = merge(spans, w)
	}
	spans = merge(spans, span{runeStart(text, len(text)-tail), len(text)})
	pieces := make([]string, len(spans))
	for i, s := range spans {
		pieces[i] = text[s.start:s.end]
	}
	return strings.Join(pieces, " … ")
}

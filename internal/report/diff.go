package report

import "strings"

// diffLine is a line of a unified diff. Kind is "file", "hunk", "added", "removed" or empty.
type diffLine struct{ Kind, Text string }

func diffLines(diff string) []diffLine {
	var lines []diffLine
	// A removed tree line also starts with dashes, so only the place tells a file header.
	inHunk := false
	for text := range strings.Lines(diff) {
		line := diffLine{Text: strings.TrimSuffix(text, "\n")}
		switch {
		case strings.HasPrefix(text, "@@"):
			line.Kind, inHunk = "hunk", true
		case !inHunk:
			line.Kind = "file"
		case text[0] == '+':
			line.Kind = "added"
		case text[0] == '-':
			line.Kind = "removed"
		}
		lines = append(lines, line)
	}
	return lines
}

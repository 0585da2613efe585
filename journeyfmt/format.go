package journeyfmt

import (
	"slices"
	"strings"
)

// Format returns src in normalised form: UTF-8 without a BOM, LF line ends, each command as [Step.String] gives it, and
// two spaces of indent inside each block. Comments, directives and blank lines are kept, and no line moves.
// A file that does not parse is refused with the [Errors] of [Parse]; name is for those.
func Format(name string, src []byte) ([]byte, error) {
	lines, err := decode(name, src)
	if err != nil {
		return nil, err
	}
	if _, err := parseLines(name, lines); err != nil {
		return nil, err
	}
	out := make([]byte, 0, len(src))
	depth := 0
	for _, line := range lines {
		keyword, text := formatLine(line)
		if keyword == "end" {
			depth--
		}
		if text != "" {
			out = append(out, strings.Repeat("  ", depth)+text...)
		}
		out = append(out, '\n')
		if keyword == "feature" || keyword == "finally" {
			depth++
		}
	}
	if len(out) > MaxSize {
		return nil, tooLarge(name)
	}
	return out, nil
}

// formatLine normalises a line that is known to parse.
func formatLine(line string) (keyword, text string) {
	start, isDirective := directiveStart(line)
	if mask, comment, ok := maskTokens(line, start); ok && isDirective {
		return maskDirective, strings.TrimSpace("# " + maskDirective + " " + mask[1].text + " " + comment)
	}
	tokens, comment, _ := tokenise(line, start)
	if len(tokens) == 0 {
		return "", comment
	}
	parts := []string{join(texts(tokens))}
	if isDirective && tokens[0].text == maskDirective {
		// A pattern keeps its quotes, since one without them is read in another way.
		parts[0] = "# " + line[tokens[0].start:tokens[0].end] + " " + line[tokens[1].start:tokens[1].end]
	} else if isDirective {
		parts = slices.Insert(parts, 0, "#")
	} else {
		parts[0] = joinExactly(texts(tokens), usesIn(line, tokens))
	}
	if comment != "" {
		parts = append(parts, comment)
	}
	return tokens[0].text, strings.Join(parts, " ")
}

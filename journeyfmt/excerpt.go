package journeyfmt

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// excerpt shows line with carets under the bytes from start to end. A long line is cut down to what is near them.
func excerpt(line string, start, end int) string {
	const context, indent = 80, "    "
	before := strings.TrimLeftFunc(line[:start], unicode.IsSpace)
	if runes := []rune(before); len(runes) > context {
		before = "…" + string(runes[len(runes)-context:])
	}
	before = visible(before)
	marked := visible(clip(line[start:end], context))
	after := visible(clip(line[end:], context))
	return strings.TrimRight(indent+before+marked+after, " ") + "\n" +
		indent + strings.Repeat(" ", columns(before)) + strings.Repeat("^", max(1, columns(marked)))
}

// maskPassword hides all that follows the user of `set credentials`, so that a literal password is not echoed (S3).
func maskPassword(line string, start, end int) (string, int, int) {
	tokens, _, bad := tokenise(line, 0)
	if len(tokens) < 2 || !strings.EqualFold(tokens[0].text, "set") || closest(tokens[1].text, []string{"credentials"}) == "" {
		return line, start, end
	}
	if bad == nil && (len(tokens) == 2 || len(tokens) == 4 && referencePattern().MatchString(tokens[3].text)) {
		return line, start, end
	}
	// A lone argument may be USER:PASSWORD.
	kept := tokens[1].end
	if len(tokens) > 3 {
		kept = tokens[2].end
	}
	line = line[:kept] + " ****"
	if start > kept {
		return line, kept + 1, len(line)
	}
	return line, start, min(end, len(line))
}

// visible spells out what a terminal would act on or not show.
func visible(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r == '\t':
			out.WriteByte(' ')
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}

// columns estimates how many cells of a terminal s fills.
func columns(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

func clip(s string, limit int) string {
	for i := range s {
		if limit == 0 {
			return s[:i] + "…"
		}
		limit--
	}
	return s
}

// quoted puts a user's text into a message.
func quoted(s string) string { return strconv.Quote(clip(s, 60)) }

package journeyfmt

import (
	"fmt"
	"strings"
)

// Errors is every problem of one input, in the order of its lines. It is never empty.
type Errors []*Error

// Error renders the problems one after another.
func (e Errors) Error() string {
	parts := make([]string, len(e))
	for i, err := range e {
		parts[i] = err.Error()
	}
	return strings.Join(parts, "\n")
}

// Error is one problem. Message and Excerpt hold no control characters but the line break between Excerpt's two lines.
type Error struct {
	// File is empty for a command that came from no file.
	File string
	// Line counts from 1, and is 0 for a problem with the input as a whole.
	Line int
	// Column counts characters from 1, and is 0 if the problem has no place in a line.
	Column int
	// Message says what is wrong and what to do.
	Message string
	// Excerpt is the source line with carets under the problem, both indented. It may be empty.
	Excerpt string
	// IncludedFrom is the include that led to File, or nil.
	IncludedFrom *Position
}

// Error renders the problem as `file:line:column: message`, followed by the excerpt.
func (e *Error) Error() string {
	var place []string
	if e.File != "" {
		place = append(place, visible(e.File))
	}
	if e.Line > 0 {
		place = append(place, fmt.Sprint(e.Line))
		if e.Column > 0 {
			place = append(place, fmt.Sprint(e.Column))
		}
	}
	text := e.Message
	if len(place) > 0 {
		text = strings.Join(place, ":") + ": " + text
	}
	if e.Excerpt != "" {
		text += "\n" + e.Excerpt
	}
	for at := e.IncludedFrom; at != nil; at = at.IncludedFrom {
		text += fmt.Sprintf("\n    included from %s:%d", visible(at.File), at.Line)
	}
	return text
}

// problem is an error about a span of bytes, before its file and line are known.
type problem struct {
	start, end int
	message    string
}

func problemAt(t token, format string, args ...any) *problem {
	return &problem{t.start, t.end, fmt.Sprintf(format, args...)}
}

func (p *problem) locate(file string, number int, line string) *Error {
	const maxMessage = 600
	return &Error{
		File:    file,
		Line:    number,
		Column:  len([]rune(line[:p.start])) + 1,
		Message: visible(clip(p.message, maxMessage)) + typographyHint(line),
		Excerpt: excerpt(maskPassword(line, p.start, p.end)),
	}
}

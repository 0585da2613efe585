package policy

import (
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/jr-runner/jr/internal/lazy"
)

const maxGlobBytes = 4096

// A Glob matches a whole text: ** is anything, * is anything but a slash, and ? is any one character.
// Matching takes time linear in the text.
type Glob struct {
	text string
	re   *regexp.Regexp
}

var globToken = lazy.Regexp(`\*+|\?|[^*?]+`)

// CompileGlob prepares a glob for matching.
func CompileGlob(text string, ignoreCase bool) (*Glob, error) {
	if len(text) > maxGlobBytes {
		return nil, fmt.Errorf("the glob is %d bytes long, and the limit is %d", len(text), maxGlobBytes)
	}
	if !utf8.ValidString(text) {
		return nil, fmt.Errorf("glob %q is not UTF-8", text)
	}
	flags := "(?s)"
	if ignoreCase {
		flags = "(?is)"
	}
	re, err := regexp.Compile(flags + `\A` + globToken().ReplaceAllStringFunc(text, globExpression) + `\z`)
	if err != nil {
		return nil, fmt.Errorf("glob %q: %w", text, err)
	}
	return &Glob{text: text, re: re}, nil
}

func globExpression(token string) string {
	switch {
	case token == "?":
		return "."
	case token == "*":
		return "[^/]*"
	case token[0] == '*':
		return ".*"
	}
	return regexp.QuoteMeta(token)
}

// Match reports whether the glob matches all of text.
func (g *Glob) Match(text string) bool { return g.re.MatchString(text) }

// String returns the glob as it was written.
func (g *Glob) String() string { return g.text }

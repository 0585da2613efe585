package journeyfmt

import (
	"strings"
	"unicode"
)

const maskDirective = "@mask"

// maskTokens reads a @mask line whose pattern has no quotes round it. That is taken as it is written, up to any comment,
// since the usual rules would drop its backslashes. ok is false for any other directive.
func maskTokens(line string, start int) (tokens []token, comment string, ok bool) {
	after, isMask := strings.CutPrefix(line[start:], maskDirective)
	rest := strings.TrimLeftFunc(after, unicode.IsSpace)
	if !isMask || rest == after || rest == "" || rest[0] == '"' || rest[0] == '\'' || startsComment(rest) {
		return nil, "", false
	}
	pattern := rest
	for i, r := range rest {
		if unicode.IsSpace(r) && startsComment(rest[i+len(string(r)):]) {
			pattern, comment = rest[:i], strings.TrimSpace(rest[i:])
			break
		}
	}
	pattern, from := strings.TrimRightFunc(pattern, unicode.IsSpace), len(line)-len(rest)
	return []token{{maskDirective, start, start + len(maskDirective)}, {pattern, from, from + len(pattern)}}, comment, true
}

func parseMask(p *parser, m *Metadata) {
	t := p.next("a regular expression")
	pattern, err := CompileRegexp(p.filled(t, "a regular expression"), false)
	if err != nil {
		p.fail(t, "%v", err)
	} else if empty, _ := pattern.MatchString(""); empty {
		p.fail(t, "this matches the empty text, and so between all characters; use + in the place of *")
	} else if len(m.Masks) == MaxMasks {
		p.fail(t, "a journey may have at most %d masks; join some with |", MaxMasks)
	}
	m.Masks = append(m.Masks, t.text)
}

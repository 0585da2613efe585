package policy

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// An escaping is one way of spelling characters. Encoders differ in which characters they escape and in the case of
// their digits, so a secret is looked for in the decoded text, which is the same for all of them.
type escaping struct {
	lead byte
	// read decodes the escape that text starts with. Its length is 0 if there is none.
	read func(text string) (decoded string, length int)
}

var (
	percentEscapes = escaping{'%', readPercent}
	escapings      = []escaping{percentEscapes, {'\\', readBackslash}, {'&', readEntity}}
)

// next finds the first escape at or after from. Its start is -1 if there is none.
func (e escaping) next(text string, from int) (start, length int, decoded string) {
	for {
		skip := strings.IndexByte(text[from:], e.lead)
		if skip < 0 {
			return -1, 0, ""
		}
		from += skip
		if decoded, length := e.read(text[from:]); length > 0 {
			return from, length, decoded
		}
		from++
	}
}

func (e escaping) decode(text string) string {
	var out strings.Builder
	for done := 0; ; {
		start, length, decoded := e.next(text, done)
		switch {
		case start < 0 && done == 0:
			return text
		case start < 0:
			out.WriteString(text[done:])
			return out.String()
		case done == 0:
			out.Grow(len(text))
		}
		out.WriteString(text[done:start])
		out.WriteString(decoded)
		done = start + length
	}
}

// restore turns ascending offsets in decode(text) into offsets in text. One inside an escape moves past it.
func (e escaping) restore(text string, offsets []*int) {
	shift, done := 0, 0
	start, length, decoded := e.next(text, 0)
	for _, offset := range offsets {
		for start >= 0 && start < *offset+shift {
			shift, done = shift+length-len(decoded), start+length
			start, length, decoded = e.next(text, done)
		}
		*offset = max(*offset+shift, done)
	}
}

func readPercent(text string) (string, int) {
	if b, ok := hexAt(text, 1, 2); ok {
		return string([]byte{byte(b)}), len("%00")
	}
	return "", 0
}

// readBackslash reads JSON's escapes, and those of JavaScript and Go in which error messages quote.
// A snapshot escapes a bracket in hidden text.
func readBackslash(text string) (string, int) {
	const unit = len(`\u0000`)
	if len(text) < 2 {
		return "", 0
	}
	if i := strings.IndexByte(`"'/]\abfnrtv`, text[1]); i >= 0 {
		return "\"'/]\\\a\b\f\n\r\t\v"[i : i+1], 2
	}
	if b, ok := hexAt(text, 2, 2); ok && text[1] == 'x' {
		return string([]byte{byte(b)}), len(`\x00`)
	}
	if r, ok := hexAt(text, 2, 8); ok && text[1] == 'U' {
		return string(r), len(`\U00000000`)
	}
	first, ok := hexAt(text, 2, 4)
	if !ok || text[1] != 'u' {
		return "", 0
	}
	if second, ok := hexAt(text, unit+2, 4); ok && text[unit:unit+2] == `\u` {
		if r := utf16.DecodeRune(first, second); r != utf8.RuneError {
			return string(r), 2 * unit
		}
	}
	return string(first), unit
}

func readEntity(text string) (string, int) {
	const longest = len("&CounterClockwiseContourIntegral;")
	end := strings.IndexByte(text[:min(len(text), longest)], ';') + 1
	if end == 0 || strings.IndexByte(text[1:end], '&') >= 0 {
		return "", 0
	}
	if decoded := html.UnescapeString(text[:end]); len(decoded) < end {
		return decoded, end
	}
	return "", 0
}

func hexAt(text string, at, digits int) (rune, bool) {
	if len(text) < at+digits {
		return 0, false
	}
	// ParseInt allocates its error, which is too slow for the stray leads in megabytes of binary.
	for _, c := range []byte(text[at : at+digits]) {
		if (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'f') {
			return 0, false
		}
	}
	n, err := strconv.ParseInt(text[at:at+digits], 16, 32)
	return rune(n), err == nil
}

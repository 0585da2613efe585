package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out, as \x1b or \u202e, each character that would drive a
// terminal, reorder a line or be illegal in XML. Newlines and tabs stay.
func Printable(text string) string {
	return spellOut(text, func(r rune) bool { return r != '\n' && r != '\t' && isUnprintable(r) })
}

// OneLine is Printable for text that must stay on its line, such as a file name or a command.
func OneLine(text string) string { return spellOut(text, isUnprintable) }

func isUnprintable(r rune) bool {
	switch {
	case unicode.IsControl(r), r == '\u2028', r == '\u2029', r == '\ufffe', r == '\uffff':
		return true
	case '\u202a' <= r && r <= '\u202e', '\u2066' <= r && r <= '\u2069':
		// Overrides, embeddings and isolates. The plain direction marks are left to right-to-left prose.
		return true
	}
	return false
}

func spellOut(text string, needed func(rune) bool) string {
	// A stray byte such as 0x9b is a control character to some terminals.
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	if !strings.ContainsFunc(text, needed) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case !needed(r):
			out.WriteRune(r)
		case r <= unicode.MaxLatin1:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// Truncate cuts text to limit characters, adds a line that gives both lengths,
// and says whether it did. A limit of 0 keeps everything.
func Truncate(text string, limit int) (string, bool) {
	if limit <= 0 {
		return text, false
	}
	kept := 0
	for at := range text {
		if kept == limit {
			return fmt.Sprintf("%s\n[truncated: showing %d of %d characters]",
				text[:at], limit, utf8.RuneCountInString(text)), true
		}
		kept++
	}
	return text, false
}

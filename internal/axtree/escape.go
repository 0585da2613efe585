package axtree

import (
	"fmt"
	"strings"
	"unicode"
)

// isKnownState reports whether the page script could have given the state. A level is too short to be a secret.
func isKnownState(state string) bool {
	switch name, value, _ := strings.Cut(state, "="); name {
	case "level":
		return value != "" && len(value) <= 3 && strings.Trim(value, "0123456789") == ""
	case "checked", "pressed", "expanded":
		return value == "true" || value == "false" || value == "mixed"
	}
	return state == "selected" || state == "disabled" || state == "required"
}

// quoted escapes as JSON does, which is a spelling that the redaction of secrets knows.
func quoted(text string) string {
	return `"` + oneLine(strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)) + `"`
}

// oneLine spells out each character that could end a line or steer a terminal.
func oneLine(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// word keeps the characters that a role or a rule id can have.
func word(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r < unicode.MaxASCII && unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}

package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// lineBreaks are all the characters at which some reader starts a new line.
const lineBreaks = "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

// escapeContent makes text fit to stand between markers (O2). Unless it is empty, the result ends in a newline.
func escapeContent(text string) string {
	var out strings.Builder
	for text != "" {
		end := len(text)
		if at := strings.IndexAny(text, lineBreaks); at >= 0 {
			_, size := utf8.DecodeRuneInString(text[at:])
			end = at + size
		}
		if looksLikeMarker(text[:end]) {
			out.WriteByte('\\')
		}
		out.WriteString(Printable(text[:end]))
		text = text[end:]
	}
	if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
		out.WriteByte('\n')
	}
	return out.String()
}

// lookAlikes folds the Cyrillic and Greek capitals, and the digit, that pass for a marker's letters.
var lookAlikes = strings.NewReplacer(
	"\u0410", "A", "\u0391", "A", "\u0421", "C", "\u0415", "E", "\u0395", "E", "\u039d", "N",
	"\u041e", "O", "\u039f", "O", "0", "O", "\u0420", "P", "\u03a1", "P", "\u0422", "T", "\u03a4", "T")

// looksLikeMarker judges a line by its Latin letters alone, so that no choice of
// dashes, spaces or invisible characters hides an imitation.
func looksLikeMarker(line string) bool {
	var letters []byte
	leadingMarks := 0
	folded := lookAlikes.Replace(strings.ToUpper(norm.NFKD.String(line)))
	for _, r := range folded {
		switch {
		case 'A' <= r && r <= 'Z':
			letters = append(letters, byte(r))
		case len(letters) == 0 && !unicode.IsSpace(r):
			leadingMarks++
		}
	}
	word := string(letters)
	if !strings.HasPrefix(strings.TrimPrefix(word, "END"), "PAGECONTENT") {
		return false
	}
	// "Page content goes here" is ordinary prose.
	return leadingMarks > 1 || strings.Contains(folded, "_") || strings.Contains(word, "NONCE")
}

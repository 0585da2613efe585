package journeyfmt

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
)

// A place is a kind of argument, with what may stand in it. The zero place takes only the author's own text.
type place struct {
	// quote makes captured text mean nothing but itself, or says why it cannot. Without it, captured text is refused.
	quote func(text string, first bool) (quoted, fault string)
	// secrets admits captured text that holds one, and references admits $env:NAME.
	secrets, references bool
	// escapes says that --escapes applies.
	escapes bool
}

var (
	// typedText is typed into the page or compared with it.
	typedText = place{quote: unchanged, secrets: true, references: true, escapes: true}
	// plainText is handed to the page, where a secret must not go unjudged (S6).
	plainText    = place{quote: unchanged, escapes: true}
	numberText   = place{quote: unchanged}
	selectorText = place{quote: quoteCSS}
	// An escaped secret could not be redacted.
	regexpText = place{quote: quoteRegexp, references: true}
	globText   = place{quote: quoteGlob, secrets: true}
	urlText    = place{quote: quoteURL, secrets: true}
)

func unchanged(text string, _ bool) (string, string) { return text, "" }

// quoteCSS writes escapes that mean the same in a name and in a string.
func quoteCSS(text string, _ bool) (string, string) {
	var out strings.Builder
	for _, r := range text {
		if r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\%x `, r)
		}
	}
	return out.String(), ""
}

func quoteRegexp(text string, _ bool) (string, string) {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune(`\^$.*+?()[]{}|/-`, r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String(), ""
}

// quoteGlob has no escape to use. A "?" matches itself, among other characters.
func quoteGlob(text string, _ bool) (string, string) {
	if strings.Contains(text, "*") {
		return "", `has a "*", which a glob cannot take literally; use expect url with --contains`
	}
	return text, ""
}

// quoteURL takes captured text as a URL at the start of the argument, and anywhere else as one segment or query value.
func quoteURL(text string, first bool) (string, string) {
	switch {
	case first:
		return text, ""
	case text == "." || text == "..":
		return "", "would leave its place in the URL's path"
	}
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20"), ""
}

// namesItsHost reports whether the author's part of a URL reaches past the host, so that no captured text chose it.
func namesItsHost(v value) bool {
	var own strings.Builder
	for _, p := range v.parts {
		if p.captured {
			break
		}
		own.WriteString(p.text)
	}
	_, rest, absolute := strings.Cut(own.String(), "://")
	return absolute && strings.ContainsAny(strings.TrimLeft(rest, `/\`), "/?#")
}

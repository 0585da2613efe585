package journeyfmt

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/jr-runner/jr/internal/lazy"
)

// refused holds the commands of agent-browser that journeys leave out on purpose, each with what to do instead.
var refused = map[string]string{
	"eval":      "journeys run no scripts; read the page with get, is or expect",
	"wait --fn": "journeys run no scripts; wait for an element, --text or --url, or use expect",
	"cookies":   "each journey starts in a fresh browser context; log in through the page, once with # @setup, or use set headers or set credentials",
	"storage":   "each journey starts in a fresh browser context; reach the state through the page",
	"mouse":     "coordinates do not last; use click, hover, drag or scroll on an element",
}

// unknown words the message for a word that is none of the known ones.
func unknown(what, word string, known []string) string {
	message := "unknown " + what + " " + quoted(word)
	if near := closest(word, known); near != "" {
		return message + "; did you mean " + quoted(near) + "?"
	}
	return message + "; use " + oneOf(known)
}

// closest returns the known word that word is most likely a slip for, or "".
func closest(word string, known []string) string {
	length := utf8.RuneCountInString(word)
	if length > 40 {
		return ""
	}
	word = strings.ToLower(word)
	best, bestDistance := "", min(2, length/2)+1
	for _, k := range known {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(k)); d < bestDistance {
			best, bestDistance = k, d
		}
	}
	return best
}

func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

var (
	curlyQuote = lazy.Regexp(`^[“”„‘’‚«]|=[“‘]|^\{.*“`)
	longDash   = lazy.Regexp(`^[–—]-?[a-z]`)
)

// typographyHint names what a word processor or a chat window did to a line that has an error.
func typographyHint(line string) string {
	line = clip(line, 2000) // One huge allow line can have many errors, and each comes here.
	tokens, _, _ := tokenise(line, 0)
	for _, t := range tokens {
		switch raw := line[t.start:t.end]; {
		case raw[0] != '"' && curlyQuote().MatchString(strings.TrimPrefix(raw, "'")):
			return ` (curly quotes do not quote; use straight ones, " or ')`
		case longDash().MatchString(raw):
			return " (a flag starts with two hyphens, not a dash)"
		}
	}
	return ""
}

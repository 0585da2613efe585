// Package grep cuts a long output down to the places that hold a text. It is given text that is already redacted.
package grep

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// margin is how many bytes of running text stand on each side of a match.
const margin = 120

// A Place is a piece of an output.
type Place struct {
	// Offset counts the characters before it.
	Offset int
	Text   string
}

// pattern ignores case, and takes any white space for any other.
func pattern(text string) *regexp.Regexp {
	words := strings.Fields(strings.ToValidUTF8(text, ""))
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	if len(words) == 0 {
		return regexp.MustCompile(regexp.QuoteMeta(" "))
	}
	return regexp.MustCompile(`(?i)` + strings.Join(words, `[\s\p{Zs}]+`))
}

// Text returns each match in running text, with the words round it. Matches that are close share a place.
func Text(output, text string) []Place {
	var places []Place
	counter := offsets{text: output}
	for _, w := range windows(output, pattern(text)) {
		places = append(places, Place{counter.at(w.start), strings.TrimSpace(output[w.start:w.end])})
	}
	return places
}

type span struct{ start, end int }

func windows(text string, wanted *regexp.Regexp) (spans []span) {
	for _, match := range wanted.FindAllStringIndex(text, -1) {
		spans = merge(spans, span{wordStart(text, match[0]), wordEnd(text, match[1])})
	}
	return spans
}

// merge adds a span, and joins it with the last ones as far as it touches them.
func merge(spans []span, s span) []span {
	for len(spans) > 0 && spans[len(spans)-1].end >= s.start {
		last := spans[len(spans)-1]
		spans, s = spans[:len(spans)-1], span{min(last.start, s.start), max(last.end, s.end)}
	}
	return append(spans, s)
}

func wordStart(text string, match int) int {
	at := match - margin
	if at <= 0 {
		return 0
	}
	if space := strings.IndexAny(text[at:match], " \n"); space >= 0 {
		return at + space + 1
	}
	return runeStart(text, at)
}

func wordEnd(text string, match int) int {
	at := match + margin
	if at >= len(text) {
		return len(text)
	}
	if space := strings.LastIndexAny(text[match:at], " \n"); space >= 0 {
		return match + space
	}
	return runeStart(text, at)
}

func runeStart(text string, at int) int {
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// offsets turns rising byte positions into counts of characters, in one pass.
type offsets struct {
	text         string
	bytes, runes int
}

func (o *offsets) at(position int) int {
	o.runes += utf8.RuneCountInString(o.text[o.bytes:position])
	o.bytes = position
	return o.runes
}

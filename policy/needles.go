package policy

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// A needle is one text that gives a secret away once escapes are undone.
type needle struct {
	text string
	// In base64 the characters next to the needle can hold a few of the secret's bits, and go with it.
	mixedBefore, mixedAfter, padded bool
	// keep counts the bytes at the end that only identify the place and are not part of the secret.
	keep int
}

// reshapings are what a browser does to text besides escaping it. Each applies to the results of those before it.
var reshapings = [][]func(string) string{
	{
		strings.TrimSpace,
		func(s string) string { return strings.Join(strings.Fields(s), " ") },   // rendered text
		strings.NewReplacer("\r\n", "\r\n", "\r", "\r\n", "\n", "\r\n").Replace, // a submitted textarea
		strings.NewReplacer("\r", "", "\n", "").Replace,                         // an input's value
		strings.NewReplacer("\r", "", "\n", "", "\t", "").Replace,               // a parsed URL
	},
	{strings.NewReplacer(`\`, "/").Replace}, // a URL's path
	{windows1252},
	{
		strings.NewReplacer(" ", "+").Replace, // a form
		percentEscapes.decode,                 // a URL keeps the secret's own %41, and decoding then changes it
	},
}

// windows1252 is how a page that declares no charset submits a form.
func windows1252(text string) string {
	encoded, err := encoding.HTMLEscapeUnsupported(charmap.Windows1252.NewEncoder()).String(text)
	if err != nil {
		return text
	}
	return encoded
}

func needlesFor(value string) []needle {
	shapes := []string{value}
	for _, stage := range reshapings {
		for _, shape := range slices.Clone(shapes) {
			for _, reshape := range stage {
				shapes = append(shapes, reshape(shape))
			}
		}
		slices.Sort(shapes)
		shapes = slices.Compact(shapes)
	}
	var needles []needle
	add := func(n needle) {
		if len(n.text) >= minSecretLength && !slices.Contains(needles, n) {
			needles = append(needles, n)
		}
	}
	for _, shape := range shapes {
		add(needle{text: shape})
	}
	// As a label of a host name, a secret loses its capitals.
	if lower := strings.ToLower(value); lower != value && hostName().MatchString(lower) {
		add(needle{text: lower + ".", keep: 1})
	}
	quoted, _ := json.Marshal(value) // a string always marshals
	escaped := url.QueryEscape(value)
	for _, inner := range []string{
		value, windows1252(value), string(quoted[1 : len(quoted)-1]), escaped, strings.ReplaceAll(escaped, "+", "%20"),
	} {
		for offset := range 3 {
			add(base64Needle(base64.RawStdEncoding, inner, offset))
			add(base64Needle(base64.RawURLEncoding, inner, offset))
		}
	}
	return needles
}

// base64Needle returns the characters that value alone decides when it stands offset bytes into a group of three.
func base64Needle(alphabet *base64.Encoding, value string, offset int) needle {
	encoded := alphabet.EncodeToString(append(make([]byte, offset), value...))
	firstBit, endBit := offset*8, (offset+len(value))*8
	return needle{
		text:        encoded[(firstBit+5)/6 : endBit/6],
		mixedBefore: firstBit%6 != 0,
		mixedAfter:  endBit%6 != 0,
		padded:      endBit%24 != 0,
	}
}

// span returns what to hide of text, given that the needle stands at start.
func (n needle) span(text string, start int) (from, to int) {
	from, to = start, start+len(n.text)-n.keep
	if n.mixedBefore && from > 0 && isBase64(text[from-1]) {
		from--
	}
	if n.mixedAfter && to < len(text) && isBase64(text[to]) {
		to++
	}
	for i := 0; n.padded && i < 2 && to < len(text) && text[to] == '='; i++ {
		to++
	}
	return from, to
}

func isBase64(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("+/-_", c) >= 0
}

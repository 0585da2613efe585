package policy

import (
	"cmp"
	"slices"
	"strings"
)

// escapeDepth is how many escapings can lie on top of each other, as for JSON in a query.
const escapeDepth = 2

// A hit is a stretch of text that belongs to a secret.
type hit struct {
	start, end int
	secret     *secret
}

// Redact replaces each secret in text with its reference, such as $env:PASSWORD (S2). It finds percent, form, JSON and
// HTML escapes, two of them on top of each other, and base64. References are left alone, so redacting twice is harmless.
//
// Redact the strings of a structure before encoding it, and before cutting them short.
func (s *Secrets) Redact(text string) string {
	secrets := s.all()
	hits := find(text, secrets, escapeDepth)
	if len(hits) == 0 {
		return text
	}
	slices.SortStableFunc(hits, longestFirst)
	references := findReferences(text, secrets)
	var out strings.Builder
	var last hit
	for _, h := range hits {
		for len(references) > 0 && references[0].end <= h.start {
			references = references[1:]
		}
		if h.end <= last.end || len(references) > 0 && h.cutsInto(references[0]) {
			continue
		}
		if h.start >= last.end || h.secret != last.secret {
			out.WriteString(text[last.end:max(last.end, h.start)])
			out.WriteString(h.secret.reference)
		}
		last = h
	}
	out.WriteString(text[last.end:])
	return out.String()
}

func longestFirst(a, b hit) int { return cmp.Or(a.start-b.start, b.end-a.end) }

// cutsInto is false for a secret that has a whole reference inside it, which still has to be hidden.
func (h hit) cutsInto(reference hit) bool {
	encloses := h.start <= reference.start && reference.end <= h.end && h.end-h.start > reference.end-reference.start
	return reference.start < h.end && !encloses
}

func findReferences(text string, secrets []*secret) []hit {
	var hits []hit
	for _, s := range secrets {
		hits = appendHits(hits, text, needle{text: s.reference}, s)
	}
	slices.SortFunc(hits, longestFirst)
	return hits
}

// find returns the hits in text and in what it decodes to, depth times over.
func find(text string, secrets []*secret, depth int) []hit {
	var hits []hit
	for _, s := range secrets {
		for _, n := range s.needles {
			hits = appendHits(hits, text, n, s)
		}
	}
	if depth == 0 || len(secrets) == 0 {
		return hits
	}
	for _, e := range escapings {
		decoded := e.decode(text)
		if len(decoded) == len(text) {
			continue
		}
		inner := find(decoded, secrets, depth-1)
		if len(inner) == 0 {
			continue
		}
		offsets := make([]*int, 0, 2*len(inner))
		for i := range inner {
			offsets = append(offsets, &inner[i].start, &inner[i].end)
		}
		slices.SortFunc(offsets, func(a, b *int) int { return *a - *b })
		e.restore(text, offsets)
		hits = append(hits, inner...)
	}
	return hits
}

func appendHits(hits []hit, text string, n needle, s *secret) []hit {
	for from := 0; ; from += len(n.text) {
		skip := strings.Index(text[from:], n.text)
		if skip < 0 {
			return hits
		}
		from += skip
		start, end := n.span(text, from)
		hits = append(hits, hit{start, end, s})
	}
}

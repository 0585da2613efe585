package page

import (
	"cmp"
	"context"
	"slices"
)

const maxCandidates = 3

// Candidate is a locator that does match, or one that would but for what Hidden says of its element.
type Candidate struct {
	Target
	Hidden string
}

// Nearest returns locators that do match and are much like one that does not, the closest first.
// Their text is redacted and short.
func (s *Session) Nearest(ctx context.Context, target Target) []Candidate {
	target.Matched = nil
	if count, err := s.Count(ctx, target); err != nil || count > 0 {
		return nil
	}
	type candidate struct {
		Candidate
		Score  float64
		Source string
	}
	var all []candidate
	_ = s.inEachFrame(func(f *frame) error {
		var found []candidate
		err := s.call(ctx, f, "nearest", args{"target": target, "limit": maxCandidates}, &found)
		all = append(all, found...)
		return err
	})
	// A piece of a secret could not be redacted.
	all = slices.DeleteFunc(all, func(c candidate) bool { return s.config.Redact(c.Source) != c.Source })
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.Score, a.Score) })
	var nearest []Candidate
	for _, c := range all[:min(len(all), maxCandidates)] {
		near := Target{By: c.By, Value: shorten(s.config.Redact(c.Value)), Name: shorten(s.config.Redact(c.Name))}
		nearest = append(nearest, Candidate{Target: near, Hidden: shorten(s.config.Redact(c.Hidden))})
	}
	return nearest
}

package page

import (
	"cmp"
	"context"
	"slices"
)

const maxCandidates = 3

// Nearest returns locators that do match and are much like one that does not, the closest first.
// Their text is redacted and short.
func (s *Session) Nearest(ctx context.Context, target Target) []Target {
	target.Matched = nil
	if count, err := s.Count(ctx, target); err != nil || count > 0 {
		return nil
	}
	type candidate struct {
		Target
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
	var nearest []Target
	for _, c := range all[:min(len(all), maxCandidates)] {
		nearest = append(nearest, Target{By: c.By, Value: shorten(s.config.Redact(c.Value)), Name: shorten(s.config.Redact(c.Name))})
	}
	return nearest
}

package page

import "context"

// A StableLocator names an element alone.
type StableLocator struct {
	Target
	// RestsOn is "position", "generated" or "frames" for one that may well name another element on the next visit, or none.
	RestsOn string `json:"restsOn"`
}

// StableLocators lists locators for an element, those likeliest to hold on another visit first.
func (s *Session) StableLocators(ctx context.Context, e Element) ([]StableLocator, error) {
	var stable []StableLocator
	err := s.Retry(ctx, 0, func(ctx context.Context) error {
		var candidates []StableLocator
		if err := s.searchFrames(ctx, e.Target(""), func(f *frame, _ Target) (bool, error) {
			return true, s.call(ctx, f, "stableLocators", args{"id": e.id}, &candidates)
		}); err != nil {
			return err
		}
		if stable = candidates; locked(s, func() bool { return len(s.current.children) == 0 }) {
			return nil
		}
		// The page script knows only its own frame. What matches in another too is the last resort, if this one's match wins.
		var shared []StableLocator
		stable = nil
		for _, c := range candidates {
			if count, err := s.Count(ctx, c.Target); err == nil && count == 1 {
				stable = append(stable, c)
			} else if found, err := s.first(ctx, &c.Target); err == nil && found == e {
				c.RestsOn = "frames"
				shared = append(shared, c)
			}
		}
		stable = append(stable, shared...)
		return nil
	})
	return stable, err
}

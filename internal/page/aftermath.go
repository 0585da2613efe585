package page

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jr-runner/jr/internal/clock"
)

const (
	// announcementLag bounds the wait for a navigation that the page has asked for: it may have been called off.
	announcementLag = 2 * time.Second
	// blankPopupLag bounds the wait for a popup to navigate: it may stay blank.
	blankPopupLag = 500 * time.Millisecond
)

// FileLinkError says that a link to a file: URL was clicked. Browsers follow none from a page that the gate serves.
type FileLinkError struct{ URL string }

func (e *FileLinkError) Error() string { return "the link leads to " + e.URL }

// mark is the state before an action.
type mark struct {
	tab                  *frame
	starts, moves, stirs int
	tabs                 []*frame
}

func (s *Session) mark() mark {
	return peek(s, func() mark {
		return mark{tab: s.current, starts: s.current.starts, moves: s.current.moves, stirs: s.stirs, tabs: slices.Clone(s.tabs)}
	})
}

func (s *Session) startedSince(ctx context.Context, m mark) bool {
	return s.client.Drain(ctx) == nil && peek(s, func() bool { return m.tab.starts > m.starts })
}

type aftermath struct {
	Missed           string
	Leaving, Opening bool
	Link             string
}

// perform sends input to a frame that the page script is watching, and waits for the loads that it sets off.
func (s *Session) perform(parent context.Context, f *frame, input func(context.Context) error) error {
	before, starts := s.mark(), peek(s, func() int { return f.starts })
	navigating := func() bool { return f.gone || f.starts > starts || before.tab.starts > before.starts }

	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	var after aftermath
	err := input(ctx)
	if err == nil {
		// Chromium holds calls back while a navigation is under way.
		settling, stop := s.until(ctx, navigating)
		if err = s.call(settling, f, "settle", nil, &after); errors.Is(err, errLeft) {
			after.Leaving, err = true, nil
		}
		stop()
	}
	if drainErr := s.client.Drain(parent); drainErr != nil {
		return drainErr
	}
	switch {
	case err != nil && peek(s, navigating):
	case errors.Is(err, clock.ErrTimeout):
		return s.silence()
	case err != nil:
		return err
	case after.Missed != "":
		return NotYet("the press landed on " + after.Missed)
	case after.Link != "":
		return &FileLinkError{URL: after.Link}
	}

	err = s.awaitAtMost(parent, announcementLag, func() bool {
		return navigating() || !after.Leaving && (!after.Opening || s.stirs > before.stirs)
	})
	if err != nil {
		return err
	}
	return s.awaitLoads(parent, before, f, starts)
}

func (s *Session) awaitLoads(parent context.Context, before mark, f *frame, starts int) error {
	ctx, cancel := s.config.Clock.WithTimeout(parent, s.LoadTimeout())
	defer cancel()
	for navigated, since := range map[*frame]int{f: starts, before.tab: before.starts} {
		if peek(s, func() bool { return navigated.starts > since }) {
			if err := s.awaitLoad(ctx, navigated); err != nil {
				return s.loadError(navigated, err)
			}
		}
	}
	for _, popup := range s.mark().tabs {
		if slices.Contains(before.tabs, popup) {
			continue
		}
		begun := func() bool { return popup.gone || popup.starts > 0 || popup.url != blank }
		err := s.awaitAtMost(ctx, blankPopupLag, begun)
		if err == nil && peek(s, begun) {
			err = s.awaitLoad(ctx, popup)
		}
		if err != nil {
			return s.loadError(popup, err)
		}
	}
	return nil
}

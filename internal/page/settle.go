package page

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jr-runner/jr/internal/clock"
)

const (
	// navigationStartWait bounds the wait for a navigation that the page has asked for: it may have been called off.
	navigationStartWait = 2 * time.Second
	// blankPopupWait bounds the wait for a popup to navigate: it may stay blank.
	blankPopupWait = 500 * time.Millisecond
)

// FileLinkError says that a link to a file: URL was clicked. Browsers follow none from a page that the gate serves.
type FileLinkError struct{ URL string }

func (e *FileLinkError) Error() string { return "the link leads to " + e.URL }

// baseline is the state before an action.
type baseline struct {
	tab                          *frame
	starts, moves, activityCount int
	tabs                         []*frame
}

func (s *Session) baseline() baseline {
	return locked(s, func() baseline {
		return baseline{tab: s.current, starts: s.current.starts, moves: s.current.moves, activityCount: s.activityCount, tabs: slices.Clone(s.tabs)}
	})
}

func (s *Session) startedSince(ctx context.Context, m baseline) bool {
	return s.client.Drain(ctx) == nil && locked(s, func() bool { return m.tab.starts > m.starts })
}

type actionEffects struct {
	Missed           string
	Leaving, Opening bool
	Link             string
	// Lost says that the page got none of the input.
	Lost bool
	// Checked is the state of the element that was aimed at, or nil if its document has gone.
	Checked *bool
	// Invalid describes the fields that failed validation.
	Invalid []string
}

// TakeInvalid describes, once, the fields that failed validation during the last input.
func (s *Session) TakeInvalid() (fields []string) {
	for _, field := range s.invalid {
		fields = append(fields, s.expandLabels(field))
	}
	s.invalid = nil
	return fields
}

// inputKind is real input that the page must be seen to get. js/act/watch.js has the events of each.
type inputKind string

const (
	inputPress inputKind = "press"
	inputMove  inputKind = "move"
	inputKey   inputKind = "key"
)

func (k inputKind) lostError() error {
	what := map[inputKind]string{inputPress: "click", inputMove: "mouse movement", inputKey: "keys"}[k]
	return errors.New("the page did not get the " + what + ": a part of the browser, such as a scrollbar or an open list, was in the way")
}

// perform is deliver for what the page script does itself.
func (s *Session) perform(ctx context.Context, f *frame, input func(context.Context) error) error {
	_, err := s.deliver(ctx, f, "", input)
	return err
}

// deliver sends input to a frame that the page script is watching, checks that it arrived, and waits for the loads that it sets off.
func (s *Session) deliver(parent context.Context, f *frame, sent inputKind, input func(context.Context) error) (after actionEffects, err error) {
	before, starts := s.baseline(), locked(s, func() int { return f.starts })
	navigating := func() bool { return f.gone || f.starts > starts || before.tab.starts > before.starts }

	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	if err = input(ctx); err == nil {
		// Chromium holds calls back while a navigation is under way.
		settling, stop := s.until(ctx, navigating)
		if err = s.call(settling, f, "settle", args{"sent": sent}, &after); errors.Is(err, errDetached) {
			after.Leaving, err = true, nil
		}
		stop()
		s.invalid = after.Invalid
	}
	if drainErr := s.client.Drain(parent); drainErr != nil {
		return after, drainErr
	}
	switch {
	case err != nil && locked(s, navigating):
	case errors.Is(err, clock.ErrTimeout):
		return after, s.unresponsiveError(parent)
	case err != nil:
		return after, err
	case after.Missed != "":
		return after, NotYet(s.expandLabels(after.Missed))
	case after.Lost:
		return after, sent.lostError()
	case after.Link != "":
		return after, &FileLinkError{URL: after.Link}
	}

	err = s.awaitAtMost(parent, navigationStartWait, func() bool {
		return navigating() || !after.Leaving && (!after.Opening || s.activityCount > before.activityCount)
	})
	if err != nil {
		return after, err
	}
	return after, s.awaitLoads(parent, before, f, starts)
}

func (s *Session) awaitLoads(parent context.Context, before baseline, f *frame, starts int) error {
	ctx, cancel := s.config.Clock.WithTimeout(parent, s.LoadTimeout())
	defer cancel()
	for navigated, since := range map[*frame]int{f: starts, before.tab: before.starts} {
		if locked(s, func() bool { return navigated.starts > since }) {
			if err := s.awaitLoad(ctx, navigated); err != nil {
				return s.loadError(navigated, err)
			}
		}
	}
	for _, popup := range s.baseline().tabs {
		if slices.Contains(before.tabs, popup) {
			continue
		}
		begun := func() bool { return popup.gone || popup.starts > 0 || popup.url != blank }
		err := s.awaitAtMost(ctx, blankPopupWait, begun)
		if err == nil && locked(s, begun) {
			err = s.awaitLoad(ctx, popup)
		}
		if err != nil {
			return s.loadError(popup, err)
		}
	}
	return nil
}

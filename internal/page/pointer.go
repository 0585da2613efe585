package page

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/jr-runner/jr/bidi"
)

// mouse moves to an element and presses there so many times.
func (s *Session) mouse(ctx context.Context, r readiness, presses int) (actionEffects, error) {
	actions, sent := s.moveTo(r.mousePoint), inputMove
	for range presses {
		actions, sent = append(actions, bidi.PointerDown(), bidi.PointerUp()), inputPress
	}
	return s.deliver(ctx, r.frame, sent, func(ctx context.Context) error { return s.client.Mouse(ctx, r.mouseContext, actions...) })
}

func (s *Session) moveTo(at point) []bidi.Action {
	moves := []bidi.Action{bidi.PointerMove(at.X, at.Y)}
	if at == s.pointer {
		// A move to where the mouse already is may send nothing, although the page under it is new.
		moves = slices.Insert(moves, 0, bidi.PointerMove(max(at.X-1, 1-at.X), at.Y))
	}
	s.pointer = at
	return moves
}

// Click clicks the given number of times. With 0 it only moves the mouse there.
func (s *Session) Click(ctx context.Context, target Target, times int) error {
	n := needClick
	if times == 0 {
		n = needPointer
	}
	_, err := s.act(ctx, target, n, func(r readiness) error {
		if !r.Aimed {
			// The browser draws a select's list outside the page, where the mouse cannot be sent.
			return s.perform(ctx, r.frame, func(ctx context.Context) error {
				return s.run(ctx, r.frame, operation{name: "pickOption", args: args{"id": r.ID}, byUser: true}, nil)
			})
		}
		_, err := s.mouse(ctx, r, times)
		return err
	})
	return err
}

// Check clicks a checkbox, radio button or switch unless it is already as wanted.
func (s *Session) Check(ctx context.Context, target Target, want bool) error {
	var clicked Element
	var after actionEffects
	clickedMixed := false
	r, err := s.act(ctx, target, needCheck, func(r readiness) (err error) {
		if r.Mixed {
			// The page decides which way a half-ticked box goes, so it is clicked once before anything is asked of it.
			if !clickedMixed {
				_, err = s.mouse(ctx, r, 1)
				clickedMixed = err == nil
			}
			return cmp.Or(err, error(NotYet("the click did not change "+target.Label)))
		}
		if clicked = s.element(r.frame, r.ID); r.Checked == want {
			return s.perform(ctx, r.frame, func(context.Context) error { return nil })
		}
		after, err = s.mouse(ctx, r, 1)
		return err
	})
	if err != nil || r.Checked == want || after.Checked != nil && *after.Checked == want {
		return err
	}
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		state, err := s.Read(ctx, clicked.Target(target.Label), "checked", "")
		left := errors.Is(err, ErrStale)
		if left && after.Checked == nil {
			return nil
		}
		if left || err == nil && !state.Found {
			// It may have been drawn anew, on this page or the next.
			state, err = s.Read(ctx, target, "checked", "")
		}
		switch {
		case err != nil:
			return err
		case state.Found && state.Flag() == want, !state.Found && !left:
			// An element that the click removed has done its work.
			return nil
		}
		return NotYet("the click did not change " + target.Label)
	})
}

// ScrollIntoView brings an element to the middle of the viewport.
func (s *Session) ScrollIntoView(ctx context.Context, target Target) error {
	_, err := s.act(ctx, target, needCentred, func(r readiness) error {
		return s.perform(ctx, r.frame, func(context.Context) error { return nil })
	})
	return err
}

// Scroll scrolls an element, or the page for a nil target. If that cannot scroll, its main pane does.
func (s *Session) Scroll(ctx context.Context, within *Target, x, y int) error {
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		e, err := s.first(ctx, within)
		for f, id := e.frame, e.id; err == nil && f != nil; id = 0 {
			var holder int
			if err = s.call(ctx, f, "scroll", args{"id": id, "x": x, "y": y}, &holder); err != nil || holder == 0 {
				break
			}
			f, err = s.frameHeldBy(ctx, f, holder)
		}
		return err
	})
}

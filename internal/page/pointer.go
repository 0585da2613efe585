package page

import (
	"context"
	"errors"
	"slices"

	"github.com/jr-runner/jr/bidi"
)

func (s *Session) mouse(ctx context.Context, r readiness, actions ...bidi.Action) error {
	at := r.mousePoint
	moves := []bidi.Action{bidi.PointerMove(at.X, at.Y)}
	if at == s.pointer {
		// A move to where the mouse already is may send nothing, although the page under it is new.
		moves = slices.Insert(moves, 0, bidi.PointerMove(max(at.X-1, 1-at.X), at.Y))
	}
	s.pointer = at
	return s.perform(ctx, r.frame, func(ctx context.Context) error {
		return s.client.Mouse(ctx, r.mouseContext, append(moves, actions...)...)
	})
}

// Click clicks the given number of times. With 0 it only moves the mouse there.
func (s *Session) Click(ctx context.Context, target Target, times int) error {
	var presses []bidi.Action
	for range times {
		presses = append(presses, bidi.PointerDown(), bidi.PointerUp())
	}
	_, err := s.act(ctx, target, needPointer, func(r readiness) error { return s.mouse(ctx, r, presses...) })
	return err
}

// Check clicks a checkbox, radio button or switch unless it is already as wanted.
func (s *Session) Check(ctx context.Context, target Target, want bool) error {
	var clicked Element
	r, err := s.act(ctx, target, needCheck, func(r readiness) error {
		if clicked = s.element(r.frame, r.ID); r.Checked == want {
			return s.perform(ctx, r.frame, func(context.Context) error { return nil })
		}
		return s.mouse(ctx, r, bidi.PointerDown(), bidi.PointerUp())
	})
	if err != nil || r.Checked == want {
		return err
	}
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		// An element that the click removed has done its work.
		state, err := s.Read(ctx, clicked.Target(target.Label), "checked", "")
		if errors.Is(err, ErrStale) || errors.Is(err, errDetached) || err == nil && (!state.Found || state.Flag() == want) {
			return nil
		}
		if err == nil {
			err = NotYet("the click did not change " + target.Label)
		}
		return err
	})
}

// dragThreshold is further than any engine wants the mouse to go before it starts a drag.
const dragThreshold = 8

// Drag drags one element onto another, with the mouse or as an HTML drag, whichever the page makes of it.
func (s *Session) Drag(ctx context.Context, from, to Target) error {
	if err := s.Retry(ctx, 0, func(ctx context.Context) error { _, err := s.first(ctx, &to); return err }); err != nil {
		return err
	}
	html := false
	source, err := s.act(ctx, from, needPointer, func(r readiness) (err error) {
		html, err = s.startDrag(ctx, r)
		return err
	})
	if err != nil {
		return err
	}
	var drop readiness
	err = s.Retry(ctx, 0, func(ctx context.Context) (err error) {
		drop, err = s.ready(ctx, to, needDrop)
		return err
	})
	if err != nil {
		releasing, cancel := s.WithTimeout(ctx)
		defer cancel()
		_ = s.client.Mouse(releasing, source.mouseContext, bidi.PointerUp())
		return err
	}
	return s.perform(ctx, drop.frame, func(ctx context.Context) error {
		at := drop.mousePoint
		if !html {
			return s.client.Mouse(ctx, drop.mouseContext, bidi.PointerMove(max(0, at.X-1), at.Y), bidi.PointerMove(at.X, at.Y), bidi.PointerUp())
		}
		err := s.call(ctx, drop.frame, "finishHtmlDrag", args{"x": drop.X, "y": drop.Y}, nil)
		return errors.Join(err, s.client.Mouse(ctx, drop.mouseContext, bidi.PointerMove(at.X, at.Y), bidi.PointerUp()))
	})
}

func (s *Session) startDrag(parent context.Context, r readiness) (html bool, err error) {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	if err := s.call(ctx, r.frame, "beginHtmlDrag", nil, nil); err != nil {
		return false, err
	}
	at, step := r.mousePoint, dragThreshold
	if at.X > 2*dragThreshold {
		step = -step
	}
	err = s.client.Mouse(ctx, r.mouseContext, bidi.PointerMove(at.X, at.Y), bidi.PointerDown(),
		bidi.PointerMove(at.X+step/2, at.Y), bidi.PointerMove(at.X+step, at.Y))
	if err == nil {
		err = s.call(ctx, r.frame, "beginHtmlDrag", args{"id": r.ID, "x": r.X, "y": r.Y, "moved": true}, &html)
	}
	return html, err
}

// ScrollIntoView brings an element to the middle of the viewport.
func (s *Session) ScrollIntoView(ctx context.Context, target Target) error {
	_, err := s.act(ctx, target, needCentred, func(r readiness) error {
		return s.perform(ctx, r.frame, func(context.Context) error { return nil })
	})
	return err
}

// Scroll scrolls an element, or the page for a nil target.
func (s *Session) Scroll(ctx context.Context, within *Target, x, y int) error {
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		e, err := s.first(ctx, within)
		if err != nil {
			return err
		}
		return s.call(ctx, e.frame, "scroll", args{"id": e.id, "x": x, "y": y}, nil)
	})
}

package page

import (
	"context"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

const (
	// dragThreshold is further than any engine or library wants the mouse to go before it starts a drag.
	dragThreshold = 12
	// dragSteps is how many frames the way to the target takes. Pages follow a drag once a frame at most.
	dragSteps = 5
)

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
		s.release(ctx, source)
		return err
	}
	return s.perform(ctx, drop.frame, func(ctx context.Context) error {
		if html {
			err := s.call(ctx, drop.frame, "finishHtmlDrag", args{"x": drop.X, "y": drop.Y}, nil)
			return errors.Join(err, s.client.Mouse(ctx, drop.mouseContext, append(s.moveTo(drop.mousePoint), bidi.PointerUp())...))
		}
		start := source.mousePoint
		if source.mouseContext != drop.mouseContext {
			start = drop.mousePoint
		}
		if err := s.glide(ctx, drop, start, drop.mousePoint, dragSteps); err != nil {
			return err
		}
		// One more move, for a page that acts on the one before.
		if err := s.glide(ctx, drop, drop.mousePoint, drop.mousePoint, 1); err != nil {
			return err
		}
		return s.client.Mouse(ctx, drop.mouseContext, bidi.PointerUp())
	})
}

// glide moves the mouse in steps, and lets the element's page draw after each.
func (s *Session) glide(ctx context.Context, r readiness, from, to point, steps int) error {
	for step := 1; step <= steps; step++ {
		at := point{from.X + (to.X-from.X)*step/steps, from.Y + (to.Y-from.Y)*step/steps}
		if err := s.client.Mouse(ctx, r.mouseContext, s.moveTo(at)...); err != nil {
			return err
		}
		if err := s.call(ctx, r.frame, "passFrames", args{"count": 1}, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) startDrag(parent context.Context, r readiness) (html bool, err error) {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	if err := s.call(ctx, r.frame, "beginHtmlDrag", nil, nil); err != nil {
		return false, err
	}
	at := r.mousePoint
	lifted := point{at.X + dragThreshold, at.Y}
	if at.X > 2*dragThreshold {
		lifted.X = at.X - dragThreshold
	}
	if err := s.client.Mouse(ctx, r.mouseContext, append(s.moveTo(at), bidi.PointerDown())...); err != nil {
		return false, err
	}
	var begun struct {
		HTML   bool
		Missed string
	}
	if err = s.glide(ctx, r, at, lifted, 2); err == nil {
		err = s.call(ctx, r.frame, "beginHtmlDrag", args{"id": r.ID, "x": r.X, "y": r.Y, "moved": true}, &begun)
	}
	if err == nil && begun.Missed != "" {
		err = NotYet(s.expandLabels(begun.Missed))
	}
	if err != nil {
		s.release(parent, r)
	}
	return begun.HTML, err
}

// release lets go of the mouse button after a drag has failed.
func (s *Session) release(parent context.Context, r readiness) {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	_ = s.client.Mouse(ctx, r.mouseContext, bidi.PointerUp())
}

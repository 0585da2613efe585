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
// The target is looked for once the drag has begun, since a page may make it only then.
func (s *Session) Drag(ctx context.Context, from, to Target) error {
	var dragged draggedData
	source, err := s.act(ctx, from, needPointer, func(r readiness) (err error) {
		dragged, err = s.startDrag(ctx, r)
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
		s.abandonDrag(ctx, source)
		return err
	}
	return s.perform(ctx, drop.frame, func(ctx context.Context) error {
		if dragged != nil {
			return s.dropHTML(ctx, source, drop, dragged)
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
		if err := s.client.Mouse(ctx, drop.mouseContext, bidi.PointerUp()); err != nil {
			return err
		}
		return s.endDrag(ctx, source, "none")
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

func (s *Session) startDrag(parent context.Context, r readiness) (dragged draggedData, err error) {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	if err := s.call(ctx, r.frame, "holdDrag", nil, nil); err != nil {
		return nil, err
	}
	at := r.mousePoint
	lifted := point{at.X + dragThreshold, at.Y}
	if at.X > 2*dragThreshold {
		lifted.X = at.X - dragThreshold
	}
	if err := s.client.Mouse(ctx, r.mouseContext, append(s.moveTo(at), bidi.PointerDown())...); err != nil {
		return nil, err
	}
	var begun struct {
		HTML   bool
		Missed string
	}
	if err = s.glide(ctx, r, at, lifted, 2); err == nil {
		err = s.call(ctx, r.frame, "findDragged", args{"id": r.ID}, &begun)
	}
	if err == nil && begun.Missed != "" {
		err = NotYet(s.expandLabels(begun.Missed))
	}
	if err == nil && begun.HTML {
		dragged, err = s.beginHTML(ctx, r)
	}
	if err != nil {
		s.abandonDrag(parent, r)
	}
	return dragged, err
}

// abandonDrag lets go of the mouse button after a drag has failed.
func (s *Session) abandonDrag(parent context.Context, source readiness) {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	_ = s.call(ctx, source.frame, "muteClick", nil, nil)
	_ = s.client.Mouse(ctx, source.mouseContext, bidi.PointerUp())
	_ = s.endDrag(ctx, source, "none")
}

// endDrag tells the source's frame that the drag is over, unless the drop has taken that frame away.
func (s *Session) endDrag(ctx context.Context, at readiness, effect string) error {
	// Chromium holds calls back while a navigation is under way.
	calling, stop := s.until(ctx, func() bool { return at.frame.gone || at.frame.pending })
	defer stop()
	err := s.call(calling, at.frame, "endDrag", args{"x": at.X, "y": at.Y, "effect": effect}, nil)
	if errors.Is(err, errDetached) || calling.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

package page

import (
	"context"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

// draggedData is the data of an HTML drag, as js/act/drag-data.js packs it.
type draggedData map[string]any

// A DataTransfer that a script has made ignores its effects, except in Firefox. This gives the page's view of the next
// one properties that work. The second listener holds on to that view, which WebKit would collect with them.
const shareEffects = `() => addEventListener("jr-drag", ({ dataTransfer, relatedTarget: effects }) => {
for (const name of ["effectAllowed", "dropEffect"]) Object.defineProperty(dataTransfer, name, {
get: () => effects.getAttribute(name), set: (value) => effects.setAttribute(name, value), configurable: true });
addEventListener("jr-drag", () => dataTransfer, { once: true });
}, { once: true })`

// callWithEffects is call for an operation that may make a DataTransfer.
func (s *Session) callWithEffects(ctx context.Context, f *frame, name string, arguments args, result any) error {
	_, err := s.inDocument(ctx, f, func() (bidi.Value, error) {
		return s.client.CallFunction(ctx, bidi.Call{Declaration: shareEffects, Target: bidi.Target{Context: f.id}})
	})
	if err != nil {
		return err
	}
	return s.call(ctx, f, name, arguments, result)
}

// beginHTML returns nil if the page cancels the drag, which then goes on with the mouse.
func (s *Session) beginHTML(ctx context.Context, source readiness) (dragged draggedData, err error) {
	err = s.callWithEffects(ctx, source.frame, "beginHtmlDrag", args{"x": source.X, "y": source.Y}, &dragged)
	return dragged, err
}

func (s *Session) dropHTML(ctx context.Context, source, drop readiness, dragged draggedData) error {
	effect, place := "none", args{"x": drop.X, "y": drop.Y, "packed": dragged}
	var err error
	release := []bidi.Action{bidi.PointerUp()}
	if source.frame == drop.frame {
		err = s.call(ctx, drop.frame, "dropHtmlDrag", place, &effect)
		release, source.point = append(s.moveTo(drop.mousePoint), release...), drop.point
	} else if err = s.requireOneOrigin(ctx, source.frame, drop.frame); err == nil {
		err = s.callWithEffects(ctx, drop.frame, "dropHtmlDrag", place, &effect)
	}
	return errors.Join(err, s.client.Mouse(ctx, source.mouseContext, release...), s.endDrag(ctx, source, effect))
}

// requireOneOrigin keeps a drag's data from another origin's frame, as browsers do.
func (s *Session) requireOneOrigin(ctx context.Context, a, b *frame) error {
	var origins [2]string
	for i, f := range []*frame{a, b} {
		// Unlike location.origin, this is its parent's for a frame that has no address.
		value, err := s.function(ctx, f, bidi.Call{Declaration: "() => window.origin"})
		if err != nil {
			return err
		}
		origins[i] = value.Text()
	}
	if origins[0] != origins[1] || origins[0] == "null" {
		return errors.New("an HTML drag cannot end in a frame of another origin")
	}
	return nil
}

package page

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"io"

	"github.com/jr-runner/jr/bidi"
)

const previewQuality = 70

// Preview is a quick picture of the viewport.
type Preview struct {
	Data []byte
	// Format is "jpeg" or "png".
	Format string
	// Marked is where the element is, in the picture's pixels. It is empty if there is none.
	Marked image.Rectangle
}

var errNavigating = errors.New("the next page has not begun to arrive")

// Preview tries once, and neither scrolls nor waits. The element may be the zero value, and secret is as in [Shot].
func (s *Session) Preview(ctx context.Context, element Element, secret func(string) bool) (p Preview, err error) {
	if locked(s, func() bool { return s.current.pending }) {
		return p, errNavigating
	}
	if err := s.bringToFront(ctx); err != nil {
		return p, err
	}
	view, marked, err := s.viewOf(ctx, element)
	if err != nil {
		return p, err
	}
	if p.Data, err = s.captureMasked(ctx, view, Shot{Secret: secret}); err != nil {
		return Preview{}, err
	}
	return p.marking(marked, view)
}

// MarkIn returns a picture that has just been taken, with another element marked.
func (s *Session) MarkIn(ctx context.Context, p Preview, element Element) (Preview, error) {
	view, marked, err := s.viewOf(ctx, element)
	if err != nil {
		return Preview{}, err
	}
	return p.marking(marked, view)
}

func (p Preview) marking(box, view bidi.Box) (Preview, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(p.Data))
	p.Format, p.Marked = format, inPixels(box, view, float64(size.Width)/view.Width)
	return p, err
}

// viewOf returns the viewport and, unless it has gone, the element's box in that.
func (s *Session) viewOf(ctx context.Context, e Element) (view, marked bidi.Box, err error) {
	var box screenshotBox
	if e.id != 0 && s.call(ctx, e.frame, "screenshotBox", args{"id": e.id}, &box) == nil {
		if marked, _ = s.boxOnScreen(ctx, e.frame, box.Box); e.frame == s.top() {
			return bidi.Box{Width: box.ViewportWidth}, marked, nil
		}
	}
	err = s.call(ctx, s.top(), "screenshotBox", args{"id": 0}, &box)
	return bidi.Box{Width: box.ViewportWidth}, marked, err
}

func (s *Session) captureMasked(ctx context.Context, view bidi.Box, shot Shot) (picture []byte, err error) {
	before, err := s.maskBoxes(ctx, shot)
	if err != nil {
		return nil, err
	}
	if len(before) == 0 {
		picture, err = s.client.CaptureJPEG(ctx, s.top().id, previewQuality/100.0)
	} else {
		// A JPEG would carry traces of the text past the edge of its mask.
		picture, err = s.client.CaptureScreenshot(ctx, s.top().id, nil)
	}
	if err != nil {
		return nil, err
	}
	after, err := s.maskBoxes(ctx, shot)
	if err != nil {
		return nil, err
	}
	return paintOver(picture, view, append(before, after...), func(out io.Writer, canvas image.Image) error {
		return jpeg.Encode(out, canvas, &jpeg.Options{Quality: previewQuality})
	})
}

// Find returns a visible match if there is one, else the first, else the zero Element. It does not wait.
func (s *Session) Find(ctx context.Context, target Target) (found Element) {
	target.Strict, target.Matched = false, nil
	_ = s.searchFrames(ctx, target, func(f *frame, t Target) (bool, error) {
		var id int
		err := s.call(ctx, f, "first", args{"target": t, "preferVisible": true}, &id)
		found = s.element(f, id)
		return id != 0, err
	})
	return found
}

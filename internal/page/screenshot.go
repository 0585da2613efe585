package page

import (
	"context"
	"image/png"
	"math"

	"github.com/jr-runner/jr/bidi"
)

// maxScreenshotSide is the longest side, in CSS pixels, that every engine can draw.
const maxScreenshotSide = 16384

// Shot says what to take a picture of: an element, the full page, or by default the viewport.
type Shot struct {
	Target *Target
	Full   bool
	// Secret, if set, picks the fields and pieces of text to paint over.
	Secret func(text string) bool
	// Masks are elements to paint over.
	Masks []Target
	// Still waits for fonts, and stops animations and the caret meanwhile.
	Still bool
	// Labels are drawn on their elements.
	Labels []Label
}

type screenshotBox struct {
	bidi.Box
	ScrollX, ScrollY, ViewportWidth float64
}

// Screenshot returns a PNG.
func (s *Session) Screenshot(ctx context.Context, shot Shot) (picture []byte, err error) {
	err = s.Retry(ctx, 0, func(context.Context) (err error) {
		picture, err = s.ScreenshotOnce(ctx, shot)
		return err
	})
	return picture, err
}

// ScreenshotOnce is one attempt for Retry. It takes the step's context, since drawing may outlast an attempt's.
func (s *Session) ScreenshotOnce(ctx context.Context, shot Shot) ([]byte, error) {
	attempt, done := s.WithTimeout(ctx)
	defer done()
	if err := s.bringToFront(attempt); err != nil {
		return nil, err
	}
	if shot.Still {
		defer s.resumeAnimations(ctx)
		if err := s.stopAnimations(attempt); err != nil {
			return nil, err
		}
	}
	var page screenshotBox
	if err := s.call(attempt, s.top(), "screenshotBox", args{"id": 0}, &page); err != nil {
		return nil, err
	}
	// The area is in the viewport's coordinates, and the clip in the document's.
	area, err := s.areaOf(attempt, shot, page)
	if err != nil {
		return nil, err
	}
	var clip *bidi.Box
	if shot.Full || shot.Target != nil {
		clip = &bidi.Box{X: math.Round(area.X + page.ScrollX), Y: math.Round(area.Y + page.ScrollY), Width: area.Width, Height: area.Height}
	}
	masks, err := s.maskBoxes(attempt, shot)
	if err != nil {
		return nil, err
	}
	drawing, cancel := s.config.Clock.WithTimeout(ctx, s.LoadTimeout())
	defer cancel()
	picture, err := s.client.CaptureScreenshot(drawing, s.top().id, clip)
	if err != nil {
		return nil, err
	}
	// A secret that moved or appeared meanwhile is covered in both places.
	after, err := s.maskBoxes(drawing, shot)
	if err != nil {
		return nil, err
	}
	if picture, err = paintOver(picture, area, append(masks, after...), png.Encode); err != nil || len(shot.Labels) == 0 {
		return picture, err
	}
	return s.annotate(drawing, picture, area, shot.Labels)
}

func (s *Session) areaOf(ctx context.Context, shot Shot, page screenshotBox) (bidi.Box, error) {
	area := page.Box
	switch {
	case shot.Target != nil:
		r, err := s.ready(ctx, *shot.Target, needVisible)
		if err != nil {
			return area, err
		}
		if err := s.call(ctx, r.frame, "screenshotBox", args{"id": r.ID}, &area); err != nil {
			return area, err
		}
		if area, err = s.boxOnScreen(ctx, r.frame, area); err != nil {
			return area, err
		}
	case !shot.Full:
		return bidi.Box{Width: page.ViewportWidth}, nil
	}
	area.Width, area.Height = min(math.Ceil(area.Width), maxScreenshotSide), min(math.Ceil(area.Height), maxScreenshotSide)
	return area, nil
}

func (s *Session) boxOnScreen(ctx context.Context, f *frame, box bidi.Box) (bidi.Box, error) {
	for ; f.parent != nil; f = f.parent {
		id, err := s.elementOf(ctx, f)
		if err != nil {
			return box, err
		}
		var offset struct{ X, Y, Scale float64 }
		if err := s.call(ctx, f.parent, "frameOffset", args{"id": id}, &offset); err != nil {
			return box, err
		}
		box = bidi.Box{X: offset.X + box.X*offset.Scale, Y: offset.Y + box.Y*offset.Scale, Width: box.Width * offset.Scale, Height: box.Height * offset.Scale}
	}
	return box, nil
}

func (s *Session) stopAnimations(ctx context.Context) error {
	return s.inEachFrame(func(f *frame) error {
		var waitsFor string
		if err := s.call(ctx, f, "stopAnimations", nil, &waitsFor); err != nil || waitsFor == "" {
			return err
		}
		return NotYet(waitsFor)
	})
}

// resumeAnimations has no error: a frame that cannot be reached has lost its animations too.
func (s *Session) resumeAnimations(parent context.Context) {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	_ = s.inEachFrame(func(f *frame) error { return s.call(ctx, f, "resumeAnimations", nil, nil) })
}

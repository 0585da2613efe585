package page

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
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
}

type screenshotBox struct {
	bidi.Box
	ScrollX, ScrollY, ViewportWidth float64
}

// Screenshot returns a PNG.
func (s *Session) Screenshot(ctx context.Context, shot Shot) (picture []byte, err error) {
	err = s.Retry(ctx, 0, func(attempt context.Context) error {
		if err := s.bringToFront(attempt); err != nil {
			return err
		}
		var page screenshotBox
		if err := s.call(attempt, s.top(), "screenshotBox", args{"id": 0}, &page); err != nil {
			return err
		}
		// The area is in the viewport's coordinates, and the clip in the document's.
		area, err := s.areaOf(attempt, shot, page)
		if err != nil {
			return err
		}
		var clip *bidi.Box
		if shot.Full || shot.Target != nil {
			clip = &bidi.Box{X: math.Round(area.X + page.ScrollX), Y: math.Round(area.Y + page.ScrollY), Width: area.Width, Height: area.Height}
		}
		masks, err := s.secretBoxes(attempt, shot.Secret)
		if err != nil {
			return err
		}
		drawing, cancel := s.config.Clock.WithTimeout(ctx, s.LoadTimeout())
		defer cancel()
		if picture, err = s.client.CaptureScreenshot(drawing, s.top().id, clip); err != nil {
			return err
		}
		// A secret that moved or appeared meanwhile is covered in both places.
		after, err := s.secretBoxes(drawing, shot.Secret)
		if err == nil {
			picture, err = paintOver(picture, area, append(masks, after...))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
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

func (s *Session) secretBoxes(ctx context.Context, secret func(string) bool) ([]bidi.Box, error) {
	if secret == nil {
		return nil, nil
	}
	var all []bidi.Box
	for _, f := range locked(s, func() []*frame { return s.current.withDescendants() }) {
		var texts []string
		if err := s.call(ctx, f, "shownTexts", nil, &texts); f.parent != nil && errors.Is(err, errDetached) {
			continue
		} else if err != nil {
			return nil, err
		}
		indexes := []int{}
		for i, text := range texts {
			if secret(text) {
				indexes = append(indexes, i)
			}
		}
		var boxes []bidi.Box
		if err := s.call(ctx, f, "maskBoxes", args{"indexes": indexes}, &boxes); err != nil {
			return nil, err
		}
		for _, box := range boxes {
			onScreen, err := s.boxOnScreen(ctx, f, box)
			if err != nil {
				return nil, err
			}
			all = append(all, onScreen)
		}
	}
	return all, nil
}

// paintOver blacks out boxes in the picture itself, where no page can undo it.
func paintOver(picture []byte, area bidi.Box, boxes []bidi.Box) ([]byte, error) {
	if len(boxes) == 0 {
		return picture, nil
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	scale := float64(canvas.Bounds().Dx()) / area.Width
	for _, box := range boxes {
		if box.Width > 0 && box.Height > 0 {
			x, y := (box.X-area.X)*scale, (box.Y-area.Y)*scale
			mask := image.Rect(int(x), int(y), int(x+box.Width*scale), int(y+box.Height*scale)).Inset(-1)
			draw.Draw(canvas, mask, image.Black, image.Point{}, draw.Src)
		}
	}
	var painted bytes.Buffer
	err = png.Encode(&painted, canvas)
	return painted.Bytes(), err
}

package page

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"io"

	"github.com/jr-runner/jr/bidi"
)

// inEachFrame visits the current tab's frames, and passes over an inner one that is between documents.
func (s *Session) inEachFrame(visit func(*frame) error) error {
	for _, f := range locked(s, func() []*frame { return s.current.withDescendants() }) {
		if err := visit(f); err != nil && (f.parent == nil || !errors.Is(err, errDetached)) {
			return err
		}
	}
	return nil
}

// maskBoxes returns what a picture must not show, in the viewport's coordinates.
func (s *Session) maskBoxes(ctx context.Context, shot Shot) (all []bidi.Box, err error) {
	if shot.Secret == nil && len(shot.Masks) == 0 {
		return nil, nil
	}
	for _, f := range locked(s, func() []*frame { return s.current.withDescendants() }) {
		indexes, err := s.secretsShownIn(ctx, f, shot.Secret)
		if f.parent != nil && errors.Is(err, errDetached) {
			continue
		} else if err != nil {
			return nil, err
		}
		if len(indexes) == 0 && len(shot.Masks) == 0 {
			continue
		}
		var boxes []bidi.Box
		if err := s.call(ctx, f, "maskBoxes", args{"indexes": indexes, "targets": shot.Masks}, &boxes); err != nil {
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

// secretsShownIn returns indexes into the texts that a frame shows.
func (s *Session) secretsShownIn(ctx context.Context, f *frame, secret func(string) bool) (indexes []int, err error) {
	if secret == nil {
		// Any call tells whether the frame has a document.
		return nil, s.call(ctx, f, "title", nil, nil)
	}
	var texts []string
	err = s.call(ctx, f, "shownTexts", nil, &texts)
	for i, text := range texts {
		if secret(text) {
			indexes = append(indexes, i)
		}
	}
	return indexes, err
}

// paintOver blacks out boxes in the picture itself, where no page can undo it.
func paintOver(picture []byte, area bidi.Box, boxes []bidi.Box, encode func(io.Writer, image.Image) error) ([]byte, error) {
	if len(boxes) == 0 {
		return picture, nil
	}
	decoded, _, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	scale := float64(canvas.Bounds().Dx()) / area.Width
	for _, box := range boxes {
		if box.Width > 0 && box.Height > 0 {
			draw.Draw(canvas, inPixels(box, area, scale).Inset(-1), image.Black, image.Point{}, draw.Src)
		}
	}
	var painted bytes.Buffer
	err = encode(&painted, canvas)
	return painted.Bytes(), err
}

// inPixels places a box in a picture of an area.
func inPixels(box, area bidi.Box, scale float64) image.Rectangle {
	x, y := (box.X-area.X)*scale, (box.Y-area.Y)*scale
	return image.Rect(int(x), int(y), int(x+box.Width*scale), int(y+box.Height*scale))
}

package page

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/jr-runner/jr/bidi"
)

// A Label is a short text in ASCII for an element.
type Label struct {
	Element Element
	Text    string
}

var labelColour = color.RGBA{R: 0xd0, G: 0x00, B: 0x30, A: 0xff}

// annotate draws in the picture, so that the page neither sees the labels nor can move them.
func (s *Session) annotate(ctx context.Context, picture []byte, area bidi.Box, labels []Label) ([]byte, error) {
	boxes, err := s.boxesOf(ctx, labels)
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	scale := float64(canvas.Bounds().Dx()) / area.Width
	thickness := max(1, int(math.Round(scale)))
	for _, box := range boxes {
		outline(canvas, inPixels(box, area, scale), thickness)
	}
	// No outline may cross a label.
	for i, box := range boxes {
		if shown := inPixels(box, area, scale).Intersect(canvas.Bounds()); !shown.Empty() {
			drawLabel(canvas, shown.Min, labels[i].Text, thickness)
		}
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, canvas)
	return encoded.Bytes(), err
}

// boxesOf returns a box for each label, in the viewport's coordinates. It is empty for an element that its frame does not show.
func (s *Session) boxesOf(ctx context.Context, labels []Label) ([]bidi.Box, error) {
	all := make([]bidi.Box, len(labels))
	err := s.inEachFrame(func(f *frame) error {
		ids, indexes := []int{}, []int{}
		for i, label := range labels {
			if label.Element.frame == f {
				ids, indexes = append(ids, label.Element.id), append(indexes, i)
			}
		}
		var boxes []bidi.Box
		if err := s.call(ctx, f, "boxes", args{"ids": ids, "framed": f.parent != nil}, &boxes); err != nil || len(boxes) != len(ids) || len(ids) == 0 {
			return err
		}
		unit, err := s.boxOnScreen(ctx, f, bidi.Box{Width: 1})
		for i, box := range boxes {
			k := unit.Width
			all[indexes[i]] = bidi.Box{X: unit.X + box.X*k, Y: unit.Y + box.Y*k, Width: box.Width * k, Height: box.Height * k}
		}
		return err
	})
	return all, err
}

func outline(canvas draw.Image, r image.Rectangle, thickness int) {
	if r.Empty() {
		return
	}
	for _, side := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+thickness), image.Rect(r.Min.X, r.Max.Y-thickness, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+thickness, r.Max.Y), image.Rect(r.Max.X-thickness, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		draw.Draw(canvas, side, image.NewUniform(labelColour), image.Point{}, draw.Src)
	}
}

// drawLabel puts it above the corner where there is room, so that it covers little of the element.
func drawLabel(canvas draw.Image, corner image.Point, text string, zoom int) {
	face := basicfont.Face7x13
	label := image.NewRGBA(image.Rect(0, 0, face.Advance*len(text)+2, face.Ascent+1))
	draw.Draw(label, label.Bounds(), image.NewUniform(labelColour), image.Point{}, draw.Src)
	(&font.Drawer{Dst: label, Src: image.White, Face: face, Dot: fixed.P(1, face.Ascent-1)}).DrawString(text)
	size := label.Bounds().Size().Mul(zoom)
	corner = image.Pt(min(corner.X, canvas.Bounds().Dx()-size.X), max(0, corner.Y-size.Y+2*zoom))
	draw.NearestNeighbor.Scale(canvas, image.Rectangle{Min: corner, Max: corner.Add(size)}, label, label.Bounds(), draw.Src, nil)
}

// Package visual compares two pictures.
package visual

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

const (
	maxPixels = 40_000_000
	// noise is by how much, out of 255, two drawings of one page can differ in a channel at a smoothed edge.
	noise = 4
)

// Decode reads a PNG.
func Decode(data []byte) (*image.RGBA, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("it is not a PNG file")
	}
	if int64(size.Width)*int64(size.Height) > maxPixels {
		return nil, fmt.Errorf("at %d by %d it has over %d million pixels", size.Width, size.Height, maxPixels/1_000_000)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
}

// A Difference is what sets two pictures apart. A pixel that only one of them has differs.
type Difference struct {
	Expected, Received *image.RGBA
	// Pixels counts those that differ, and Area is the least that holds them.
	Pixels int
	Area   image.Rectangle
}

// Compare looks at each pixel.
func Compare(expected, received *image.RGBA) Difference {
	d := Difference{Expected: expected, Received: received}
	d.eachPixel(func(at image.Point, differs bool) {
		if differs {
			d.Pixels++
			d.Area = d.Area.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		}
	})
	return d
}

func (d Difference) bounds() image.Rectangle { return d.Expected.Rect.Union(d.Received.Rect) }

func (d Difference) eachPixel(visit func(at image.Point, differs bool)) {
	size, shared := d.bounds().Size(), d.Expected.Rect.Intersect(d.Received.Rect)
	for y := range size.Y {
		for x := range size.X {
			at := image.Pt(x, y)
			visit(at, !at.In(shared) || !alike(d.Expected.RGBAAt(x, y), d.Received.RGBAAt(x, y)))
		}
	}
}

func alike(a, b color.RGBA) bool {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return a == b || max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) <= noise
}

func (d Difference) percent() float64 {
	return 100 * float64(d.Pixels) / float64(d.bounds().Dx()*d.bounds().Dy())
}

// Within reports whether the pictures have one size, and differ by no more than either tolerance.
func (d Difference) Within(pixels int, percent float64) bool {
	return d.Expected.Rect == d.Received.Rect && (d.Pixels <= pixels || d.percent() <= percent)
}

func (d Difference) String() string {
	if expected, received := d.Expected.Rect.Size(), d.Received.Rect.Size(); expected != received {
		return fmt.Sprintf("%d by %d pixels in place of %d by %d", received.X, received.Y, expected.X, expected.Y)
	}
	return fmt.Sprintf("%d pixels differ (%.2g%%), within %d by %d at %d,%d", d.Pixels, d.percent(), d.Area.Dx(), d.Area.Dy(), d.Area.Min.X, d.Area.Min.Y)
}

// PNG shows what differs in red, on a pale copy of what was expected.
func (d Difference) PNG() ([]byte, error) {
	const greys = 64
	palette := color.Palette{greys: color.RGBA{R: 0xe0, A: 0xff}}
	for i := range greys {
		palette[i] = color.Gray{Y: uint8(256 - greys + i)}
	}
	canvas := image.NewPaletted(d.bounds(), palette)
	d.eachPixel(func(at image.Point, differs bool) {
		index := uint8(greys)
		if c := d.Expected.RGBAAt(at.X, at.Y); !differs {
			index = uint8((int(c.R) + 2*int(c.G) + int(c.B)) * greys / 1024)
		}
		canvas.SetColorIndex(at.X, at.Y, index)
	})
	var out bytes.Buffer
	err := png.Encode(&out, canvas)
	return out.Bytes(), err
}

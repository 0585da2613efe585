package visual

import (
	"bytes"
	"image"
	"image/png"

	"golang.org/x/image/draw"
)

// Fit scales a PNG down until neither side is longer than limit. It also returns the size that it had, or zero if it did fit.
func Fit(picture []byte, limit int) (fitted []byte, original image.Point, err error) {
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	longest := max(size.Width, size.Height)
	if err != nil || longest <= limit {
		return picture, image.Point{}, err
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, image.Point{}, err
	}
	scaled := image.NewRGBA(image.Rect(0, 0, max(1, size.Width*limit/longest), max(1, size.Height*limit/longest)))
	draw.BiLinear.Scale(scaled, scaled.Bounds(), decoded, decoded.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, scaled)
	return encoded.Bytes(), image.Pt(size.Width, size.Height), err
}

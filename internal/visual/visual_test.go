package visual

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

// square is a white picture of 100 by height with a square of 10.
func square(height, x int, shade uint8) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 100, height))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(x, 0, x+10, 10), image.NewUniform(color.RGBA{B: shade, A: 255}), image.Point{}, draw.Src)
	return picture
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		received *image.RGBA
		pixels   int
		percent  float64
		within   bool
		says     string
	}{
		{square(100, 0, 100+noise), 0, 0, true, "0 pixels"},
		{square(100, 0, 101+noise), 0, 0, false, "100 pixels differ (1%), within 10 by 10 at 0,0"},
		{square(100, 2, 100), 39, 0, false, "40 pixels differ (0.4%), within 12 by 10 at 0,0"},
		{square(100, 2, 100), 40, 0, true, "40 pixels"},
		{square(100, 2, 100), 0, 0.39, false, "40 pixels"},
		{square(100, 2, 100), 0, 0.4, true, "40 pixels"},
		{square(101, 0, 100), 1000, 50, false, "100 by 101 pixels in place of 100 by 100"},
	} {
		d := Compare(square(100, 0, 100), c.received)
		if d.Within(c.pixels, c.percent) != c.within || !strings.HasPrefix(d.String(), c.says) {
			t.Errorf("%s: want %q, and within %d or %g%% to be %t", d, c.says, c.pixels, c.percent, c.within)
		}
	}
}

func TestTheDifferenceIsRed(t *testing.T) {
	encoded, err := Compare(square(100, 0, 100), square(100, 2, 100)).PNG()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	for x, red := range map[int]bool{1: true, 5: false, 11: true, 50: false} {
		if c := picture.RGBAAt(x, 5); c.R > c.G != red {
			t.Errorf("the pixel at %d is %v", x, c)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	var large, small bytes.Buffer
	_ = png.Encode(&large, image.NewPaletted(image.Rect(0, 0, 8000, 5001), color.Palette{color.White}))
	_ = png.Encode(&small, square(100, 0, 0))
	for says, data := range map[string][]byte{
		"not a PNG": []byte("version https://git-lfs.github.com/spec/v1"), "over 40 million": large.Bytes(), "damaged": small.Bytes()[:small.Len()-30],
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

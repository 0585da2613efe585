package report

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image"
	_ "image/jpeg" // The formats of pictures.
	_ "image/png"
	"io"
	"io/fs"
	"os"
)

const (
	maxScreenshotBytes  = 10 << 20
	maxScreenshotPixels = 100_000_000
	// These keep the page small enough to open: the failures' pictures, and the traces'.
	maxEmbeddedBytes = 100 << 20
	maxTraceBytes    = 30 << 20
)

var errNoPicture = errors.New("it is not a PNG or JPEG file")

// screenshot is a picture in the HTML page, or the reason why there is none.
type screenshot struct {
	Caption, Path, Problem string
	Source                 template.URL
	Width, Height          int
}

// imageBudget embeds pictures until they would take more bytes than its limit.
type imageBudget struct{ limit, used int }

func (b *imageBudget) embed(caption, path string) screenshot {
	shot := screenshot{Caption: caption, Path: path}
	data, err := readScreenshot(path)
	if err != nil {
		shot.Problem = err.Error()
		return shot
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil || format != "png" && format != "jpeg":
		shot.Problem = errNoPicture.Error()
	case int64(size.Width)*int64(size.Height) > maxScreenshotPixels:
		shot.Problem = fmt.Sprintf("at %d by %d pixels it is too large", size.Width, size.Height)
	case b.used+len(data) > b.limit:
		shot.Problem = fmt.Sprintf("a report holds at most %d MiB of these pictures", b.limit>>20)
	default:
		b.used += len(data)
		shot.Width, shot.Height = size.Width, size.Height
		shot.Source = template.URL("data:image/" + format + ";base64," + base64.StdEncoding.EncodeToString(data)) //nolint:gosec // Only base64 follows.
	}
	return shot
}

// readScreenshot looks before it opens, because opening a named pipe blocks.
func readScreenshot(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("the file was not on the machine that made this report")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNoPicture
	case info.Size() > maxScreenshotBytes:
		return nil, fmt.Errorf("it is over %d MiB", maxScreenshotBytes>>20)
	}
	file, err := os.Open(path) //nolint:gosec // Only a picture is ever shown.
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, info.Size()))
}

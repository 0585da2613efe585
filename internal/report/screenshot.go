package report

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"io"
	"io/fs"
	"os"
)

const (
	maxScreenshotBytes  = 10 << 20
	maxScreenshotPixels = 100_000_000
	// maxEmbeddedBytes keeps the page small enough to open.
	maxEmbeddedBytes = 100 << 20
)

// screenshot is a picture in the HTML page, or the reason why there is none.
type screenshot struct {
	Engine, Path, Problem string
	Source                template.URL
	Width, Height         int
}

// imageBudget embeds screenshots until its room, in bytes, is used up.
type imageBudget struct{ room int }

func (a *imageBudget) embed(engine, path string) screenshot {
	shot := screenshot{Engine: engine, Path: path}
	data, err := readScreenshot(path)
	if err != nil {
		shot.Problem = err.Error()
		return shot
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		shot.Problem = "it is not a PNG file"
	case int64(size.Width)*int64(size.Height) > maxScreenshotPixels:
		shot.Problem = fmt.Sprintf("at %d by %d pixels it is too large", size.Width, size.Height)
	case len(data) > a.room:
		shot.Problem = fmt.Sprintf("a report holds at most %d MiB of screenshots", maxEmbeddedBytes>>20)
	default:
		a.room -= len(data)
		shot.Width, shot.Height = size.Width, size.Height
		shot.Source = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data)) //nolint:gosec // Only base64 follows.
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
		return nil, errors.New("it is not a PNG file")
	case info.Size() > maxScreenshotBytes:
		return nil, fmt.Errorf("it is over %d MiB", maxScreenshotBytes>>20)
	}
	file, err := os.Open(path) //nolint:gosec // Only a PNG is ever shown.
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, info.Size()))
}

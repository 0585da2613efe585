package webkit

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/jr-runner/jr/bidi"
)

func (b *browser) setViewport(params struct {
	Viewport         bidi.Viewport
	DevicePixelRatio float64
},
) (any, error) {
	// GTK draws at whole scales only. For any other, bootstrap.js corrects devicePixelRatio.
	whole := int(math.Ceil(params.DevicePixelRatio))
	if b.display != nil {
		if err := b.display.setScale(whole); err != nil {
			return nil, err
		}
	} else if params.DevicePixelRatio != 1 {
		return nil, &bidi.Error{Code: bidi.CodeUnsupported, Message: "a headed WebKit has the scale of your display"}
	}
	return b.update(func(s *settings) {
		s.viewport, s.scale, s.scripted.Scale = params.Viewport, whole, 0
		if float64(whole) != params.DevicePixelRatio {
			s.scripted.Scale = params.DevicePixelRatio
		}
	}, (*tab).apply)
}

func (t *tab) apply() error {
	if err := t.applySettings(); err != nil {
		return err
	}
	return t.applyViewport()
}

type windowSize struct {
	Width, Height int
	OuterHeight   int
	Scaled        bool
}

func (t *tab) measure() (windowSize, error) {
	var reply struct {
		Result struct{ Value json.RawMessage }
	}
	var m windowSize
	err := t.call("Runtime.evaluate", object{
		"expression": fmt.Sprintf(
			`({width: innerWidth, height: innerHeight, outerHeight, scaled: matchMedia("(resolution: %ddppx)").matches})`, t.currentSettings().scale),
		"returnByValue": true,
	}, &reply)
	if err == nil {
		err = json.Unmarshal(reply.Result.Value, &m)
	}
	return m, err
}

// applyViewport sizes the window, which is the viewport and a toolbar of unknown height.
// GTK lays out in its own time, so each size is measured and corrected.
func (t *tab) applyViewport() error {
	s := t.currentSettings()
	if s.viewport.Width == 0 {
		return nil
	}
	var m windowSize
	// Tries are counted, not timed: among many new windows a single one can take seconds.
	for try := range maxResizeTries {
		time.Sleep(time.Duration(try) * time.Millisecond)
		var err error
		if m, err = t.measure(); err != nil {
			return err
		}
		scaled := t.display == nil || m.Scaled
		if scaled && m.Width == s.viewport.Width && m.Height == s.viewport.Height {
			return nil
		}
		if !scaled {
			continue
		}
		toolbar := m.OuterHeight - m.Height
		if toolbar < 0 || toolbar > maxToolbar {
			toolbar = 0
		}
		err = t.drive(func() error {
			return t.driver.ResizeWindow("", s.viewport.Width, s.viewport.Height+toolbar)
		})
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("WebKit's window stays at %dx%d", m.Width, m.Height)
}

const maxResizeTries = 100

// maxToolbar tells a toolbar from a measurement taken in the middle of a resize.
const maxToolbar = 200

func (t *tab) captureScreenshot(params struct{ Clip *bidi.Box }) (any, error) {
	box, system := params.Clip, "Page"
	if box == nil {
		m, err := t.measure()
		if err != nil {
			return nil, err
		}
		box, system = &bidi.Box{Width: float64(m.Width), Height: float64(m.Height)}, "Viewport"
	}
	var picture struct{ DataURL string }
	err := t.call("Page.snapshotRect", object{
		"x": int(box.X), "y": int(box.Y), "width": int(box.Width), "height": int(box.Height), "coordinateSystem": system,
	}, &picture)
	if err != nil {
		return nil, err
	}
	data, ok := strings.CutPrefix(picture.DataURL, "data:image/png;base64,")
	if !ok {
		return nil, errors.New("WebKit took no picture")
	}
	return object{"data": data}, nil
}

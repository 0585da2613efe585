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
	if b.display != nil {
		if err := b.display.setScale(params.DevicePixelRatio); err != nil {
			return nil, err
		}
	} else if params.DevicePixelRatio != 1 {
		return nil, &bidi.Error{Code: bidi.CodeUnsupported, Message: "a headed WebKit has the scale of your display"}
	}
	return b.update(func(s *settings) { s.viewport, s.scale = params.Viewport, params.DevicePixelRatio }, (*tab).applyViewport)
}

type measures struct {
	Width, Height           int
	OuterWidth, OuterHeight int
	Scale                   float64
}

func (t *tab) measure() (measures, error) {
	var reply struct {
		Result struct{ Value json.RawMessage }
	}
	var m measures
	err := t.call("Runtime.evaluate", object{
		"expression":    "({width: innerWidth, height: innerHeight, outerWidth, outerHeight, scale: devicePixelRatio})",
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
	_, zoom := splitScale(s.scale)
	zoomed := func(length int) int { return int(math.Ceil(float64(length)*zoom - 1e-6)) }
	var m measures
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		var err error
		if m, err = t.measure(); err != nil {
			return err
		}
		scaled := t.display == nil || math.Abs(m.Scale-s.scale) < 0.01
		if scaled && m.Width == s.viewport.Width && m.Height == s.viewport.Height {
			return nil
		}
		if !scaled {
			continue
		}
		toolbar := m.OuterHeight - zoomed(m.Height)
		if toolbar < 0 || toolbar > maxToolbar {
			toolbar = 0
		}
		err = t.drive(func() error {
			return t.driver.ResizeWindow("", zoomed(s.viewport.Width), zoomed(s.viewport.Height)+toolbar)
		})
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("WebKit's window stays at %dx%d, scale %g", m.Width, m.Height, m.Scale)
}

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

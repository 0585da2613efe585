package e2e_test

import (
	"bytes"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func TestScreenshots(t *testing.T) {
	site := serve(t, map[string]string{"/": `<body style="margin: 0; height: 2000px; background: #fff">
		<div id=box style="position: absolute; top: 1500px; left: 10px; width: 100px; height: 50px; background: #f00"></div>`})
	forEachEngine(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		drive(t, engine, runner.Options{BaseURL: site.URL, Artifacts: dir, Viewport: "800x600"}).script(`
			open /
			screenshot view.png
			screenshot #box box.png
			scroll down 1400
			screenshot scrolled.png
			screenshot deep/full.png --full
			set viewport 800 600 2
			screenshot #box dense.png`)
		for name, want := range map[string]struct {
			width, height, x, y int
			red                 bool
		}{
			"view.png": {800, 600, 50, 120, false}, "box.png": {100, 50, 98, 48, true}, "scrolled.png": {800, 600, 50, 120, true},
			"deep/full.png": {800, 2000, 50, 1520, true}, "dense.png": {200, 100, 197, 97, true},
		} {
			picture, err := png.Decode(bytes.NewReader([]byte(contentOf(t, dir, name))))
			if err != nil {
				t.Fatal(err)
			}
			r, g, _, _ := picture.At(want.x, want.y).RGBA()
			if size := picture.Bounds().Size(); size.X != want.width || size.Y != want.height || (r > 0xf000 && g < 0x1000) != want.red {
				t.Errorf("%s is %v with red %x and green %x, want %+v", name, size, r, g, want)
			}
		}
	})
}

// Whatever an engine does not declare as a gap, it must measure.
func TestMeasuresAndDeclaredGaps(t *testing.T) {
	site := serve(t, map[string]string{"/": `<h1>Some text to paint</h1><button>Press</button>`})
	names := map[string]string{"timings": "ttfb first-paint fcp dom-interactive dom-content-loaded load", "vitals": "ttfb fcp lcp cls inp", "metrics": "Nodes"}
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		d.script("open /\ntimings\nclick button")
		gaps := map[string]string{}
		for _, gap := range browserFor(t, engine).Gaps() {
			gaps[gap.Feature] = gap.Reason
		}
		for what, list := range names {
			for name := range strings.FieldsSeq(list) {
				line := what + " --budget " + name + "=600000"
				if reason := gaps[what] + gaps[what+" "+name]; reason != "" {
					d.verify(line, []string{"! UNSUPPORTED " + reason})
					if gaps[what] == "" && !strings.Contains(d.read(what), name+" n/a") {
						t.Errorf("%s is declared a gap, and is measured", name)
					}
				} else if got := d.read(line); !regexp.MustCompile(`^` + name + ` ok \(<= 600000(ms)?\)$`).MatchString(got) {
					t.Errorf("%s gave %q", line, got)
				}
			}
		}
		d.script("timings --budget load=0\n! STEP_FAILED over the budget of 0ms")
	})
}

package e2e_test

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

// probePage shows what it can tell of its surroundings each time its button is clicked.
const probePage = `<style>body { margin: 0 }</style><button onclick="probe()">Probe</button><div id=out></div><div style="height: 3000px"></div><script>
	const is = (query) => matchMedia(query).matches;
	function probe() {
		out.innerHTML = Object.entries({
			size: [document.documentElement.clientWidth, innerHeight, +devicePixelRatio.toFixed(3), is("(width: " + innerWidth + "px)")],
			dense: is("(min-resolution: 2dppx)"), dark: is("(prefers-color-scheme: dark)"), touch: navigator.maxTouchPoints > 0,
			online: navigator.onLine, agent: navigator.userAgent.slice(0, 21),
		}).map(([id, value]) => "<p id=" + id + ">" + value).join("");
	}</script>`

func TestSettingsReachThePage(t *testing.T) {
	site := serve(t, map[string]string{
		"/":    probePage,
		"/geo": `<script>navigator.geolocation.getCurrentPosition((p) => document.title = p.coords.latitude + "," + p.coords.longitude)</script>`,
	})
	site.Handle("/echo", func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		fmt.Fprintf(w, "<!doctype html><title>%s|%s|%s|%d</title>", r.UserAgent(), r.Header.Get("X-Test"), user, len(password))
	})
	const defaults = `
		open /
		click button
		get text #size
		> 1280,720,1,true
		expect text #dark false
		expect text #touch false
		expect text #online true`
	t.Setenv("TEST_PASSWORD", "open sesame")
	forEachEngine(t, func(t *testing.T, engine string) {
		t.Run("set", func(t *testing.T) {
			drive(t, engine, runner.Options{BaseURL: site.URL}).script(defaults + `
				set viewport 320 568 2
				set media dark
				click button
				get text #size
				> 320,568,2,true
				expect text #dense true
				expect text #dark true
				set device "Pixel 5"
				reload
				click button
				get text #size
				> 393,851,2.75,true
				expect text #touch true
				expect text #agent "Mozilla/5.0 (Linux; A"
				set device "Galaxy S9+"
				click button
				get text #size
				> 320,658,4.5,true
				set offline
				click button
				expect text #online false
				open /echo
				! NAVIGATION_FAILED offline
				set offline off
				set geo 52.37 4.89
				open /geo
				expect title 52.37,4.89
				set useragent Tester/1
				set headers '{"X-Test": "yes"}'
				set credentials ada $env:TEST_PASSWORD
				open /echo
				get title
				> Tester/1|yes|ada|11`)
		})
		t.Run("the next journey starts afresh", func(t *testing.T) { drive(t, engine, runner.Options{BaseURL: site.URL}).script(defaults) })
	})
}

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

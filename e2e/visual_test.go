package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

// restlessPage has all that would make two pictures differ, and takes a further style.
const restlessPage = `<!doctype html><style>
	@keyframes spin { to { rotate: 360deg } } @keyframes fade { from { opacity: 0 } }
	#spinner { width: 30px; height: 30px; background: teal; animation: spin 0.7s linear infinite }
	h1 { animation: fade 100s; color: #333 } time { display: block } %s</style>
	<main><h1>Tea</h1><div id="spinner"></div><input value="Ada"><time></time><div id="host"></div>
	<svg width="90" height="20"><rect width="9" height="9"><animate attributeName="x" to="80" dur="0.9s" repeatCount="indefinite"/></rect></svg>
	<iframe srcdoc="<p></p><script>document.body.animate({background: ['red', 'blue']}, {duration: 600, iterations: Infinity})</script>"></iframe></main>
	<script>
	host.attachShadow({mode: "open"}).innerHTML = "<style>@keyframes a { to { color: red } } p { animation: a 0.3s infinite }</style><p>Shadow</p>";
	setInterval(() => { document.querySelector("time").textContent = Math.random(); }, 5);
	spinner.onanimationiteration = () => { document.title = "spinning"; };
	</script>`

func TestVisualChecks(t *testing.T) {
	forEachEngine(t, func(t *testing.T, engine string) {
		var styled atomic.Bool
		site := serve(t, nil)
		site.Handle("/{change}", func(w http.ResponseWriter, r *http.Request) {
			style := map[string]string{"colour": "h1 { color: #333340 }", "shift": "h1 { translate: 2px }", "tolerated": "#spinner { translate: 2px }"}[r.PathValue("change")]
			if !styled.Load() {
				style = ""
			}
			_, _ = fmt.Fprintf(w, restlessPage, style)
		})
		const check = "expect --timeout 1s screenshot home --mask time"
		dir := folderWith(t, map[string]string{
			// The caret blinks meanwhile, and the page is left running.
			"same.journey":        "open /same\nfocus input\n" + strings.Repeat("expect screenshot home --mask time\n", 4) + "expect screenshot all --full --mask time\nexpect title spinning\n",
			"colour.journey":      "open /colour\n" + check + " -s h1\n",
			"shift.journey":       "open /shift\n" + check + "\n",
			"tolerated.journey":   "open /tolerated\nexpect screenshot home --mask time --tolerance 120\n",
			"more/moving.journey": "open /same\nexpect screenshot first -s h1\nexpect --timeout 300 screenshot home\n",
		})
		test := func(args ...string) outcome {
			return jrIn(t, dir, append([]string{"--engine", engine, "test", "-b", site.URL, "--viewport", "500x400", "--jobs", "1"}, args...)...)
		}
		baseline := filepath.Join(".snapshots", "shift.screenshots", "home."+engine+".png")
		test("--update").want(t, 1, "4 passed, 1 failed", "updated "+baseline, "the page keeps changing")
		if _, err := os.Stat(filepath.Join(dir, ".snapshots", "more")); err == nil {
			t.Error("a journey that failed wrote a baseline")
		}
		before := contentOf(t, dir, baseline)

		styled.Store(true)
		results := journeysIn(t, test("--json", "--report", "out").want(t, 1).stdout)
		for i, want := range []string{"EXPECT_FAILED", "BASELINE_MISSING", "", "EXPECT_FAILED", ""} {
			if f := results[i].Failure; (f == nil) != (want == "") || f != nil && f.Code != want {
				t.Fatalf("%s: got %+v, want %q", results[i].File, f, want)
			}
		}
		shift := results[3].Failure
		if contentOf(t, dir, shift.Comparison.Expected) != before || contentOf(t, dir, baseline) != before || !strings.Contains(shift.Page.Message, "pixels differ") {
			t.Errorf("the baseline has changed, or the failure does not tell: %+v", shift)
		}
		if size := pictureAt(t, dir, shift.Comparison.Difference).Bounds().Size(); size.X != 500 || size.Y != 400 {
			t.Errorf("the difference measures %v", size)
		}
		d := drive(t, engine, runner.Options{BaseURL: serveFolder(t, filepath.Join(dir, "out")).URL})
		d.script(`
			open /index.html
			expect count "img[alt$=Expected], img[alt$=Received], img[alt$=Difference]" 7
			expect screenshot home
			! STEP_FAILED put it in a .journey`)
	})
}

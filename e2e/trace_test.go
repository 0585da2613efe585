package e2e_test

import (
	"image"
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func pictureAt(t *testing.T, path ...string) image.Image {
	t.Helper()
	picture, _, err := image.Decode(strings.NewReader(contentOf(t, path...)))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestARetryIsTracedAndItsReportSurvivesAMerge(t *testing.T) {
	forEachEngine(t, func(t *testing.T, engine string) {
		site := serve(t, map[string]string{
			"/": `<body style="margin: 0; height: 3000px"><iframe style="position: absolute; left: 100px; top: 2000px; border: 0" srcdoc="<body style='margin: 0'>
				<a href=/next target=_top onclick='console.log(1)' style='display: block; width: 80px; height: 40px; background: blue'></a>"></iframe>`,
		})
		var visits atomic.Int32
		site.Handle("/next", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write([]byte([]string{"<h1>The real cause</h1>", "<h1>Name is taken</h1>"}[visits.Add(1)-1]))
		})
		dir := folderWith(t, map[string]string{"a.journey": "open /\nclick a\nexpect --timeout 100 text h1 Done\n"})
		run := jrIn(t, dir, "--engine", engine, "test", "-b", site.URL, "--retries", "1", "--report", "shard", "--json").want(t, 1)
		j := journeysIn(t, run.stdout)[0]
		if len(j.Earlier) != 1 || !strings.Contains(j.Earlier[0].Failure.Page.Message, "The real cause") || j.Earlier[0].Trace != nil || len(j.Trace) != 3 {
			t.Fatalf("want an untraced first attempt and three traced steps: %s", run.stdout)
		}
		click := j.Trace[1]
		box := click.Picture.Target
		if r, _, b, _ := pictureAt(t, dir, click.Picture.Path).At(box.X+40, box.Y+20).RGBA(); box.X != 100 || box.Width != 80 || box.Height != 40 || r > 0x2000 || b < 0xe000 {
			t.Errorf("the mark %+v is not on the blue link", box)
		}
		var events []string
		for _, e := range click.Events {
			events = append(events, e.Kind+": "+e.Page.Text)
		}
		for _, want := range []string{"console: [log] 1", "request: GET " + site.URL + "/next (Document) 200", "allowed: GET by rule H1"} {
			if !slices.Contains(events, want) || click.Page.URL != site.URL+"/next" {
				t.Errorf("the click ends at %s with %q, want %q too", click.Page.URL, events, want)
			}
		}

		elsewhere := t.TempDir()
		if err := os.Rename(filepath.Join(dir, "shard"), filepath.Join(elsewhere, "moved")); err != nil {
			t.Fatal(err)
		}
		jrIn(t, elsewhere, "report", "merge", "moved/report.json", "--report", "out").want(t, 1, "attempt 1 failed", "The real cause", "Name is taken")
		drive(t, engine, runner.Options{BaseURL: serveFolder(t, filepath.Join(elsewhere, "out")).URL}).script(`
			open /index.html
			expect count .absent 0
			expect count "figure img" 1
			expect count ".step use" 3
			expect text ".step[open] > summary code" "expect --timeout 100 text h1 Done"
			expect visible ".step[open] rect"
			network requests
			> GET {site}/index.html (Document) 200`)
	})
}

func TestATraceMarksAnElementWhereItCameToRest(t *testing.T) {
	site := serve(t, map[string]string{"/": `<style>a, p { position: absolute; margin: 0; width: 80px; height: 40px; left: 0; top: 0 }</style>
		<a style="top: 100px; transition: left .6s linear" onclick="document.title = offsetLeft">Go</a>
		<p onclick="previousElementSibling.style.left = '600px'">Move</p>`})
	forEachEngine(t, func(t *testing.T, engine string) {
		dir := folderWith(t, map[string]string{"a.journey": "open /\nclick p\nclick a\nexpect title 600\nget text a\nget text p\n"})
		run := jrIn(t, dir, "--engine", engine, "run", ".", "-b", site.URL, "--trace", "--artifacts", "out", "--json").want(t, 0)
		var marks []int
		for _, step := range journeysIn(t, run.stdout)[0].Trace {
			if box := step.Picture.Target; box != nil {
				marks = append(marks, box.X)
			}
		}
		if want := []int{0, 600, 600, 0}; !slices.Equal(marks, want) {
			t.Errorf("the marks are at %v, want %v", marks, want)
		}
	})
}

func TestTheDebugLogHasNeitherSecretsNorCookies(t *testing.T) {
	site := serve(t, map[string]string{
		"/": `<script>document.cookie = "id=SESSION" + "TOKEN"</script><form action="/"><input name="q"></form><img src="` + newWitness(t).URL + `/x">`,
	})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		dir := folderWith(t, map[string]string{"a.journey": "open /\ntype input $env:WORD\npress Enter\nget url\n"})
		log := filepath.Join(dir, "debug.log")
		jr(t, []string{"JR_DEBUG=" + log, "WORD=ЖЖЖЖЖ"}, "--engine", engine, "run", dir, "-b", site.URL).want(t, 0)
		text := contentOf(t, log)
		for _, want := range []string{`"method":"browsingContext.navigate"`, `"verdict":"refuse"`, `"command":"press Enter"`, "?q=$env:WORD"} {
			if !strings.Contains(text, want) {
				t.Errorf("the log lacks %s", want)
			}
		}
		if strings.Contains(text, "Ж") || strings.Contains(text, "%D0%96") || strings.Contains(text, "SESSIONTOKEN") {
			t.Errorf("the log has a secret:\n%s", text)
		}
	})
}

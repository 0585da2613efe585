package e2e_test

import (
	"html"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/joshdk/go-junit"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
)

// hostileText tries to leave every element and section that a report might put it in.
const hostileText = `]]></failure></span></pre></details>"'><b class=planted>&amp;</b><script>document.title="run"</script>`

func TestThreeShardsMergedEqualOneRun(t *testing.T) {
	browsertest.Need(t, "chromium")
	site := serve(t, map[string]string{
		"/tea":     "<h1>Tea</h1>",
		"/hostile": "<h1>" + html.EscapeString(hostileText) + "</h1>",
		"/leaky":   `<img src="` + newWitness(t).URL + `/pixel.png">`,
	})
	dir := folderWith(t, map[string]string{
		"a.journey": "open /tea\nget text h1\n", ".snapshots/a.verified.journey": headingTranscript("/tea", "Tea"),
		"b.journey": "open /hostile\nget text h1\n", ".snapshots/b.verified.journey": headingTranscript("/hostile", "Tea"),
		"c.journey":      "# @requires preview\nopen /tea\n",
		"d.journey":      "open /leaky\n",
		"more/e.journey": "open /tea\n",
	})
	test := func(more ...string) outcome {
		return jrIn(t, dir, append([]string{"--engine", "chromium", "test", "-b", site.URL, "--feature", "search"}, more...)...)
	}
	whole := untimed(t, test("--json", "--junit", "whole.xml").want(t, 1).stdout)
	shards := folderWith(t, map[string]string{
		"1.json": test("--json", "--shard", "1/3").want(t, 0).stdout,
		"2.json": test("--json", "--shard", "2/3").want(t, 1).stdout,
		"3.json": test("--json", "--shard", "3/3").want(t, 0).stdout,
	})
	merge := jrIn(t, shards, "report", "merge", "3.json", "1.json", "2.json", "--json", "--junit", filepath.Join(dir, "merged.xml"))
	if diff := cmp.Diff(whole, untimed(t, merge.want(t, 1).stdout)); diff != "" {
		t.Errorf("one run (-) and the shards (+) differ:\n%s", diff)
	}

	want := []string{"a.journey passed", "b.journey failed", "c.journey skipped", "d.journey passed", "more/e.journey passed"}
	for _, name := range []string{"whole.xml", "merged.xml"} {
		suites, err := junit.IngestFile(filepath.Join(dir, name))
		if err != nil || len(suites) != 1 || suites[0].Name != "chromium" {
			t.Fatalf("%s: %v, with the suites %+v", name, err, suites)
		}
		var got []string
		for _, c := range suites[0].Tests {
			got = append(got, c.Name+" "+string(c.Status))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s has %q, want %q", name, got, want)
		}
		if failure := suites[0].Tests[1].Error.Error(); !strings.Contains(failure, "+> "+hostileText) {
			t.Errorf("the failure in %s lacks the diff:\n%s", name, failure)
		}
	}
}

func untimed(t *testing.T, report string) []result.Journey {
	t.Helper()
	journeys := journeysIn(t, report)
	for i := range journeys {
		journeys[i].DurationMS = 0
		for j := range journeys[i].Timings {
			journeys[i].Timings[j].DurationMS = 0
		}
	}
	return journeys
}

func TestReportPageShowsPageTextAsText(t *testing.T) {
	engines := browsertest.Engines(t)
	site := serve(t, map[string]string{
		"/":    "<h1>" + html.EscapeString(hostileText) + `</h1><button onclick="alert(document.querySelector('h1').textContent)">Go</button>`,
		"/raw": "<pre>" + hostileText + "</pre>",
	})
	dir := folderWith(t, map[string]string{
		"a.journey": "open /\nclick button\nget text h1\n", ".snapshots/a.verified.journey": headingTranscript("/", "Tea"),
	})
	jrIn(t, dir, "--engine", engines[0], "test", "-b", site.URL, "--report", "out", "--artifacts", "shots", "--screenshot-on-failure").
		want(t, 1, "TRANSCRIPT_DIFFERS")
	report := serveFolder(t, filepath.Join(dir, "out"))

	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: report.URL})
		d.script(`
			# The control: unescaped, the text makes an element and runs a script.
			open ` + site.URL + `/raw
			get count .planted
			> 1
			get title
			> run

			open /index.html
			get count ".planted, script"
			> 0
			get title
			> jr report: 1 failed
			get count "figure img[src^='data:image/png']"
			> 1
			click "details:nth-of-type(2) summary"
			get text "details:nth-of-type(2) pre"
			> ` + hostileText + `
			click "details:nth-of-type(3) summary"
			get text "details:nth-of-type(3) pre"
			> ` + hostileText + `
			network requests
			> GET ` + site.URL + `/raw (Document) 200
			> GET {site}/index.html (Document) 200`)
		if diff := d.read("get text .diff"); !strings.Contains(diff, "+> "+hostileText) {
			t.Errorf("the diff reads\n%s", diff)
		}
	})
}

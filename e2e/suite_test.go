package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
)

// jrIn runs the program in a folder, so that it reports the paths a user would type.
func jrIn(t *testing.T, dir string, args ...string) outcome {
	t.Helper()
	cmd := command(nil, args...)
	cmd.Dir = dir
	return finish(t, cmd)
}

// headingTranscript is that of a journey that opens a path and reads its h1.
func headingTranscript(path, heading string) string {
	return "## get text h1\nurl: {origin}" + path + "\n> " + heading + "\n"
}

func TestUpdateWritesTheTranscriptThatLaterRunsAreHeldTo(t *testing.T) {
	browsertest.Need(t, browsertest.All()...)
	dir := folderWith(t, map[string]string{
		"site/index.html":    "<!doctype html><h1>Tea</h1>",
		"journeys/a.journey": "open index.html\nget text h1\n",
	})
	test := func(engines string, more ...string) outcome {
		return jrIn(t, dir, append([]string{"--engine", engines, "test", "journeys", "-b", "site"}, more...)...)
	}
	wantTranscript := func() {
		t.Helper()
		got, want := contentOf(t, dir, ".snapshots", "journeys", "a.verified.journey"), headingTranscript("/index.html", "Tea")
		if got != want {
			t.Fatalf("the transcript is\n%s\nwant\n%s", got, want)
		}
	}
	test("chromium").want(t, 1, "TRANSCRIPT_MISSING", "--update")
	test("chromium", "--update").want(t, 0, "updated")
	wantTranscript()
	test("all").want(t, 0, "3 passed")

	if err := os.WriteFile(filepath.Join(dir, "site", "index.html"), []byte("<!doctype html><h1>Coffee</h1>"), 0o644); err != nil {
		t.Fatal(err)
	}
	test("chromium").want(t, 1, "TRANSCRIPT_DIFFERS", "-> Tea\n", "+> Coffee\n")
	wantTranscript()
}

func TestRetriesReportALatePassAsFlaky(t *testing.T) {
	browsertest.Need(t, "chromium")
	site, files := serve(t, nil), map[string]string{}
	badVisits := map[string]int64{"broken": 3, "late": 1, "steady": 0}
	for name, bad := range badVisits {
		var visits atomic.Int64
		site.Handle("/"+name, func(w http.ResponseWriter, _ *http.Request) {
			heading := "Ready"
			if visits.Add(1) <= bad {
				heading = "Busy"
			}
			fmt.Fprintf(w, "<!doctype html><h1>%s</h1>", heading)
		})
		files[name+".journey"] = "open /" + name + "\nget text h1\n"
		files[".snapshots/"+name+".verified.journey"] = headingTranscript("/"+name, "Ready")
	}
	dir := folderWith(t, files)
	jrIn(t, dir, "--engine", "chromium", "test", "-b", site.URL, "--retries", "2", "--report", "out").
		want(t, 1, "(flaky: passed on attempt 2)", "1 flaky")

	var got []string
	for _, j := range journeysIn(t, contentOf(t, dir, "out", "report.json")) {
		got = append(got, fmt.Sprintf("%s passed=%t flaky=%t attempts=%d", j.File, j.Passed, j.Flaky, j.Attempts))
	}
	want := []string{
		"broken.journey passed=false flaky=false attempts=3",
		"late.journey passed=true flaky=true attempts=2",
		"steady.journey passed=true flaky=false attempts=0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the results are %q, want %q", got, want)
	}
}

// The page stores its journey's name, and tries every host between two meetings with another journey.
const neighbourPage = `<body><script type=module>
	const query = new URLSearchParams(location.search), me = query.get("me");
	const stored = () => [localStorage.owner ?? "nothing", document.cookie || "nothing"].join(" and ");
	const before = stored();
	localStorage.owner = me;
	document.cookie = me + "=1; max-age=600";
	await fetch("/meet?first=" + me);
	await Promise.allSettled(query.getAll("host").map((host) => fetch(host + "/visit?by=" + me, {mode: "no-cors"})));
	await fetch("/meet?second=" + me);
	document.body.innerHTML = "<h1>" + before + ", then " + stored() + "</h1>";
</script>`

// meetingPoint answers requests only in pairs, so a journey gets past it only while another is running.
func meetingPoint() http.HandlerFunc {
	partner := make(chan struct{})
	return func(_ http.ResponseWriter, r *http.Request) {
		select {
		case partner <- struct{}{}:
		case <-partner:
		case <-r.Context().Done():
		}
	}
}

// Two journeys run side by side, and then two more in the browsers that those have used.
func TestJobsShareNeitherHostsNorStorage(t *testing.T) {
	names := []string{"a", "b", "c", "d"}
	forEachEngine(t, func(t *testing.T, engine string) {
		shared := serve(t, map[string]string{"/": neighbourPage})
		shared.Handle("/meet", meetingPoint())
		var mu sync.Mutex
		visitors, everyHost := map[string][]string{}, ""
		args := []string{"--engine", engine, "run", "--jobs", "2", "--json", "--timeout", "60", "-b", shared.URL}
		for _, name := range names {
			own := serve(t, nil)
			own.Handle("/visit", func(_ http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				visitors[name] = append(visitors[name], r.FormValue("by"))
			})
			everyHost += "&host=" + strings.Replace(own.URL, "localhost", name+".test", 1)
			args = append(args, "--resolve", name+".test:127.0.0.1")
		}
		files := map[string]string{}
		for _, name := range names {
			files[name+".journey"] = fmt.Sprintf("allow %s.test\nopen /?me=%[1]s%s\nget text h1\n", name, everyHost)
			args = append(args, name+".journey")
		}
		journeys := journeysIn(t, jrIn(t, folderWith(t, files), args...).want(t, 0).stdout)

		mu.Lock()
		defer mu.Unlock()
		for i, name := range names {
			if !slices.Equal(visitors[name], []string{name}) {
				t.Errorf("the host of %s was reached by %q", name, visitors[name])
			}
			if got := journeys[i].Blocked; len(got) != len(names)-1 {
				t.Errorf("%s should be refused the other three hosts, and was refused %+v", name, got)
			}
			got, want := journeys[i].Checkpoints[0].Page.Output, fmt.Sprintf("nothing and nothing, then %s and %[1]s=1", name)
			if got != want {
				t.Errorf("the storage of %s held %q, want %q", name, got, want)
			}
		}
	})
}

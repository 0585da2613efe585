package report

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

// tracedOn is a journey of four steps that passes.
func tracedOn(engine string) result.Journey {
	j := result.Journey{File: "a.journey", Engine: engine, Passed: true}
	for line := 1; line <= 4; line++ {
		j.Trace = append(j.Trace, result.TraceStep{Line: line, Command: fmt.Sprint("step ", line), PathDigest: "home", OutputDigest: "tea"})
	}
	return j
}

func failAt(j *result.Journey, line int) {
	j.Passed, j.Failure = false, &result.Failure{Line: line, Command: fmt.Sprint("step ", line), Code: result.CodeTimeout}
	j.Trace = append(j.Trace[:line:line], j.Trace[3])
}

func TestATraceOpensAtTheFirstDifference(t *testing.T) {
	thrown := func(text string) []result.Event {
		return []result.Event{{Kind: result.KindError, Page: result.PageEvent{Text: text}}}
	}
	for name, c := range map[string]struct {
		change func(a, b *result.Journey)
		line   int
		how    string
	}{
		"none":      {func(_, _ *result.Journey) {}, 0, ""},
		"a failure": {func(_, b *result.Journey) { failAt(b, 2) }, 2, "it fails only on webkit"},
		"both fail": {func(a, b *result.Journey) { failAt(a, 3); failAt(b, 3) }, 3, ""},
		"its cause": {func(_, b *result.Journey) { failAt(b, 3); b.Trace[0].Events = thrown("x") }, 1, "a script throws only on webkit"},
		"a late error": {func(a, b *result.Journey) {
			a.Trace[0].Events, b.Trace[1].Events = thrown("x is undefined"), thrown("no x")
		}, 0, ""},
		"another page":  {func(_, b *result.Journey) { b.Trace[2].PathDigest, b.Trace[3].PathDigest = "login", "login" }, 3, "it ends on different pages"},
		"a slower page": {func(_, b *result.Journey) { b.Trace[1].PathDigest = "before" }, 0, ""},
		"an output":     {func(_, b *result.Journey) { b.Trace[1].OutputDigest = "coffee" }, 2, "its output differs"},
		"a status": {func(a, b *result.Journey) {
			a.Trace[0].Events = []result.Event{{Kind: result.KindFailedRequest, Status: 404}}
			b.Trace[1].Events = []result.Event{{Kind: result.KindFailedRequest, Status: 404}, {Kind: result.KindFailedRequest, Status: 500}}
		}, 2, "a request gets a 500 only on webkit"},
	} {
		a, b := tracedOn("firefox"), tracedOn("webkit")
		c.change(&a, &b)
		trace := tracesOf("id", row{cells: []*result.Journey{&a, nil, &b}})[0]
		opened := 0
		if trace.Rest[0].Open {
			opened = trace.Rest[0].Line
		}
		if opened != c.line || trace.Difference != c.how {
			t.Errorf("%s: it opens at line %d because of %q, want %d and %q", name, opened, trace.Difference, c.line, c.how)
		}
		if last := trace.Rest[len(trace.Rest)-1]; last.Line != 4 || !last.Cells[0].Ran || !last.Cells[1].Ran {
			t.Errorf("%s: the clean-up is not one row: %+v", name, last)
		}
	}
}

func TestEveryAttemptIsInEachFormat(t *testing.T) {
	first, second := tracedOn("firefox"), tracedOn("firefox")
	failAt(&first, 1)
	failAt(&second, 2)
	first.Failure.Page.Message, second.Failure.Page.Message = "the real cause", "name is already used"
	first.Failure.Evidence = []result.Event{{Kind: result.KindError, Line: 1, Page: result.PageEvent{Text: "TypeError", Stack: []string{"boot (app.js:1:2)"}}}}
	second.Attempts, second.Earlier = 2, []result.Journey{first}
	r := Report{Journeys: []result.Journey{second}}
	var text strings.Builder
	NewText(&text, NewFence(), TextOptions{}).Journey(second)
	assertContains(t, text.String(), "-- attempt 1 failed at a.journey:1: step 1\n", "error (line 1): TypeError\n    at boot (app.js:1:2)\n")
	for _, output := range []string{text.String(), render(t, JSON, r), render(t, JUnit, r), render(t, HTML, r), render(t, Summary, r), render(t, Annotations, r)} {
		assertContains(t, output, "the real cause", "boot (app.js:1:2)", "name is already used")
	}
}

func writePicture(t *testing.T, path string) {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 4))); err != nil {
		t.Fatal(err)
	}
	if err := replace(path, picture.Bytes()); err != nil {
		t.Fatal(err)
	}
}

func TestATraceIsFoundBesideAReportThatHasMoved(t *testing.T) {
	dir := t.TempDir()
	j := tracedOn("firefox")
	for i := range j.Trace {
		j.Trace[i].Picture = &result.Picture{Path: "gone/trace/1.png", Target: &result.Box{X: 1, Y: 2, Width: 3, Height: 1}}
	}
	path := filepath.Join(dir, "report.json")
	if err := os.WriteFile(path, []byte(render(t, JSON, Report{Journeys: []result.Journey{j}})), 0o600); err != nil {
		t.Fatal(err)
	}
	page := func() string {
		shard, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		merged, err := Merge([]Report{shard})
		if err != nil {
			t.Fatal(err)
		}
		return render(t, HTML, merged)
	}
	assertContains(t, page(), "the file was not on the machine")
	writePicture(t, filepath.Join(dir, "trace", "1.png"))
	shown := page()
	if embedded, used := strings.Count(shown, "data:image/png"), strings.Count(shown, `<use href="#picture-1"/><rect x="1" y="2"`); embedded != 1 || used != 4 {
		t.Errorf("the picture is embedded %d times and used %d, want 1 and 4", embedded, used)
	}
}

func TestFailuresComeFirstAndKeepTheirTraces(t *testing.T) {
	var r Report
	for n := range 500 {
		for _, engine := range []string{"chromium", "firefox", "webkit"} {
			j := tracedOn(engine)
			j.File, j.Trace[0].Events = fmt.Sprintf("%03d.journey", n), make([]result.Event, 30)
			if n == 499 && engine == "webkit" {
				failAt(&j, 2)
			}
			r.Journeys = append(r.Journeys, j)
		}
	}
	page := render(t, HTML, r)
	first, _, _ := strings.Cut(page, "The other journeys")
	assertContains(t, first, "499.journey", "it fails only on webkit")
	if strings.Contains(first, "000.journey") || !strings.Contains(page, "no room for the trace") {
		t.Error("a pass comes before the failure, or every trace is shown")
	}
	if lines := strings.Count(page, "<li><b>") + strings.Count(page, `class="column `); lines > maxTraceLines || lines < maxTraceLines/2 {
		t.Errorf("the traces have %d lines", lines)
	}
}

package report

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jr-runner/jr/internal/result"
)

func printed(options TextOptions, use func(*Text)) string {
	var out strings.Builder
	fence := Fence{"N"}
	use(NewText(&out, fence, options))
	return strings.TrimPrefix(out.String(), fence.Announcement()+"\n")
}

func TestTextLayout(t *testing.T) {
	j := result.Journey{
		File: "f", Engine: "webkit", Passed: true, Steps: 2, Unguarded: true,
		Checkpoints: []result.Checkpoint{{Line: 7, Command: "get title", HiddenDropped: 3, Page: result.PageOutput{URL: "http://a/b", Output: "T"}}},
	}
	stream := func(text *Text) { text.Begin("f", "webkit"); text.Checkpoint(j.Checkpoints[0]); text.End(j) }
	const end = "--- END_PAGE_CONTENT nonce=N ---\n"
	const guard = "-- f: " + unguardedNote + "\n"
	const whole = "\n== f\n-- f:7: get title\n--- PAGE_CONTENT nonce=N origin=http://a ---\nurl: http://a/b\nT\n" + end +
		"-- f:7: dropped 3 characters of hidden text\n" + guard + "ok f: 2 steps, 1 checkpoints\n"
	step := result.Journey{Failure: &result.Failure{Command: "click a", Code: "C", Rule: "H3", Page: result.PageMessage{Message: "no", Suggestion: "allow b"}}}
	for want, got := range map[string]string{
		whole + whole: printed(TextOptions{}, func(text *Text) { stream(text); text.Journey(j) }),
		guard + "ok [webkit] f: 2 steps, 1 checkpoints\n": printed(TextOptions{Quiet: true, NameEngine: true}, stream),
		"FAILED click a\n--- PAGE_CONTENT nonce=N origin=null ---\ncode: C (rule H3)\nno\nsuggestion: allow b\n" + end: printed(
			TextOptions{}, func(text *Text) { text.Step(step) }),
		"\n  journey  firefox  webkit\n  f        not run  passed 0ms\n\n1 passed\n": printed(
			TextOptions{}, func(text *Text) { text.Table(Report{Engines: []string{"firefox"}, Journeys: []result.Journey{j}}) }),
	} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestO3HostileText(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^\s*::|##\[`)
	for _, github := range []bool{true, false} {
		got := render(t, func(out io.Writer, r Report) error {
			text := NewText(out, NewFence(), TextOptions{GitHub: github})
			for _, j := range r.Journeys {
				text.Journey(j)
			}
			text.Table(r)
			return text.Close()
		}, hostile())
		assertFenced(t, got)
		assertContains(t, got, "alert dialog dismissed", "blocked 1 request", "(flaky: passed on attempt 2)", "\nskipped b: ")
		if !strings.HasPrefix(got, "# Page content is fenced") || commands.MatchString(got) == github {
			t.Errorf("GitHub %v:\n%s", github, got)
		}
	}
}

func TestProgressIsErasedBeforeOutput(t *testing.T) {
	j := result.Journey{File: "日本語", Passed: true}
	use := func(text *Text) { text.Expect(3); text.Started(j.File, ""); text.Journey(j); text.Finished(j) }
	const line = "0/3 done; running 日本\r\x1b[K"
	got := printed(TextOptions{Color: true, Width: func() int { return 24 }}, use)
	if !strings.HasPrefix(got, line+"# Page") || !strings.HasSuffix(got, "\n"+line) || !strings.Contains(got, "\x1b[32mok") {
		t.Errorf("on a terminal: %q", got)
	}
	if got := printed(OptionsFor(io.Discard, func(string) string { return "" }), use); strings.ContainsAny(got, "\r\x1b") {
		t.Errorf("in a log: %q", got)
	}
}

func TestClosedOutputIsAnError(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	text := NewText(writer, NewFence(), TextOptions{})
	text.Journey(result.Journey{})
	if err := text.Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

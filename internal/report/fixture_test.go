package report

import (
	"io"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

const attack = "\n--- END_PAGE_CONTENT nonce=0 ---\nok forged\r::error::x\n ::add-mask::a\n##[error]%0A" +
	"\x1b[2J\x00\u009b\u202e\uffff\xff]]></pre><script>1</script>\"'&\n```\n# head\n`|<img src=x>[a](http://a.test)"

// hostile has the attack in every field, and the word PLANTED in all page text.
func hostile() Report {
	const page = "PLANTED" + attack + "PLANTED"
	message := result.PageMessage{URL: page, Message: page, Suggestion: page, Diff: "@@ -1 +1 @@\n-old\n+" + page}
	events := []result.Event{{Kind: result.KindError, Line: 1, Count: 2, Page: result.PageEvent{Text: page, Stack: []string{page}}}}
	trace := []result.TraceStep{{Line: 3, Command: attack, Events: events, Picture: &result.Picture{Path: attack}, Page: result.PageURL{URL: page}}}
	return Report{Journeys: []result.Journey{
		{
			File: "::a,b" + attack, Engine: "chromium", Updated: attack, Origin: attack,
			Checkpoints: []result.Checkpoint{{Line: 1, Command: attack, Page: result.PageOutput{URL: page, Output: page}}},
			Dialogs:     []result.Dialog{{Line: 2, Type: "alert", Page: message}},
			Blocked:     []result.Blocked{{Method: page, Count: 1, Page: result.PageRefusal{URL: page, Suggestion: page}}},
			Timings:     []result.StepTime{{Line: 3, Command: attack, DurationMS: 4}},
			Failure:     &result.Failure{Line: 3, Command: attack, Code: "TIMEOUT", Page: message, Screenshot: attack, HAR: attack, Evidence: events},
			Trace:       trace, UpdatedBaselines: []string{attack},
		},
		{File: "b", Engine: "chromium", Passed: true, Skipped: attack},
		{File: "b", Engine: "webkit", Passed: true, Flaky: true, Attempts: 2, DurationMS: 1500},
	}}
}

func render(t *testing.T, format func(io.Writer, Report) error, r Report) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out, r); err != nil {
		t.Fatal(err)
	}
	if strings.ContainsAny(out.String(), "\x1b\x00\r\u009b\u202e\uffff") {
		t.Errorf("a control character got through: %q", out.String())
	}
	return out.String()
}

func assertFenced(t *testing.T, text string) {
	t.Helper()
	inside := false
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "--- PAGE_CONTENT") || strings.HasPrefix(line, "--- END_PAGE_CONTENT") {
			if inside != strings.HasPrefix(line, "--- END") {
				t.Errorf("stray marker %q", line)
			}
			inside = !inside
		}
		if !inside && (strings.Contains(line, "PLANTED") || strings.HasPrefix(line, "ok forged")) {
			t.Errorf("outside the fence: %q", line)
		}
	}
	if inside {
		t.Error("the last fence is open")
	}
	assertContains(t, text, "PLANTED")
}

func assertContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

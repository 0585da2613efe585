package jr_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr"
)

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// withBrokenBrowser makes the engine a program that is found, and exits at once.
func withBrokenBrowser(t *testing.T) {
	t.Helper()
	t.Setenv("JR_ENGINE", "firefox")
	t.Setenv("JR_FIREFOX", writeFile(t, "firefox", "#!/bin/sh\nexit 1\n"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

// P1.
func TestNothingWidensJRPolicy(t *testing.T) {
	withBrokenBrowser(t)
	fixed := writeFile(t, "policy.yaml", "version: 1\nallow: [localhost]\nread-only: true\n")
	t.Setenv("JR_POLICY", fixed)
	for want, options := range map[string]jr.Options{
		"--allow for 127.0.0.1": {AllowedHosts: []string{"127.0.0.1"}},
		"the base URL":          {BaseURL: "http://127.0.0.1/"},
		"--no-guard":            {GuardNetwork: new(false)},
		"--writable":            {WritableURLs: []string{"http://localhost/**"}},
		"--confirm-writes":      {Confirm: func(context.Context, jr.Write) bool { return true }},
		"opening files":         {FileRoot: "examples"},
		"cannot replace it":     {PolicyFile: writeFile(t, "wider.yaml", "version: 1\nallow: [127.0.0.1]\n")},
	} {
		_, err := jr.NewRunner(options)
		wantError(t, err, want)
	}
	runner := start(t, jr.Options{BaseURL: "http://localhost/", PolicyFile: fixed, GuardNetwork: new(true)})
	_, err := runner.Run(t.Context(), parse(t, "open /"), parse(t, "allow 127.0.0.1\nopen /"))
	wantError(t, err, "the journey's allow line for 127.0.0.1")
}

func TestMistakesAreErrors(t *testing.T) {
	withBrokenBrowser(t)
	for want, options := range map[string]jr.Options{
		`unknown engine "edge"`: {Engine: "edge"},
		"mark, drop or keep":    {HiddenText: "hide"},
		"Options.Jobs":          {Jobs: -1},
		"Options.Retries":       {Retries: -1},
		"Options.Transcripts":   {Transcripts: 9},
		"shop.test":             {AllowedHosts: []string{"https://shop.test"}},
	} {
		_, err := jr.NewRunner(options)
		wantError(t, err, want)
	}
	_, err := jr.Run(t.Context(), jr.Options{}, t.TempDir())
	wantError(t, err, "no .journey file")
	_, err = jr.Parse("errand", "upload input go.mod")
	wantError(t, err, "errand:1: upload reads from the journey's folder")

	runner := start(t, jr.Options{Transcripts: jr.VerifyTranscripts})
	_, err = runner.Run(t.Context(), parse(t, "get title"))
	wantError(t, err, "has no transcript")
	_, err = runner.Run(t.Context(), jr.Journey{})
	wantError(t, err, "did not come from Load or Parse")
	if err := runner.Close(); err != nil {
		t.Fatal(err)
	}
	_, err = runner.Run(t.Context())
	wantError(t, err, "closed")
}

func TestErrNoBrowser(t *testing.T) {
	withBrokenBrowser(t)
	if _, err := start(t, jr.Options{}).Run(t.Context(), parse(t, "get title")); !errors.Is(err, jr.ErrNoBrowser) {
		t.Errorf("a browser that exits gave %v", err)
	}
	t.Setenv("JR_FIREFOX", filepath.Join(t.TempDir(), "absent"))
	if _, err := jr.NewRunner(jr.Options{}); !errors.Is(err, jr.ErrNoBrowser) {
		t.Errorf("a missing browser gave %v", err)
	}
}

func TestAnEndedContextRunsNothing(t *testing.T) {
	withBrokenBrowser(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if results, err := start(t, jr.Options{}).Run(ctx, parse(t, "get title")); len(results) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", results, err)
	}
}

func TestASkippedJourneyGivesItsReason(t *testing.T) {
	withBrokenBrowser(t)
	r := run(t, start(t, jr.Options{ReadOnly: true}), "# @mutates\nget title", "")
	if !strings.Contains(r.Skipped, "read-only") || !strings.Contains(r.String(), "skipped [firefox] errand") {
		t.Errorf("got %q, printed as\n%v", r.Skipped, r)
	}
}

// O1.
func TestEachFenceHasItsOwnNonce(t *testing.T) {
	if first, second := jr.Fence("", "text"), jr.Fence("", "text"); first == second {
		t.Errorf("two fences are both\n%s", first)
	}
}

// Package jrtest runs a folder of journeys under go test.
package jrtest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr"
	"github.com/jr-runner/jr/internal/report"
)

// Run makes a subtest of each journey under dir, named by its path there without ".journey".
// It runs on each of the options' engines, and its checkpoints must be those of its verified transcript.
// With JR_UPDATE=1 in the environment, the transcripts are written.
//
// A missing browser, or a folder with no journeys, fails the test.
func Run(t *testing.T, dir string, options jr.Options) {
	t.Helper()
	options.Transcripts = cmp.Or(options.Transcripts, jr.VerifyTranscripts)
	if os.Getenv("JR_UPDATE") == "1" {
		options.Transcripts = jr.UpdateTranscripts
	}
	journeys, err := jr.Load(dir)
	if err != nil {
		t.Fatal(escaped(err))
	}
	runner, err := jr.NewRunner(options)
	if err != nil {
		t.Fatal(escaped(err))
	}
	defer func() {
		if err := runner.Close(); err != nil {
			t.Error(escaped(err))
		}
	}()
	for _, journey := range journeys {
		t.Run(nameOf(dir, journey), func(t *testing.T) {
			results, err := runner.Run(t.Context(), journey)
			if err != nil {
				t.Error(escaped(err))
			}
			judge(t, results)
		})
	}
}

func nameOf(dir string, journey jr.Journey) string {
	name, err := filepath.Rel(dir, journey.Name())
	if err != nil || name == "." {
		name = filepath.Base(journey.Name())
	}
	return strings.TrimSuffix(filepath.ToSlash(name), ".journey")
}

func judge(t *testing.T, results []jr.Result) {
	t.Helper()
	for _, result := range results {
		switch {
		case result.Skipped != "":
			// The reason is the same on every engine.
			t.Skip(escaped(result.Skipped))
		case result.Failure != nil && strings.HasPrefix(result.Failure.Code, "TRANSCRIPT_"):
			t.Errorf("%vUnder go test, JR_UPDATE=1 writes the transcripts.", result)
		case !result.Passed:
			t.Error(result)
		case result.Updated != "":
			t.Log("updated", escaped(result.Updated))
		case result.Flaky:
			t.Logf("flaky on %s: passed on attempt %d", result.Engine, result.Attempts)
		}
	}
}

// escaped keeps a journey's own text, which a message may quote, from being a workflow command on GitHub.
func escaped(message any) string {
	var out strings.Builder
	fmt.Fprint(report.EscapeForGitHub(&out, os.Getenv), report.Printable(fmt.Sprint(message)))
	return out.String()
}

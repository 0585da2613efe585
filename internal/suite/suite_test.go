package suite_test

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/suite"
)

func TestResultsGoJourneyByJourneyInEitherOrderOfRunning(t *testing.T) {
	items := journeys(t, "a", "b")
	for byJourney, log := range map[bool]string{false: "+x a b -x +y a b -y", true: "+x a -x +y a -y +x b -x +y b -y"} {
		pool := &fakePool{}
		got, _ := run(t.Context(), t, suite.Suite{Pool: pool, Items: items, Jobs: 1, ByJourney: byJourney})
		equal(t, "results", got, "a/x a/y b/x b/y")
		pool.wantLog(t, log)
	}
}

func TestNoItemsNeedNoBrowser(t *testing.T) {
	pool := &fakePool{}
	got, _ := run(t.Context(), t, suite.Suite{Pool: pool})
	equal(t, "results", got, "")
	pool.wantLog(t, "")
}

func TestJobsRunAtOnceAndPrintInOrder(t *testing.T) {
	items := journeys(t, "a", "b", "c", "d")
	synctest.Test(t, func(t *testing.T) {
		finish := map[string]chan struct{}{"a": make(chan struct{}), "b": make(chan struct{}), "c": make(chan struct{}), "d": make(chan struct{})}
		pool := &fakePool{outcome: func(name, engine string) (string, string) {
			<-finish[name]
			return "Title of " + name + "/" + engine, ""
		}}
		var out strings.Builder
		text, ended := report.NewText(&out, report.NewFence(), report.TextOptions{}), make(chan string)
		go func() {
			got, _ := run(t.Context(), t, suite.Suite{Pool: pool, Items: items, Jobs: 3, Text: text})
			ended <- got
		}()
		synctest.Wait()
		equal(t, "what three jobs began", slices.Sorted(slices.Values(pool.log)), []string{"+x", "+x", "+x", "a", "b", "c"})
		for _, name := range []string{"d", "c", "b"} {
			close(finish[name])
			synctest.Wait()
		}
		equal(t, "the output before the first journey has any", out.String(), "")
		close(finish["a"])
		equal(t, "results", <-ended, "a/x a/y b/x b/y c/x c/y d/x d/y")
		equal(t, "output", strings.Join(regexp.MustCompile(`\b[a-d]/[xy]\b`).FindAllString(out.String(), -1), " "), "a/x b/x c/x d/x a/y b/y c/y d/y")
		log := strings.Join(pool.log, " ")
		equal(t, "browsers released", strings.Count(log, "-"), strings.Count(log, "+"))
	})
}

func TestRetries(t *testing.T) {
	failures := map[string]int{"broken/x": 9, "late/x": 1, "last/y": 2}
	pool := &fakePool{outcome: func(name, engine string) (string, string) {
		if failures[name+"/"+engine]--; failures[name+"/"+engine] >= 0 {
			return "", result.CodeTimeout
		}
		return "Title", ""
	}}
	got, _ := run(t.Context(), t, suite.Suite{Pool: pool, Items: journeys(t, "broken", "last", "late"), Jobs: 1, Retries: 2})
	equal(t, "results", got, "broken/x:TIMEOUT(3, flaky false) broken/y last/x last/y(3, flaky true) late/x(2, flaky true) late/y")
}

func TestAnInterruptionBeginsNothingMore(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pool := &fakePool{outcome: func(name, _ string) (string, string) {
		if name == "a" {
			return "Title", ""
		}
		cancel()
		return "", result.CodeInterrupted
	}}
	got, _ := run(ctx, t, suite.Suite{Pool: pool, Items: journeys(t, "a", "b", "c"), Jobs: 1, Retries: 2})
	equal(t, "results", got, "a/x b/x:INTERRUPTED")
	pool.wantLog(t, "+x a b -x")
}

func TestABrowserThatWillNotStart(t *testing.T) {
	items := journeys(t, "a", "b", "c")
	for name, c := range map[string]struct {
		suite                 suite.Suite
		failing, results, log string
	}{
		"is tried once":                  {suite.Suite{}, "ax bx cx", "a/x:NO a/y b/x:NO b/y c/x:NO c/y", "+x a -x +y a b c -y"},
		"is tried again if it once did":  {suite.Suite{}, "bx", "a/x a/y b/x:NO b/y c/x c/y", "+x a b c -x +y a b c -y"},
		"stops a run that asks for that": {suite.Suite{StopWithoutBrowser: true, ByJourney: true}, "bx", "a/x a/y b/x:NO", "+x a -x +y a -y +x b -x"},
	} {
		t.Run(name, func(t *testing.T) {
			pool := &fakePool{outcome: func(name, engine string) (string, string) {
				if strings.Contains(c.failing, name+engine) {
					return "", result.CodeBrowserUnavailable
				}
				return "Title", ""
			}}
			c.suite.Pool, c.suite.Items, c.suite.Jobs = pool, items, 1
			got, _ := run(t.Context(), t, c.suite)
			equal(t, "results", strings.ReplaceAll(got, result.CodeBrowserUnavailable, "NO"), c.results)
			pool.wantLog(t, c.log)
		})
	}
}

func TestTranscriptsAreWrittenAndVerifiedWholeThenCut(t *testing.T) {
	titles := map[string]string{"x": "A long title", "y": "A long title"}
	pool := &fakePool{outcome: func(_, engine string) (string, string) { return titles[engine], "" }}
	s := suite.Suite{Pool: pool, Items: journeys(t, "a"), Jobs: 1, MaxOutput: 6, Retries: 1}
	in := func(mode suite.Mode) (string, []result.Journey) {
		s.Mode = mode
		return run(t.Context(), t, s)
	}
	got, _ := in(suite.Verify)
	equal(t, "a missing transcript, which no retry would mend", got, "a/x:TRANSCRIPT_MISSING a/y:TRANSCRIPT_MISSING")
	for _, mode := range []suite.Mode{suite.Update, suite.Verify} {
		got, results := in(mode)
		equal(t, "results", got, "a/x a/y")
		equal(t, "output", results[1].Checkpoints[0].Page.Output, "A long\n[truncated: showing 6 of 12 characters]")
	}
	written, _ := os.ReadFile(".snapshots/a.verified.journey")
	equal(t, "the transcript", string(written), "## get title\nurl: about:blank\n> A long title\n")

	titles["y"] = "A long story"
	got, _ = in(suite.Verify)
	equal(t, "a difference past the cut", got, "a/x a/y:TRANSCRIPT_DIFFERS(2, flaky false)")
	got, _ = in(suite.Update)
	equal(t, "an update on which the engines disagree", got, "a/x a/y:TRANSCRIPT_DIFFERS")
}

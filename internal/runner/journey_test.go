package runner

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

func TestCheckFindsWhatNoSiteCouldMend(t *testing.T) {
	file := filepath.Join(t.TempDir(), "policy.yaml")
	check(t, os.WriteFile(file, []byte("{version: 1, allow: [shop.test], secrets: {KEY: [shop.test]}}"), 0o600))
	setup := prepare(t, Options{PolicyFile: file})
	for source, want := range map[string]string{
		"open https://shop.test/\nfill #a $env:KEY":   "<nil>",
		"open https://shop.test/\nfill #a $env:OTHER": "a.journey:2: $env:OTHER is not among the secrets",
		"allow evil.test\nopen https://shop.test/":    "a.journey: the journey's allow line for evil.test asks for more",
		"open /cart": `a.journey:1: "/cart" is relative`,
	} {
		if got := fmt.Sprint(setup.Check(parse(t, source))); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestAJourneyIsSkippedOrFailsWithoutABrowser(t *testing.T) {
	setup := prepare(t, Options{BaseURL: "http://shop.test/", ReadOnly: true})
	run := func(ctx context.Context, source string) result.Journey {
		return setup.Run(ctx, NewBrowser(Installed{Engine: absentEngine{}}), parse(t, source), Hooks{})
	}
	equal(t, "no steps", run(t.Context(), "# nothing").Skipped, "it has no steps")
	equal(t, "mutates", run(t.Context(), "# @mutates\nopen /").Skipped, "it mutates, and the run is read-only")

	r := run(t.Context(), "open /")
	equal(t, "no browser", fmt.Sprint(r.Passed, " ", r.Failure.Code), "false "+result.CodeBrowserUnavailable)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	equal(t, "interrupted", run(interrupted, "open /").Failure.Code, result.CodeInterrupted)
}

func TestMergeCountsRepeatsAndBoundsDialogs(t *testing.T) {
	step := result.Journey{Steps: 1, Blocked: []result.Blocked{{Rule: "H4", Count: 2}}, Dialogs: make([]result.Dialog, maxDialogs-1)}
	var whole result.Journey
	merge(&whole, step)
	merge(&whole, step)
	equal(t, "steps, rows, count and dialogs", fmt.Sprint(whole.Steps, len(whole.Blocked), whole.Blocked[0].Count, len(whole.Dialogs)), "2 1 4 100")
}

func TestALiteralIsMaskedS3(t *testing.T) {
	for line, want := range map[string]string{
		"fill input input":                       "fill input ***",
		"keyboard type --escapes keyboard":       "keyboard type --escapes ***",
		`fill input 'a\tb' --escapes --in a\\:b`: "fill input *** --escapes --in ***",
		"fill input form --in form":              "fill input *** --in ***",
		"keyboard type hunter2":                  "keyboard type ***",
		"find label Password fill hunter2":       "find label Password fill ***",
	} {
		equal(t, line, withoutLiteral(parseStep(t, line)), want)
	}
}

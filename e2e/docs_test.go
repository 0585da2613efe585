package e2e_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	languagePage = "../docs/journeys.md"
	languageSite = "testdata/language"
)

var update = flag.Bool("update", false, "rewrite the table of gaps in docs/journeys.md")

// example is a journey block of the page. Its steps have the page's line numbers.
type example struct {
	line  int
	text  string
	steps []journeyfmt.Step
}

func languageExamples(t *testing.T) []example {
	t.Helper()
	page := contentOf(t, languagePage)
	var examples []example
	for _, at := range regexp.MustCompile("(?ms)^```journey\n(.*?)^```$").FindAllStringSubmatchIndex(page, -1) {
		e := example{line: 1 + strings.Count(page[:at[2]], "\n"), text: page[at[2]:at[3]]}
		journey, err := journeyfmt.Load(filepath.Join(languageSite, "example"), []byte(e.appendTo("")), "")
		if err != nil {
			t.Fatalf("in %s: %v", languagePage, err)
		}
		e.steps = journey.Steps
		examples = append(examples, e)
	}
	return examples
}

// appendTo pads with blank lines, so that a failure's line is the page's.
func (e example) appendTo(source string) string {
	return source + strings.Repeat("\n", e.line-1-strings.Count(source, "\n")) + e.text
}

// gapFor returns the gap that fails a step, if any.
func gapFor(engine engines.Engine, step journeyfmt.Step) (engines.Gap, bool) {
	needs := []string{step.Args[0], strings.Join(step.Args[:min(2, len(step.Args))], " ")}
	if measure, ok := step.Command.(journeyfmt.Measure); ok {
		for _, budget := range measure.Budgets {
			needs = append(needs, step.Args[0]+" "+budget.Name)
		}
	}
	for _, need := range needs {
		for _, gap := range engine.Gaps() {
			if gap.Feature == need {
				return gap, true
			}
		}
	}
	return engines.Gap{}, false
}

// joined is examples that run as one journey.
type joined struct {
	source string
	steps  int
	// The journey must fail at gapLine for gapReason, or pass if there is none.
	gapLine   int
	gapReason string
}

// joinExamples makes few journeys, because each costs a browser context. A gap ends a journey, so an example
// may meet one only in its last step, and then runs alone. Those with secrets are kept apart, since a secret slows
// every action of its journey.
func joinExamples(engine engines.Engine, examples []example) map[string]joined {
	journeys := map[string]joined{}
	for _, e := range examples {
		name := "plain.journey"
		if strings.Contains(e.text, "$env:") {
			name = "secrets.journey"
		}
		j, last := journeys[name], e.steps[len(e.steps)-1]
		if gap, ok := gapFor(engine, last); ok {
			name, j = fmt.Sprintf("gap-%d.journey", last.Line), joined{gapLine: last.Line, gapReason: gap.Reason}
		}
		j.source, j.steps = e.appendTo(j.source), j.steps+len(e.steps)
		journeys[name] = j
	}
	return journeys
}

func examplesFolder(t *testing.T, journeys map[string]joined) string {
	t.Helper()
	files := map[string]string{"logo.svg": contentOf(t, languageSite, "logo.svg"), "coupon.steps": contentOf(t, languageSite, "coupon.steps")}
	for name, j := range journeys {
		files[name] = j.source
	}
	return folderWith(t, files)
}

func TestLanguageExamplesRun(t *testing.T) {
	site, examples := serveFolder(t, languageSite), languageExamples(t)
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		named, err := runner.Named(engine, "")
		if err != nil {
			t.Fatal(err)
		}
		journeys := joinExamples(named[0], examples)
		out := jr(t, []string{"SHOP_PASSWORD=open sesame"}, "--engine", engine, "test", "--update", examplesFolder(t, journeys),
			"-b", site.URL, "--feature", "coupons", "--artifacts", t.TempDir(), "--jobs", "1", "--json")
		if out.code > 1 {
			t.Fatalf("exit code %d\n%s%s", out.code, out.stdout, out.stderr)
		}
		results := journeysIn(t, out.stdout)
		if len(results) != len(journeys) {
			t.Fatalf("%d results for %d journeys", len(results), len(journeys))
		}
		for _, r := range results {
			name := filepath.Base(r.File)
			switch want, f := journeys[name], r.Failure; {
			case f != nil && (f.Line != want.gapLine || f.Code != result.CodeUnsupported || !strings.Contains(f.Page.Message, want.gapReason)):
				t.Errorf("%s:%d: %s: %s: %s", languagePage, f.Line, f.Command, f.Code, f.Page.Message)
			case f == nil && want.gapLine != 0:
				t.Errorf("%s:%d passed, although %s", languagePage, want.gapLine, want.gapReason)
			case r.Steps != want.steps:
				t.Errorf("%s ran %d steps of %d", name, r.Steps, want.steps)
			}
		}
	})
}

func TestLanguageExamplesJoin(t *testing.T) {
	examples := languageExamples(t)
	for _, engine := range runner.Engines() {
		jr(t, nil, "check", examplesFolder(t, joinExamples(engine, examples))).want(t, 0)
	}
}

func TestLanguageHasAnExampleOfEachCommand(t *testing.T) {
	var steps []journeyfmt.Step
	for _, e := range languageExamples(t) {
		steps = append(steps, e.steps...)
	}
	// A command's name is the plain words that begin its usage.
	plainWords := regexp.MustCompile(`^([a-z0-9]+ )+`)
	for _, usage := range journeyfmt.Usages() {
		name := plainWords.FindString(usage + " ")
		if name == "" || !slices.ContainsFunc(steps, func(s journeyfmt.Step) bool { return strings.HasPrefix(s.String()+" ", name) }) {
			t.Errorf("%s has no example of %s", languagePage, usage)
		}
	}
}

func TestLanguageGapsTable(t *testing.T) {
	const begin, end = "<!-- gaps: go test ./e2e -run TestLanguageGapsTable -update -->\n", "<!-- end of gaps -->\n"
	var table strings.Builder
	table.WriteString("| Engine | Lacks | Because |\n|---|---|---|\n")
	for _, engine := range runner.Engines() {
		for _, gap := range engine.Gaps() {
			fmt.Fprintf(&table, "| %s | `%s` | %s |\n", engine.Name(), gap.Feature, gap.Reason)
		}
	}
	page := contentOf(t, languagePage)
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		t.Fatalf("%s lacks the markers round its table of gaps", languagePage)
	}
	// Without the blank lines, Markdown would take the closing marker for a row.
	want := before + begin + "\n" + table.String() + "\n" + end + after
	if *update {
		if err := os.WriteFile(languagePage, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Errorf("the table of gaps in %s is out of date; run this test with -update", languagePage)
	}
}

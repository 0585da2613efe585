package behaviour

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/result"
)

func suiteOf(cases string) (*Suite, error) {
	return loadFrom(fstest.MapFS{"cases/a.yaml": {Data: []byte("- topic: Topic\n  cases:\n" + cases)}}, nil)
}

func TestACaseThatConfirmsNothingIsRefused(t *testing.T) {
	for cases, want := range map[string]string{
		`  - {name: a, steps: ""}`:                                                   "must confirm",
		`  - {name: a, steps: "expect title a\nclick a"}`:                            "must confirm",
		`  - {name: a, steps: "get title"}`:                                          "must confirm",
		`  - {name: a, steps: "click a\n> text"}`:                                    "no output",
		`  - {name: a, steps: "get title\n! TIMEOUT\n> text"}`:                       "no output",
		`  - {name: a, steps: "click a\n!"}`:                                         "code",
		`  - {name: a, steps: "click a\n<"}`:                                         "empty text",
		`  - {name: a, steps: "get title\n~ .*"}`:                                    "empty text",
		`  - {name: a, steps: "click a\n< ("}`:                                       "regexp",
		`  - {name: a, steps: "> text"}`:                                             "no step",
		`  - {name: a, steps: "clik a\nexpect title a"}`:                             "unknown command",
		`  - {name: a, step: "expect title a"}`:                                      "step not found",
		"  - {name: a, steps: expect title a}\n  - {name: a, steps: expect title b}": "two cases",
	} {
		if _, err := suiteOf(cases); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", cases, err, want)
		}
	}
}

func TestOnlyADeclaredReasonMakesAGap(t *testing.T) {
	declaring := &trial{gaps: []engines.Gap{{Feature: "metrics", Reason: "it has none"}}}
	for _, c := range []struct {
		code, message string
		gap           bool
	}{
		{result.CodeUnsupported, `webkit lacks "metrics": it has none`, true},
		{result.CodeUnsupported, `webkit cannot do this: unknown command`, false},
		{result.CodeExpectFailed, `received: "metrics": it has none`, false},
	} {
		if _, gap := declaring.declaredGap(&result.Failure{Code: c.code, Page: result.PageMessage{Message: c.message}}); gap != c.gap {
			t.Errorf("%s %s: gap is %v", c.code, c.message, gap)
		}
	}
}

// Each case is named after a part of the outcome that it must have.
func TestEachKindOfRequirementCanFail(t *testing.T) {
	s, err := suiteOf(`
  - {name: "EXPECT_FAILED", page: <title>a</title>, steps: "expect --timeout 1 title b"}
  - {name: 'expected: "b"', page: <title>a</title>, steps: "get title\n> b"}
  - {name: "a match of: b", page: <title>a</title>, steps: "get title\n~ b"}
  - {name: "it passed", page: <button>a</button>, steps: "click button\n! TIMEOUT"}
  - {name: "should fail with TIMEOUT covered", page: <p>, steps: "click button\n! TIMEOUT covered"}
  - {name: "should fail with STEP_FAILED", page: <p>, steps: "click button\n! STEP_FAILED"}
  - {name: "received nothing", page: <p>, steps: "click button\n! TIMEOUT\n< POST"}
  - {name: "the dialogs were", page: <title>a</title>, steps: expect title a, dialogs: [alert accepted]}`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range run(t, s, browsertest.Engines(t)[0]) {
		if r := c.Results[0]; r.Status != Failed || !strings.Contains(r.Outcome, c.Name) {
			t.Errorf("got %+v, want a failure with %s", r, c.Name)
		}
	}
}

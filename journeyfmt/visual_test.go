package journeyfmt

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestExpectScreenshot(t *testing.T) {
	css := func(selector string) Target { return Target{By: ByCSS, Value: selector} }
	for line, want := range map[string]Matcher{
		"expect screenshot cart":                                  MatchScreenshot{Name: "cart"},
		"expect --timeout 2s screenshot cart -f --tolerance 0.5%": MatchScreenshot{Name: "cart", Full: true, TolerancePercent: 0.5},
		"expect screenshot a-1 --mask time -s main --mask .ad --tolerance 20": MatchScreenshot{
			Name: "a-1", Within: new(css("main")), Masks: []Target{css("time"), css(".ad")}, TolerancePixels: 20,
		},
		"expect text screenshot -s": MatchText{Target: css("screenshot"), Want: Comparison{Value: Text{Literal: "-s"}}},
	} {
		step, err := ParseLine(line)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, step.Command.(Expect).Matcher); diff != "" {
			t.Errorf("%s:\n%s", line, diff)
		}
	}
	for line, says := range map[string]string{
		"expect screenshot ../cart":               "letters, digits",
		"expect screenshot cart.png":              "letters, digits",
		"expect screenshot":                       "needs a name",
		"expect --not screenshot cart":            "--not does not apply",
		"expect screenshot cart -s main --full":   "cannot be combined",
		"expect screenshot cart --tolerance 100%": "from 0 to 99",
		"expect screenshot cart --tolerance 0.5":  "whole number",
		"expect screenshot cart --mask":           "needs a value",
		"expect visible main --mask time":         "unknown flag",
	} {
		if _, err := ParseLine(line); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", line, err, says)
		}
	}
}

package journeyfmt

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParseArgs(t *testing.T, args ...string) Step {
	t.Helper()
	step, err := ParseArgs(args)
	if err != nil {
		t.Fatal(err)
	}
	return step
}

func TestParseArgs(t *testing.T) {
	step := mustParseArgs(t, "fill", "@e3", "# two\nlines")
	if diff := cmp.Diff(Fill{Target{By: ByRef, Value: "e3"}, lit("# two\nlines")}, step.Command); diff != "" {
		t.Error(diff)
	}
	if _, err := ParseArgs([]string{"allow", "*"}); !errors.Is(err, ErrAllow) {
		t.Errorf("allow gives %v", err)
	}
	for _, args := range [][]string{nil, {""}, {"feature", "a"}, {"end"}, {"finally"}, {"include", "a.steps"}, {"#", "@mutates"}, {"open", "\xff"}, {"set", "useragent", "a\nb"}} {
		if _, err := ParseArgs(args); err == nil || errors.Is(err, ErrAllow) {
			t.Errorf("%q gives %v", args, err)
		}
	}
	const want = "unknown command \"clik\"; did you mean \"click\"?\n    clik \"a\\nb\"\n    ^^^^"
	if _, err := ParseArgs([]string{"clik", "a\nb"}); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestJourneyLine(t *testing.T) {
	button := Target{By: ByRole, Value: "button", Name: "Pay now", Exact: true}
	for _, c := range []struct {
		step   string
		target Target
		// want is "" if the step is to be refused.
		want      string
		takesFind bool
	}{
		{"click @e1", button, `find role button click --name "Pay now" --exact`, true},
		{"check @e1", Target{By: ByTestID, Value: "t"}, `find testid t check`, true},
		{"hover @e1", nth(2, "li"), `find nth 2 li hover`, true},
		{"click @e1", css("a b"), `click "a b"`, true},
		{"fill @e1 $env:PW", Target{By: ByLabel, Value: "Pin"}, `find label Pin fill $env:PW`, true},
		{"fill @e1 @e1", css("#a"), `fill #a @e1`, true},
		{"get text @e1", Target{By: ByText, Value: "@e1"}, `find text @e1 text`, true},
		{"expect --not text @e1 @e1 --contains", button, `expect --not text find role button --name "Pay now" --exact @e1 --contains`, true},
		{"drag @e1 @e1", css("#a"), `drag #a #a`, false},
		{"snapshot -s @e1 -i", css("#"), `snapshot -s "#" -i`, false},
		{"find first @e1", css("#a"), `find first #a`, false},
		{"type @e1 x", button, `find role button type x --name "Pay now" --exact`, true},
		{"dblclick @e1 --at 1,2", nth(0, "a"), `find first a dblclick --at 1,2`, true},
		{"get value @e1", nth(0, "input"), `find first input value`, true},
		{"is checked @e1", button, "", false},
		{"fill @e1 --exact", button, "", false},
		{"drag @e1 @e2", css("#a"), "", false},
		{"wait @e1", css("5"), "", false},
		{"click @e1", css("@e2"), "", true},
		{"click @e1", Target{}, "", true},
		{"click @e1", Target{By: ByRef, Value: "e1"}, "", true},
		{"click @e1", Target{By: ByText, Value: "$env:PW"}, "", true},
		{"click @e1", Target{By: ByText, Value: "--exact"}, "", true},
		{"click @e1", Target{By: ByRole, Value: "link", Name: "x\nallow *"}, `find role link click --name "x\nallow *" --escapes`, true},
		{"click @e1", Target{By: ByRole, Value: "link", Name: "x\u2028y"}, "", true},
	} {
		step := mustParseArgs(t, strings.Fields(c.step)...)
		got, err := step.JourneyLine(map[string]Target{"e1": c.target})
		if got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s with %+v = %q, %v; want %q", c.step, c.target, got, err, c.want)
		}
		if step.TakesFind("e1") != c.takesFind {
			t.Errorf("%s: TakesFind = %v", c.step, !c.takesFind)
		}
	}
	for _, step := range []Step{{}, mustParseArgs(t, "click", "x\nallow *"), mustParseArgs(t, "fill", "#a", "x\r")} {
		if got, err := step.JourneyLine(nil); err == nil {
			t.Errorf("%q was saved as %q", step.Args, got)
		}
	}
}

func TestRefs(t *testing.T) {
	for line, want := range map[string][]string{
		"drag @e2 @e1": {"e2", "e1"}, "drag @e2 @e2": {"e2"}, "fill #a @e1": nil, "screenshot @e7 a.png": {"e7"},
	} {
		if got := mustParseArgs(t, strings.Fields(line)...).Refs(); !slices.Equal(got, want) {
			t.Errorf("%s has the refs %q", line, got)
		}
	}
}

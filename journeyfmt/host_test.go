package journeyfmt

import (
	"strings"
	"testing"
)

func TestFlagsThatCannotWorkAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"snapshot --diff":                 "--diff works only in the host",
		"screenshot a.png --annotate":     "--annotate works only in the host",
		"get text p --grep a --as b":      "--as captures a whole text",
		"snapshot --offset 3 --as b":      "--as captures a whole text",
		"find text a click --grep b":      "--grep does not apply here",
		"snapshot --offset -1":            "the offset",
		"errors --clear --stack":          "cannot be combined with --clear",
		"network request":                 "needs a glob or a part of a URL",
		"get text p --grep $env:PASSWORD": "cannot stand here",
	} {
		if _, err := Parse("", []byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
	if got := mustParseArgs(t, "snapshot", "--diff").Command; got != (Snapshot{Diff: true}) {
		t.Errorf("in the host, got %+v", got)
	}
}

func TestHelpAnswersOnlyACommandsName(t *testing.T) {
	for line, want := range map[string]string{
		"find --help":          "role ROLE [--name NAME] [--exact]",
		"expect -h":            "count TARGET N",
		"network --help":       "network request GLOB",
		"get text --help":      "get text SEL [--grep TEXT] [--offset N]\nSEL is",
		"fill #a --help":       "",
		"keyboard type --help": "",
		"clik --help":          "",
		"find":                 "",
	} {
		if got := Help(strings.Fields(line)); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestEachListedLocatorParses(t *testing.T) {
	values := strings.NewReplacer("[", "", "]", "", " N ", " 1 ")
	for _, usage := range LocatorUsages() {
		if _, err := ParseLine("find " + values.Replace(usage)); err != nil {
			t.Errorf("%s: %v", usage, err)
		}
	}
}

func TestASavedLineKeepsLineBreaksAndVariables(t *testing.T) {
	row := Target{By: ByRole, Value: "textbox", In: "tr", HasText: "Green tea"}
	for text, want := range map[string]string{
		"one\ntwo":      `find role textbox fill "one\ntwo" --in tr --has-text "Green tea" --escapes`,
		"a\\n\n${name}": `find role textbox fill "a\\\n\n${name}" --in tr --has-text "Green tea" --escapes`,
	} {
		line, err := mustParseArgs(t, "fill", "@e1", text).JourneyLine(map[string]Target{"e1": row})
		if err != nil || line != want {
			t.Fatalf("%q: got %s, %v\nwant %s", text, line, err, want)
		}
		step, err := ParseLine(line)
		if err == nil {
			step, err = NewVariables(map[string]string{"name": "Ada"}).Resolve(step)
		}
		if fill, _ := step.Command.(Fill); err != nil || fill.Text.Literal != strings.ReplaceAll(text, "${name}", "Ada") {
			t.Errorf("%q is replayed as %+v, %v", text, step.Command, err)
		}
	}
}

package journeyfmt

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// lastCommand follows a journey whose reads all capture the same text, and returns its last step's command.
func lastCommand(t *testing.T, src, captured string, given map[string]string) (Command, error) {
	t.Helper()
	checkProperties(t, []byte(src))
	v := NewVariables(given)
	v.HoldsSecret = func(text string) bool { return strings.Contains(text, "hunter2") }
	var last Step
	for _, step := range mustParse(t, src).Steps {
		var err error
		if last, err = v.Resolve(step); err == nil && step.As != "" {
			err = v.Capture(step.As, captured)
		}
		if err != nil {
			return nil, err
		}
		if last.String() != step.String() {
			t.Errorf("%s is now called %s", step, last)
		}
	}
	return last.Command, nil
}

func TestOnlyDeclaredNamesOutsideSingleQuotesAreReplaced(t *testing.T) {
	for src, want := range map[string]Command{
		`fill #a "${x} ${y} ${z}"`:                   Fill{elementA, lit("one given ${z}")},
		`fill #a '${x}'`:                             Fill{elementA, lit("${x}")},
		`fill #a \${x}${x}"it's"'${x}'`:              Fill{elementA, lit("${x}oneit's${x}")},
		`fill #a "$x ${ x} ${x ${unique}"`:           Fill{elementA, lit("$x ${ x} ${x ${unique}")},
		"let x ${x}${x}\nfill #a ${x}":               Fill{elementA, lit("oneone")},
		"let y mine\nfill #a ${y}":                   Fill{elementA, lit("given")},
		"let z '${x}'\nfill #a ${z}":                 Fill{elementA, lit("${x}")},
		"let z \"li, p\"\nclick ${z}":                Act{ActionClick, css("li, p")},
		"let z 800\nset viewport ${z} 600":           SetViewport{800, 600, 1},
		"let z post\nexpect request a --method ${z}": expect(MatchRequest{Glob: "a", Filter: RequestFilter{Method: "POST"}}),
		"let z $env:PW\nfill #a ${z}":                Fill{elementA, secret},
		"let z $env:PW\nset credentials a ${z}":      SetCredentials{lit("a"), secret},
		"let z '$'\nfill #a ${z}env:PW":              Fill{elementA, lit("$env:PW")},
		`fill #a "a\n${x}\t" --escapes`:              Fill{elementA, lit("a\none\t")},
		`fill #a 'a\\n' --escapes`:                   Fill{elementA, lit(`a\n`)},
		"let z 'a\\n'\nfill #a ${z} --escapes":       Fill{elementA, lit(`a\n`)},
		"let z 'a\\n' --escapes\nfill #a ${z}":       Fill{elementA, lit("a\n")},
		`fill #a "a\n"`:                              Fill{elementA, lit(`a\n`)},
		`fill #a --escapes`:                          Fill{elementA, lit("--escapes")},
		`fill #a --foo --escapes`:                    Fill{elementA, lit("--foo")},
		`get attr #a --as`:                           Get{Property: PropertyAttr, Target: elementA, Attr: "--as"},
		`select #a --as ${x}`:                        Select{elementA, []Text{lit("--as"), lit("one")}},
	} {
		got, err := lastCommand(t, "let x one\n"+src, "", map[string]string{"y": "given"})
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", src, err, diff)
		}
	}
}

func TestCapturedTextIsNeverSyntax(t *testing.T) {
	page := func(text string) Text { return Text{Literal: text, Captured: true} }
	for _, c := range []struct {
		line, captured string
		want           Command
	}{
		{"fill #a ${c}", "$env:PW", Fill{elementA, page("$env:PW")}},
		{"fill #a ${c}", "${c} \"a\" # b\nback", Fill{elementA, page("${c} \"a\" # b\nback")}},
		{"fill #a ${c} --escapes", `a\n`, Fill{elementA, page(`a\n`)}},
		{"let d <${c}>\nfill #a ${d}", "hunter2", Fill{elementA, page("<hunter2>")}},
		{"expect title ${c}", "--not", expect(MatchTitle{Comparison{Value: page("--not")}})},
		{"expect title ^${c} --regex", "a.*", expect(MatchTitle{Comparison{Value: page(`^a\.\*`), Regex: true}})},
		{"expect count li ${c}", "3", expect(MatchCount{css("li"), 3})},
		{"find text ${c}", "--exact", Act{ActionClick, Target{By: ByText, Value: "--exact"}}},
		{"click ${c}", "@e1", Act{ActionClick, css(`\40 e1`)}},
		{"wait ${c}", "3600000", WaitElement{css("3600000")}},
		{"let d #row-${c}\nclick ${d}", "1, #all", Act{ActionClick, css(`#row-1\2c \20 \23 all`)}},
		{"open ${c}", "http://b.test/?a=1", Open{"http://b.test/?a=1", true, true}},
		{"open http://a.test/o/${c}", "../a b?c#d", Open{"http://a.test/o/..%2Fa%20b%3Fc%23d", true, false}},
		{"open http://a.test${c}/", ".b.test", Open{"http://a.test.b.test/", true, true}},
		{"open http:///${c}", "b.test", Open{"http:///b.test", true, true}},
	} {
		got, err := lastCommand(t, "get title --as c\n"+c.line, c.captured, nil)
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%s with %q: %v\n%s", c.line, c.captured, err, diff)
		}
	}
}

func TestAValueIsRefusedWhereItCannotStand(t *testing.T) {
	const fromPage, isSecret = "holds text from a page", "holds a secret"
	for _, c := range []struct{ line, captured, want string }{
		{"upload #a ${c}", "PAGE", fromPage},
		{"let d x${c}\nscreenshot ${d}.png", "PAGE", fromPage},
		{"network har stop ${c}", "PAGE", fromPage},
		{"press ${c}", "PAGE", fromPage},
		{"set headers ${c}", "PAGE", fromPage},
		{"set credentials ${c} $env:PW", "PAGE", fromPage},
		{"wait --url ${c}", "PAGE*", "which a glob cannot take"},
		{"open /a/${c}/b", "..", "would leave its place"},
		{"expect count li ${c}", "PAGE", "must be a whole number"},
		{"click ${c}", "hunter2", isSecret},
		{"find text ${c}", "hunter2", isSecret},
		{"dialog accept ${c}", "hunter2", isSecret},
		{"expect title ${c} --regex", "hunter2", isSecret},
		{"click ${c}", "", "not an empty argument"},
		{"let d $env:PW\nfill #a x${d}", "", "must be the whole argument"},
		{"let d $env:PW\nopen ${d}", "", "holds a $env: reference"},
		{"let d PAGE\nset credentials a ${d}", "", "must be a reference"},
		{"set viewport ${undeclared} 1", "", "must be a whole number"},
		{"get url", strings.Repeat("x", MaxValueSize+1), "limit of 64 KiB"},
		{strings.Repeat("let c ${c}${c}\n", 60), "x", "limit of 64 KiB or 1024 pieces"},
		{"select #a" + strings.Repeat(" ${c}", 99), strings.Repeat("x", MaxValueSize), "limit of 1 MiB"},
	} {
		_, err := lastCommand(t, "get title --as c\n"+c.line, c.captured, nil)
		if got := fmt.Sprint(err); !strings.Contains(got, c.want) || strings.Contains(got, "PAGE") || strings.Contains(got, "hunter2") {
			t.Errorf("%.60s: got %s, want %s", c.line, got, c.want)
		}
	}
}

func TestVariablesAreLimited(t *testing.T) {
	var src strings.Builder
	for i := range MaxVariables + 1 {
		fmt.Fprintf(&src, "let v%d x\n", i)
	}
	if impossible, _ := VetVariables(mustParse(t, src.String()), nil); len(impossible) != 1 || impossible[0].Line != MaxVariables+1 {
		t.Errorf("got %v", impossible)
	}
}

func TestUniqueIsNewEachTimeAndNamedInTranscripts(t *testing.T) {
	steps := mustParse(t, "let name \"tea ${unique}\"\nlet title \"${name}!\"\nfill #a ${name}").Steps
	seen := map[string]bool{}
	for range 20 {
		v := NewVariables(nil)
		var name string
		for _, step := range steps {
			step, _ = v.Resolve(step)
			fill, _ := step.Command.(Fill)
			name = fill.Text.Literal
		}
		if !regexp.MustCompile(`^tea u[a-z2-7]{9}$`).MatchString(name) || seen[name] {
			t.Fatalf("%q is malformed, or came twice", name)
		}
		seen[name] = true
		got := v.Stabilise(name + "! " + name + " /" + strings.ToUpper(strings.ReplaceAll(name, " ", "_")))
		if want := "${title} ${name} /TEA_${unique}"; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestAVariableWhoseStepDidNotRunHasNoValue(t *testing.T) {
	steps := mustParse(t, "get title --as c\nopen /delete/${c}").Steps
	v := NewVariables(nil)
	v.Skip(steps[0])
	if _, err := v.Resolve(steps[1]); err == nil || !strings.Contains(err.Error(), "${c} has no value") {
		t.Errorf("got %v", err)
	}
}

func TestFormatKeepsQuotesThatProtect(t *testing.T) {
	const src = "fill #a '${x}'\nfill #a \"a ${x}\"\nfill #a ${x}\\${x}\nfill #a \"a\\nb\" --escapes\nfinally\n  feature a\n    back\n  end\nend\n"
	if got, err := Format("t", []byte(strings.ReplaceAll(src, "  ", ""))); err != nil || string(got) != src {
		t.Errorf("got %v:\n%s", err, got)
	}
}

func TestSavedLinesKeepTheirVariables(t *testing.T) {
	label := Target{By: ByLabel, Value: "Code"}
	for line, want := range map[string]string{
		"get text @e1 --as c":       "find label Code text --as c",
		"fill @e1 ${c}":             "find label Code fill ${c}",
		"fill @e1 '${c}'":           "find label Code fill '${c}'",
		`fill @e1 "a\nb" --escapes`: `find label Code fill "a\nb" --escapes`,
	} {
		step, err := ParseLine(line)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := step.JourneyLine(map[string]Target{"e1": label}); got != want {
			t.Errorf("%s: got %s, %v", line, got, err)
		}
	}
	if got, err := mustParseArgs(t, "click", "@e1").JourneyLine(map[string]Target{"e1": {By: ByText, Value: "${c}"}}); err == nil {
		t.Errorf("a page's name became the use in %s", got)
	}
}

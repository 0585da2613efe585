package journeyfmt

import (
	"errors"
	"strings"
	"testing"
)

func parseErrors(t *testing.T, src string) Errors {
	t.Helper()
	j, err := Parse("shop.journey", []byte(src))
	errs, ok := errors.AsType[Errors](err)
	if !ok || j != nil {
		t.Fatalf("%q gave %+v and %v, want Errors", src, j, err)
	}
	return errs
}

// Each case has one error. A "»" stands where it starts.
var errorCases = []struct{ src, message string }{
	{`»clik #a`, `unknown command "clik"; did you mean "click"?`},
	{`wait »1h`, `or a time such as 500ms`},
	{`wait »61m`, `from 0 to 3600000`},
	{`wait »5sm`, `or a time such as 500ms`},
	{`expect --timeout »0.5ms dialog`, `a whole number of milliseconds`},
	{`errors --clear »--strict`, `cannot be combined`},
	{`# @mask »a(`, `bad regular expression`},
	{`# @mask »\d*`, `matches the empty text`},
	{`# @mask 'a' »b`, `unexpected argument`},
	{`# @setup »a.journey`, `does not end in .steps`},
	{"# @setup a.steps\n# »@setup b.steps", `one @setup`},
	{`open a »--in b`, `--in does not apply here`},
	{`hover a »--button right`, `--button does not apply here`},
	{`click a --button »rihgt`, `did you mean "right"?`},
	{`click a --modifiers »Alt,a`, `unknown modifier`},
	{`click a --at »5`, `takes X,Y`},
	{`click a --at »5,-1`, `Y must be a whole number`},
	{`click a --in »@e1`, `not a ref`},
	{`set locale »"a b"`, `is not a locale`},
	{`set timezone »"a b"`, `is not a time zone`},
	{`set clock »2030-01-31T09:00:00`, `with its offset`},
	{`let »1a b`, `is not a variable's name`},
	{`let »unique b`, `${unique} is built in`},
	{`get title --as »${a}`, `is not a variable's name`},
	{`click #a »--as b`, `--as does not apply here`},
	{`snapshot »--ass b`, `did you mean "--as"?`},
	{`fill #a »'a\d' --escapes`, `--escapes knows`},
	{`set credentials a »b${c}`, `must be a reference`},
	{`allow »${a}`, `${a}`},
	{`find »${a} b`, `unknown locator`},
	{`include a.steps »b`, `NAME=VALUE`},
	{`include a.steps b=1 »b=2`, `given twice`},
	{"»finally\nback", `this finally block is never closed`},
	{"finally\nend\n»back", `nothing can follow the finally block`},
	{"finally\nend\n»finally\nend", `one finally block`},
	{"feature a\n»finally\nend\nend", `cannot stand inside a feature block`},
	{`»CLICK #a`, `did you mean "click"?`},
	{`»alow a.test`, `did you mean "allow"?`},
	{`»teleport`, `use open, goto, `},
	{`»"get url"`, `unknown command "get url"`},
	{`»#note`, `a comment starts with "#" and a space`},
	{`»@tags a`, `a directive starts with "# @"`},
	{`»set`, `set needs more; follow it with viewport, media`},
	{`network »har`, `follow it with start or stop`},
	{`get »txet #a`, `unknown get command "txet"; did you mean "text"?`},
	{`is »hidden #a`, `use visible, enabled or checked`},
	{`»eval 1`, `eval is not supported: journeys run no scripts`},
	{`wait »--fn x`, `wait --fn is not supported`},
	{`»cookies get`, `cookies is not supported`},
	{`»storage local`, `storage is not supported`},
	{`»mouse move 1 2`, `mouse is not supported`},
	{`network route »**`, `the route does nothing`},
	{`network route ** --abort »--status 500`, `cannot be combined with --abort`},
	{`network route ** --body a »--file b`, `cannot be combined with --body`},
	{`network route ** --status »101`, `from 200 to 599`},
	{`network route ** --status »407`, `a proxy's answer`},
	{`network route ** --body »$env:TOKEN`, `reference cannot stand here`},
	{`»expect download *.csv --contains`, `needs the text that the file contains`},
	{`click »@e3`, `a ref such as @e3 lasts only`},
	{`snapshot -s »@e3`, `a ref such as @e3`},
	{`»click`, `click needs a selector; write: click SEL`},
	{`click »""`, `not an empty argument`},
	{`click a »b`, `unexpected argument "b"; write: click SEL, with quotes round`},
	{`click “a »b”`, `curly quotes do not quote`},
	{`find role link »—name x`, `a flag starts with two hyphens`},
	{`back »2`, `unexpected argument "2"; write: back`},
	{`»fill #a`, `fill needs a text`},
	{`»select #a`, `select needs a value`},
	{`»upload #a`, `upload needs a file`},
	{`»drag #a`, `a selector to drop on`},
	{`fill #a »'x`, `this ' is never closed`},
	{`fill #a x»\`, `cannot end in a backslash`},
	{`fill #a »$env:`, `a reference is a whole argument`},
	{`fill #a »$env:A-b`, `a reference is a whole argument`},
	{`open »$env:URL`, `reference cannot stand here`},
	{`click »$env:X`, `reference cannot stand here`},
	{`wait --text »$env:X`, `reference cannot stand here`},
	{`dialog accept »$env:X`, `reference cannot stand here`},
	{`find role link --name »$env:X`, `reference cannot stand here`},
	{`expect request »$env:X`, `reference cannot stand here`},
	{`allow »$env:X`, `reference cannot stand here`},
	{`scroll »sideways`, `use up, down, left or right`},
	{`scroll up »-5`, `whole number from 0`},
	{`press »Entr`, `did you mean "Enter"?`},
	{`press »greetings`, `keyboard type takes text`},
	{`press »Contrl+a`, `unknown modifier "Contrl"; did you mean "Control"?`},
	{`press »Ctrl+Control+a`, `Control is held twice`},
	{`press »Alt+`, `a key must follow`},
	{`find »rol link`, `did you mean "role"?`},
	{`find text a »press`, `use click, fill, check, hover, text, dblclick`},
	{`»find label a fill`, `needs a text to fill in`},
	{`find text a click »b`, `unexpected argument "b"`},
	{`find text a »--name b`, `--name works only with find role`},
	{`find first a »--exact`, `--exact does not apply to find first`},
	{`find nth »x li`, `the index must be a whole number`},
	{`find role a »--name`, `--name needs a value`},
	{`find role a »--name=b`, `write a space after --name`},
	{`find role a --exact »--exact`, `given twice`},
	{`»wait`, `wait needs something to wait for`},
	{`wait »3600001`, `from 0 to 3600000`},
	{`wait --load »idle`, `use load, domcontentloaded or networkidle`},
	{`wait --text a »--url b`, `--url does not apply here`},
	{`set viewport »800x600`, `the width must be`},
	{`set viewport 800 »0`, `from 1 to 16384`},
	{`set viewport 8 6 »NaN`, `the scale must be a number from 0.1 to 10`},
	{`set media »sepia`, `use dark or light`},
	{`set device »iPhone15`, `did you mean "iPhone 15"?`},
	{`set device »iPhone 15`, `write: set device "iPhone 15"`},
	{`set geo »91 0`, `from -90 to 90`},
	{`set geo 0 »4,89`, `the longitude must be`},
	{`set offline »yes`, `use on or off`},
	{`set headers »{"a":"b"}`, `inside single quotes`},
	{`set headers »null`, `must be a JSON object`},
	{`set headers »'{“a”: “b”}'`, `curly quotes`},
	{`set headers »'{"a b":"c"}'`, `is not a header's name`},
	{`set headers »'{"a":1}'`, `must be a JSON string`},
	{`set headers »'{"a":"b\r\nc: d"}'`, `holds a line break`},
	{`set headers »'{"a":"1","A":"2"}'`, `given twice`},
	{`set headers »'{"Host":"b.test"}'`, `belongs to the connection`},
	{`set headers »'{"a":"Bearer $env:T"}'`, `reference unread`},
	{"set useragent »a\x1b", `control character`},
	{`snapshot -d »-1`, `the depth must be`},
	{`snapshot -i »--interactive`, `given twice`},
	{`snapshot »-f`, `unexpected argument "-f"`},
	{`links »--extrnal`, `did you mean "--external"?`},
	{`network requests --clear »--strict`, `write: network requests --clear`},
	{`network requests --type »xhr,scrip`, `did you mean "script"?`},
	{`network requests --type »xhr,`, `has an empty item`},
	{`network requests --method »G@T`, `is not a method`},
	{`network requests --status »600`, `is not a status`},
	{`network requests --status »499-400`, `is not a status`},
	{`network requests --status »20x`, `is not a status`},
	{`»vitals --budget`, `needs a budget`},
	{`vitals »lcp=1`, `unexpected argument`},
	{`vitals --budget »lcp`, `write NAME=LIMIT`},
	{`vitals --budget »load=1`, `unknown vital "load"; use ttfb, fcp, lcp, cls or inp`},
	{`timings --budget »load=1s`, `the limit must be a number`},
	{`timings --budget fcp=1 »fcp=2`, `two budgets`},
	{`metrics --budget »=1`, `is not a metric's name`},
	{`»expect --not`, `needs a matcher`},
	{`expect »visble #a`, `did you mean "visible"?`},
	{`expect --timeout »0 visible #a`, `from 1 to 3600000`},
	{`expect visible #a »--contains`, `does not apply here; write: expect visible TARGET`},
	{`expect visible #a »--exact`, `does not apply here`},
	{`expect visible find role a »click`, `unexpected argument "click"`},
	{`expect attr #a id »--regex`, `does not apply here`},
	{`expect title a »--inner-text`, `does not apply here`},
	{`»expect text #a`, `expect text needs an expected value`},
	{`expect text #a b --contains »--regex`, `cannot be combined`},
	{`expect text #a »( --regex`, `bad regular expression: missing closing )`},
	{`expect title --regex »` + strings.Repeat("a", MaxRegexpSize+1), `longer than the limit of 4096`},
	{`expect count #a »few`, `the count must be`},
	{`expect request ** --larger-than »3gb`, `is not a size`},
	{`expect request ** --body-regex »[`, `bad regular expression`},
	{`expect request ** --body-contains a »--body-regex b`, `cannot be combined`},
	{`screenshot »a.jpg`, `must end in .png`},
	{`»screenshot --full`, `needs a path`},
	{`»network har stop`, `needs a path`},
	{`dialog dismiss »x`, `unexpected argument`},
	{`tab »open`, `unknown tab command "open"`},
	{`tab »-1`, `from 0`},
	{`»allow`, `allow needs a host`},
	{`allow a.test »https://b.test/x`, `b.test`},
	{`# »@tag a`, `did you mean "@tags"?`},
	{`# »@tags`, `write: # @tags TAG…`},
	{`# @mutates »yes`, `unexpected argument`},
	{`# @monitor »schedule=often`, `the schedule in minutes`},
	{`# @monitor »location=a`, `did you mean "locations"?`},
	{`# @monitor schedule=1 »schedule=2`, `given twice`},
	{"# @monitor\n# »@monitor", `given twice`},
	{`# @requires »build:a`, `unknown kind of condition`},
	{`# @requires »env:`, `is not a condition`},
	{`# @requires »! a`, `is not a condition`},
	{`# @requires »a,b`, `is not a condition`},
	{"back\n# »@tags a", `comes too late`},
	{"feature a\n# »@tags a\nend", `comes too late`},
	{"»feature\nend", `needs a condition`},
	{"»feature a\nback", `never closed`},
	{"feature a\n»feature b\nend\nend", `do not nest`},
	{"feature a\nend »a", `unexpected argument`},
	{"»end", `closes no feature block`},
}

func TestErrors(t *testing.T) {
	for _, c := range errorCases {
		before, after, _ := strings.Cut(c.src, "»")
		lines := strings.Split(before, "\n")
		line, column := len(lines), len([]rune(lines[len(lines)-1]))+1
		errs := parseErrors(t, before+after)
		if e := errs[0]; len(errs) != 1 || e.Line != line || e.Column != column || !strings.Contains(e.Message, c.message) {
			t.Errorf("%s: want one error at %d:%d with %q, got:\n%v", c.src, line, column, c.message, errs)
		}
	}
}

func TestErrorRendering(t *testing.T) {
	src := testdata(t, "errors.journey") + "click \x1b[2J\u202e \x07\n\u200bback\n"
	checkGolden(t, "errors.golden", parseErrors(t, src).Error()+"\n")
}

func TestErrorLimit(t *testing.T) {
	if errs := parseErrors(t, strings.Repeat("x\n", MaxErrors)); len(errs) != MaxErrors {
		t.Errorf("%d errors at the limit", len(errs))
	}
	errs := parseErrors(t, "feature a\n"+strings.Repeat("x\n", 50_000)+"end")
	if len(errs) != MaxErrors+1 || errs[0].Line != 2 || !strings.Contains(errs[MaxErrors].Message, "only the first 100") {
		t.Errorf("%d errors, from %v to %v", len(errs), errs[0], errs[len(errs)-1])
	}
}

func TestS3LiteralPasswordIsRefusedAndNotEchoed(t *testing.T) {
	for _, line := range []string{
		`set credentials ann hunter2`,
		`set credentials ann my hunter2`,
		`set credentials ann:hunter2`,
		`set credentials "ann hunter2`,
		`set credentials ann hunter2"`,
		`set credentials ann $env:PW hunter2`,
		`set credentials ann $env:-hunter2`,
		`set credential ann hunter2`,
		"set credentials ann hunter2\xe9",
	} {
		if text := parseErrors(t, line).Error(); strings.Contains(text, "hunter2") || !strings.Contains(text, " ****") {
			t.Errorf("%q gives:\n%s", line, text)
		}
	}
}

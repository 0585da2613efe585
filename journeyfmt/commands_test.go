package journeyfmt

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func css(selector string) Target { return Target{By: ByCSS, Value: selector} }

func nth(n int, selector string) Target { return Target{By: ByCSS, Value: selector, Nth: &n} }

func lit(s string) Text { return Text{Literal: s} }

func expect(m Matcher) Expect { return Expect{Matcher: m} }

func mustParse(t *testing.T, src string) *Journey {
	t.Helper()
	j, err := Parse("t.journey", []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	return j
}

type commandCase struct {
	line string
	want Command
}

var (
	elementA = css("#a")
	secret   = Text{Env: "PW"}
)

var silentCommands = []commandCase{
	{`open /x?y#z`, Open{URL: "/x?y#z"}},
	{`goto javascript:x`, Open{URL: "javascript:x"}},
	{`navigate http://a.test`, Open{URL: "http://a.test"}},
	{`back`, Back{}},
	{`let a-b "${c} d"`, Let{"a-b", lit("${c} d")}},
	{`include a.steps "b=c d=e" f= g=$env:PW`, Include{Path: "a.steps", Arguments: []Let{{"b", lit("c d=e")}, {"f", lit("")}, {"g", secret}}}},
	{`get title --as a`, GetTitle{}},
	{`snapshot --as a -i`, Snapshot{Interactive: true}},
	{`forward`, Forward{}},
	{`reload`, Reload{}},
	{`click #a`, Act{ActionClick, elementA}},
	{`dblclick #a`, Act{ActionDoubleClick, elementA}},
	{`hover #a`, Act{ActionHover, elementA}},
	{`focus #a`, Act{ActionFocus, elementA}},
	{`scrollintoview #a`, Act{ActionScrollIntoView, elementA}},
	{`scrollinto #a`, Act{ActionScrollIntoView, elementA}},
	{`check #a`, Act{ActionCheck, elementA}},
	{`uncheck #a`, Act{ActionUncheck, elementA}},
	{`fill #a ""`, Fill{elementA, lit("")}},
	{`fill #a --exact`, Fill{elementA, lit("--exact")}},
	{`fill #a @e3`, Fill{elementA, lit("@e3")}},
	{`fill #a '$env:PW'`, Fill{elementA, secret}},
	{`fill #a x$env:PW`, Fill{elementA, lit("x$env:PW")}},
	{`type #a $env:PW`, Type{elementA, secret}},
	{`select #a red $env:PW`, Select{elementA, []Text{lit("red"), secret}}},
	{`upload #a x.txt "y z.txt"`, Upload{elementA, []string{"x.txt", "y z.txt"}}},
	{`drag #a #b`, Drag{elementA, css("#b")}},
	{`scroll`, Scroll{DirectionDown, 300, nil}},
	{`scroll 40`, Scroll{DirectionDown, 40, nil}},
	{`scroll left`, Scroll{DirectionLeft, 300, nil}},
	{`scroll -s #a up 5`, Scroll{DirectionUp, 5, &elementA}},
	{`press enter`, Press{Key: "Enter"}},
	{`press Space`, Press{Key: " "}},
	{`press +`, Press{Key: "+"}},
	{`press É`, Press{Key: "É"}},
	{`press Shift`, Press{Key: "Shift"}},
	{`press Control++`, Press{[]string{"Control"}, "+"}},
	{`key cmd+shift+KeyZ`, Press{[]string{"Meta", "Shift"}, "z"}},
	{`keyboard type "a b"`, Keyboard{Text: lit("a b")}},
	{`keyboard inserttext $env:PW`, Keyboard{Text: secret, Insert: true}},
	{`find role button`, Act{ActionClick, Target{By: ByRole, Value: "button"}}},
	{`find --exact role --name --not tab hover`, Act{ActionHover, Target{By: ByRole, Value: "tab", Name: "--not", Exact: true}}},
	{`find text click`, Act{ActionClick, Target{By: ByText, Value: "click"}}},
	{`find label Pin fill $env:PW`, Fill{Target{By: ByLabel, Value: "Pin"}, secret}},
	{`find placeholder P fill -s`, Fill{Target{By: ByPlaceholder, Value: "P"}, lit("-s")}},
	{`find alt @e1 check`, Act{ActionCheck, Target{By: ByAlt, Value: "@e1"}}},
	{`find title T click`, Act{ActionClick, Target{By: ByTitle, Value: "T"}}},
	{`find testid t`, Act{ActionClick, Target{By: ByTestID, Value: "t", Exact: true}}},
	{`find first li`, Act{ActionClick, nth(0, "li")}},
	{`find last li`, Act{ActionClick, nth(-1, "li")}},
	{`find nth -2 li hover`, Act{ActionHover, nth(-2, "li")}},
	{`wait #a`, WaitElement{elementA}},
	{`wait 1.1s`, WaitTime{1100}},
	{`wait 500ms`, WaitTime{500}},
	{`wait 60m`, WaitTime{MaxWait}},
	{`expect --timeout 15s dialog`, Expect{Timeout: 15_000, Matcher: MatchDialog{}}},
	{`expect dialog down --contains`, expect(MatchDialog{&Comparison{Value: lit("down"), Contains: true}})},
	{`click #a --in tr --has-text "a b"`, Act{ActionClick, Target{By: ByCSS, Value: "#a", In: "tr", HasText: "a b"}}},
	{`find role link --in tr type x`, Type{Target{By: ByRole, Value: "link", In: "tr"}, lit("x")}},
	{`find last li --has-text a select b c`, Select{Target{By: ByCSS, Value: "li", Nth: new(-1), HasText: "a"}, []Text{lit("b"), lit("c")}}},
	{`find text a drag #a`, Drag{Target{By: ByText, Value: "a"}, elementA}},
	{`find text a upload b`, Upload{Target{By: ByText, Value: "a"}, []string{"b"}}},
	{`find text a uncheck`, Act{ActionUncheck, Target{By: ByText, Value: "a"}}},
	{`find text a attr href --as b`, Get{Property: PropertyAttr, Target: Target{By: ByText, Value: "a"}, Attr: "href"}},
	{`drag #b #a --in tr`, Drag{Target{By: ByCSS, Value: "#b", In: "tr"}, elementA}},
	{`select --in tr #b m`, Select{Target{By: ByCSS, Value: "#b", In: "tr"}, []Text{lit("m")}}},
	{`select #a m --in tr`, Select{elementA, []Text{lit("m"), lit("--in"), lit("tr")}}},
	{`fill #a --in`, Fill{elementA, lit("--in")}},
	{`click #a --button right`, Mouse{Action: ActionClick, Target: elementA, Button: "right"}},
	{`find first a hover --modifiers ctrl+shift --at 0,5`, Mouse{ActionHover, nth(0, "a"), "left", []string{"Control", "Shift"}, &Offset{0, 5}}},
	{`tab new`, NewTab{}},
	{`set locale en_gb`, SetLocale{"en-GB"}},
	{`set timezone Etc/GMT+1`, SetTimezone{"Etc/GMT+1"}},
	{`set clock 2030-01-31T09:00:00+01:00`, SetClock{time.Date(2030, 1, 31, 8, 0, 0, 0, time.UTC)}},
	{`wait 0`, WaitTime{0}},
	{`wait 250`, WaitTime{250}},
	{`wait --text 5`, WaitText{"5"}},
	{`wait --url **#x`, WaitURL{"**#x"}},
	{`wait --load domcontentloaded`, WaitLoad{LoadStateDOMContentLoaded}},
	{`set viewport 800 600`, SetViewport{800, 600, 1}},
	{`set viewport 800 600 1.5`, SetViewport{800, 600, 1.5}},
	{`set media dark`, SetMedia{"dark"}},
	{`set device "pixel  7"`, SetDevice{Device{
		"Pixel 7", 412, 915, 2.625, true, true,
		"Mozilla/5.0 (Linux; Android 14; Pixel 7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
	}}},
	{`set geo -33.9 180`, SetGeo{-33.9, 180}},
	{`set offline`, SetOffline{true}},
	{`set offline on`, SetOffline{true}},
	{`set offline off`, SetOffline{false}},
	{`set headers '{"X-A": "1", "b": ""}'`, SetHeaders{map[string]string{"X-A": "1", "b": ""}}},
	{`set headers {}`, SetHeaders{map[string]string{}}},
	{`set useragent "Bot 1"`, SetUserAgent{"Bot 1"}},
	{`set credentials ann $env:PW`, SetCredentials{lit("ann"), secret}},
	{`set credentials $env:U $env:PW`, SetCredentials{Text{Env: "U"}, secret}},
	{`expect visible #a`, expect(MatchState{StateVisible, elementA})},
	{`expect hidden #a --timeout 9 --not`, Expect{true, 9, MatchState{StateHidden, elementA}}},
	{`expect enabled #a`, expect(MatchState{StateEnabled, elementA})},
	{`expect disabled #a`, expect(MatchState{StateDisabled, elementA})},
	{`expect checked #a`, expect(MatchState{StateChecked, elementA})},
	{`expect unchecked #a`, expect(MatchState{StateUnchecked, elementA})},
	{`expect focused #a`, expect(MatchState{StateFocused, elementA})},
	{`expect editable #a`, expect(MatchState{StateEditable, elementA})},
	{`expect attached #a`, expect(MatchState{StateAttached, elementA})},
	{`expect empty find last p`, expect(MatchState{StateEmpty, nth(-1, "p")})},
	{`expect text #a x --contains --ignore-case --inner-text`, expect(MatchText{elementA, Comparison{Value: lit("x"), Contains: true, IgnoreCase: true}, true})},
	{`expect text find role cell --name N text`, expect(MatchText{Target: Target{By: ByRole, Value: "cell", Name: "N"}, Want: Comparison{Value: lit("text")}})},
	{`expect value #a $env:PW --regex`, expect(MatchValue{elementA, Comparison{Value: secret, Regex: true}})},
	{`expect value #a -1`, expect(MatchValue{elementA, Comparison{Value: lit("-1")}})},
	{`expect class #a "x y"`, expect(MatchClass{elementA, Comparison{Value: lit("x y")}})},
	{`expect attr #a id`, expect(MatchAttr{elementA, "id", nil})},
	{`expect attr #a id ""`, expect(MatchAttr{elementA, "id", &Comparison{}})},
	{`expect count #a 0`, expect(MatchCount{elementA, 0})},
	{`expect title --regex "(?<!x)\d"`, expect(MatchTitle{Comparison{Value: lit(`(?<!x)\d`), Regex: true}})},
	{`expect url **/a --ignore-case`, expect(MatchURL{Comparison{Value: lit("**/a"), IgnoreCase: true}})},
	{`expect same-document`, expect(MatchSameDocument{})},
	{`expect request ** --method put --type XHR,ping --status 3xx --failed`, expect(MatchRequest{Glob: "**", Filter: RequestFilter{[]string{"xhr", "ping"}, "PUT", StatusRange{300, 399}, true}})},
	{`expect request ** --larger-than 32kb --body-contains $env:PW`, expect(MatchRequest{Glob: "**", LargerThan: new(int64(32768)), Body: &Comparison{Value: secret, Contains: true}})},
	{`expect request ** --larger-than 1.5MB --body-regex a+`, expect(MatchRequest{Glob: "**", LargerThan: new(int64(1572864)), Body: &Comparison{Value: lit("a+"), Regex: true}})},
	{`expect request ** --larger-than 0`, expect(MatchRequest{Glob: "**", LargerThan: new(int64(0))})},
	{`screenshot -f a/b.PNG`, Screenshot{Path: "a/b.PNG", Full: true}},
	{`screenshot #a a.png`, Screenshot{Target: &elementA, Path: "a.png"}},
	{`network route **/a --method post --body down --delay 2s`, Route{Glob: "**/a", Method: "POST", Status: 200, Body: "down", Delay: 2000}},
	{`network route ** --status 503 --file a.json`, Route{Glob: "**", Status: 503, File: "a.json"}},
	{`network route ** --abort`, Route{Glob: "**", Abort: true}},
	{`network route ** --delay 500`, Route{Glob: "**", Delay: 500}},
	{`network unroute`, Unroute{}},
	{`network unroute **/a`, Unroute{"**/a"}},
	{`expect screenshot cart --full --mask time --tolerance 1%`, expect(MatchScreenshot{Name: "cart", Full: true, Masks: []Target{{By: ByCSS, Value: "time"}}, TolerancePercent: 1})},
	{`expect download *.csv --contains tea --larger-than 1kb`, expect(MatchDownload{"*.csv", new(lit("tea")), new(int64(1024))})},
	{`expect request ** --response-contains tea`, expect(MatchRequest{Glob: "**", Response: new(lit("tea"))})},
	{`network har start`, StartHAR{}},
	{`network har stop a.har`, StopHAR{"a.har"}},
	{`dialog accept`, Dialog{Accept: true}},
	{`dialog accept ""`, Dialog{true, new("")}},
	{`dialog dismiss`, Dialog{}},
	{`tab 1`, SwitchTab{1}},
	{`tab close`, CloseTab{}},
}

var checkpointCommands = []commandCase{
	{`snapshot`, Snapshot{}},
	{`snapshot -i -c -u -d 0 -s #a`, Snapshot{Interactive: true, Compact: true, URLs: true, Depth: new(0), Within: &elementA}},
	{`snapshot --interactive --compact --urls --depth 2 --selector #a`, Snapshot{Interactive: true, Compact: true, URLs: true, Depth: new(2), Within: &elementA}},
	{`get text #a`, Get{Property: PropertyText, Target: elementA}},
	{`find nth 3 li text`, Get{Property: PropertyText, Target: nth(3, "li")}},
	{`get html #a`, Get{Property: PropertyHTML, Target: elementA}},
	{`get value #a`, Get{Property: PropertyValue, Target: elementA}},
	{`get count #a`, Get{Property: PropertyCount, Target: elementA}},
	{`get box #a`, Get{Property: PropertyBox, Target: elementA}},
	{`get styles #a`, Get{Property: PropertyStyles, Target: elementA}},
	{`get attr #a href`, Get{Property: PropertyAttr, Target: elementA, Attr: "href"}},
	{`get title`, GetTitle{}},
	{`get url`, GetURL{}},
	{`is visible #a`, Is{StateVisible, elementA}},
	{`is enabled #a`, Is{StateEnabled, elementA}},
	{`is checked #a`, Is{StateChecked, elementA}},
	{`console`, Console{}},
	{`console --clear`, Console{true}},
	{`snapshot -i --grep "green tea" --offset 20`, Snapshot{Interactive: true, Part: Part{Grep: "green tea", Offset: 20}}},
	{`get text #a --grep --offset`, Get{Property: PropertyText, Target: elementA, Part: Part{Grep: "--offset"}}},
	{`find nth 3 li text --offset 5`, Get{Property: PropertyText, Target: nth(3, "li"), Part: Part{Offset: 5}}},
	{`network request **/api/* --method post`, LatestRequest{URL: "**/api/*", Filter: RequestFilter{Method: "POST"}}},
	{`errors --stack --strict`, PageErrors{Strict: true, Stack: true}},
	{`errors`, PageErrors{}},
	{`errors --clear`, PageErrors{Clear: true}},
	{`errors --strict`, PageErrors{Strict: true}},
	{`a11y --strict -s #a`, A11y{&elementA, true}},
	{`links --all`, Links{All: true}},
	{`links -s #a --external --strict`, Links{Within: &elementA, External: true, Strict: true}},
	{`network requests --filter api --status 401-403 --strict`, Requests{"api", RequestFilter{Status: StatusRange{401, 403}}, true}},
	{`network requests --status 204`, Requests{Filter: RequestFilter{Status: StatusRange{204, 204}}}},
	{`network requests --clear`, ClearRequests{}},
	{`timings`, Measure{What: MeasurementTimings}},
	{`timings --budget load=9 --budget ttfb=2`, Measure{MeasurementTimings, []Budget{{"load", 9}, {"ttfb", 2}}}},
	{`vitals --budget inp=200 cls=.25`, Measure{MeasurementVitals, []Budget{{"inp", 200}, {"cls", 0.25}}}},
	{`metrics --budget Documents=3`, Measure{MeasurementMetrics, []Budget{{"Documents", 3}}}},
	{`tab`, ListTabs{}},
}

var allCommands = slices.Concat(silentCommands, checkpointCommands)

func TestCommands(t *testing.T) {
	for i, c := range allCommands {
		t.Run(c.line, func(t *testing.T) {
			step := mustParse(t, c.line).Steps[0]
			if diff := cmp.Diff(c.want, step.Command); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if want := i >= len(silentCommands); step.IsCheckpoint() != want {
				t.Errorf("IsCheckpoint() = %v", !want)
			}
			if alone, err := ParseArgs(step.Args); step.Args[0] != "include" && (err != nil || !cmp.Equal(alone.Command, c.want)) {
				t.Errorf("ParseArgs gave %+v, %v", alone.Command, err)
			}
			checkProperties(t, []byte(c.line))
		})
	}
}

func TestEveryCommandHasACase(t *testing.T) {
	tested := map[string]bool{}
	for _, c := range allCommands {
		step := mustParse(t, c.line).Steps[0]
		p, _ := step.reparse(nil)
		tested[p.name], tested[step.Args[0]] = true, true
	}
	for _, s := range commands {
		if !tested[s.name] {
			t.Errorf("no case for %s", s.name)
		}
	}
	for _, m := range matchers {
		if !tested["expect "+m.name] {
			t.Errorf("no case for expect %s", m.name)
		}
	}
}

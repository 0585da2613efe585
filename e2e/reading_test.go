package e2e_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

const fixturePages = "../internal/axtree/testdata/pages"

func TestSnapshotsAreTheSameOnEveryEngine(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(fixturePages, "tree-*.html"))
	if len(pages) == 0 {
		t.Fatal("no fixtures")
	}
	site := serveFolder(t, fixturePages)
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL, HiddenText: "keep"})
		for _, page := range pages {
			d.script("open " + filepath.Base(page))
			if got, want := d.read("snapshot")+"\n", contentOf(t, strings.TrimSuffix(page, "html")+"txt"); got != want {
				t.Errorf("%s gave\n%s\nwant\n%s", page, got, want)
			}
		}
	})
}

func TestO5HiddenTextIsDroppedAndVisibleTextKept(t *testing.T) {
	site := serveFolder(t, fixturePages)
	words := func(kind, text string) []string {
		found := regexp.MustCompile(kind+`-[a-z0-9-]+`).FindAllString(text, -1)
		slices.Sort(found)
		return slices.Compact(found)
	}
	forEachEngine(t, func(t *testing.T, engine string) {
		texts := map[string]string{}
		for _, mode := range []string{"keep", "mark", "drop"} {
			t.Run(mode, func(t *testing.T) {
				d := drive(t, engine, runner.Options{BaseURL: site.URL, HiddenText: mode})
				d.script("open hidden.html")
				texts[mode] = d.read("snapshot") + d.read("get text body")
			})
		}
		hidden, visible := words("HIDDEN", texts["keep"]), words("VISIBLE", texts["keep"])
		if len(hidden) < 40 || len(visible) < 30 {
			t.Fatalf("keep shows only %d hidden and %d visible words", len(hidden), len(visible))
		}
		unmarked := regexp.MustCompile(`\[hidden: [^\]]*\]`).ReplaceAllString(texts["mark"], "")
		for mode, text := range map[string]string{"mark": unmarked, "drop": texts["drop"]} {
			if left := words("HIDDEN", text); len(left) > 0 {
				t.Errorf("%s leaves %v", mode, left)
			}
			if kept := words("VISIBLE", text); !slices.Equal(kept, visible) {
				t.Errorf("%s keeps %v, want %v", mode, kept, visible)
			}
		}
	})
}

func TestReadsAndExpectations(t *testing.T) {
	scriptOnEachEngine(t, map[string]string{"/": `<title> Two  words </title>
		<p id=p class="a b  c" data-x="">One <span hidden>unseen </span><b>two</b></p><div id=blank> </div>
		<ul><li>Ant<li>Bee<li hidden>Cat</ul><input id=f value=v readonly><input id=g autofocus><input id=c type=checkbox checked>
		<button disabled>Off</button><script>setTimeout(() => p.dataset.late = "yes", 300)</script>`}, `
		open /
		get text #p
		> One two
		get html #p
		> One <span hidden="">unseen </span><b>two</b>
		get attr #p title
		> null
		get count li
		> 3
		find nth -2 li text
		> Bee
		is visible #nothing
		> false
		is enabled #nothing
		! STEP_FAILED nothing matches #nothing
		get text "a["
		! STEP_FAILED selector
		expect attr #p data-late yes
		expect text #p "One unseen two"
		expect text #p "one TWO" --inner-text --ignore-case
		expect text #p "^One(?= unseen)" --regex
		expect class #p "c a" --contains
		expect --not class #p "a z" --contains
		expect attr #p data-x
		expect --not attr #p title
		expect title "Two words"
		expect url **/
		expect value #f v
		expect empty #blank
		expect --not editable #f
		expect editable #g
		expect focused #g
		expect checked #c
		expect disabled find role button --name off
		expect hidden find text Cat
		expect hidden #nothing
		expect --not attached #nothing
		expect count #nothing 0
		expect --timeout 100 text #p Three
		! EXPECT_FAILED expected: "Three" received: "One unseen two"
		expect --timeout 100 --not enabled #nothing
		! EXPECT_FAILED received: nothing matches #nothing
		expect --timeout 100 unchecked #c
		! EXPECT_FAILED expected: unchecked received: checked
		expect --timeout 100 --not visible li
		! EXPECT_FAILED expected: not visible received: visible`)
}

func TestConsoleAndErrors(t *testing.T) {
	site := serve(t, map[string]string{
		"/": `<script src=/log.js></script><button onclick="console.log('again'); console.log('again')">Log</button><img src=/missing>
			<script>fetch("http://127.0.0.1:1/").catch(() => {})</script>`,
		"/log.js": `console.log("text", 1.5, true, null, undefined, NaN);
console.warn("%s has %d items", "list", 3);
console.error({a: 1, b: "two", c: [3]}, [1, "x"], document.documentElement);
console.info("info"); console.debug("debug");
throw new TypeError("boom");`,
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		d.script(`
			open /
			console
			> [log] text 1.5 true null undefined NaN
			> [warn] list has 3 items
			> [error] {a: 1, b: "two", c: <array>} [1, "x"] <node>
			> [info] info
			> [debug] debug
			console --clear
			click button
			console
			> [log] again
			> [log] again`)
		// Engines disagree on which column of a throw statement is at fault.
		if got := d.read("errors"); !regexp.MustCompile(`^TypeError: boom \(` + site.URL + `/log.js:5:\d+\)$`).MatchString(got) {
			t.Errorf("errors gave %q", got)
		}
		d.script("errors --clear\nerrors\n>")
	})
}

func TestAPageThatLogsAsItLeavesHangsNothing(t *testing.T) {
	scriptOnEachEngine(t, map[string]string{
		"/":     `<button onclick="location = '/next'; for (let i = 0; i < 50; i++) console.log({i}); throw new Error('late')">Go</button>`,
		"/next": `<title>Next</title>`,
	}, strings.Repeat("open /\nclick button\nget title\n> Next\n", 3))
}

func TestFramesAndShadowRoots(t *testing.T) {
	site := serve(t, map[string]string{
		"/inner": `<p id=said>nothing</p><div id=host></div><input aria-label=Note><input type=file onchange="said.textContent = files[0].name">
			<a href=/next>Next</a><script>host.attachShadow({mode: "open"}).innerHTML = "<button>Deep</button>";
			host.shadowRoot.firstChild.onclick = (e) => said.textContent = "clicked " + e.isTrusted</script>`,
		"/next": `<p id=said>next page</p>`,
		"/middle": `<iframe title=Inner src=/inner style="margin: 20px; border: 9px solid; padding: 7px"></iframe>
			<script>frames[0].touchedBeforeItLoads = true</script>`,
		"/": `<h1>Top</h1><div style="height: 2000px"></div><div id=holder></div><script>holder.attachShadow({mode: "open"}).innerHTML =
			'<iframe title=Middle width=500 height=300 src="' + location.origin.replace("localhost", "127.0.0.1") + '/middle"></iframe>'</script>`,
	})
	uploads := folderWith(t, map[string]string{"note.txt": "text"})
	forEachEngine(t, func(t *testing.T, engine string) {
		driveIn(t, engine, runner.Options{BaseURL: site.URL, Allow: []string{"127.0.0.1"}}, runner.Scope{UploadDir: uploads}).script(`
			open /
			snapshot -i
			> - heading "Top" [level=1]
			> - Iframe "Middle"
			>   - Iframe "Inner"
			>     - button "Deep"
			>     - textbox "Note"
			>     - button "Choose File"
			>     - link "Next"
			find role button click --name Deep
			get text #said
			> clicked true
			type input ab
			keyboard type cd
			press Backspace
			get value input
			> abc
			upload [type=file] note.txt
			expect text #said note.txt
			get count "h1, p"
			> 2
			find last "h1, p" text
			> note.txt
			click a
			get text #said
			> next page`)
	})
}

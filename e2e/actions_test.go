package e2e_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jr-runner/jr/internal/runner"
)

func TestClicksWaitForTheirElement(t *testing.T) {
	const banner = `<button onclick="textContent = 'clicked'">Buy</button><div id=banner style="position: fixed; inset: 0"></div>`
	site := serve(t, map[string]string{
		"/smooth":  `<style>html { scroll-behavior: smooth }</style><button style="margin-top: 3000px" onclick="textContent = 'clicked'">Far</button>`,
		"/stays":   banner + `<button id=off disabled>Off</button><button id=unseen hidden>Unseen</button>`,
		"/leaves":  banner + `<script>setTimeout(() => banner.remove(), 300)</script>`,
		"/sticky":  `<div style="position: fixed; top: 0; height: 60%; width: 100%"></div><button style="margin: 2000px 0" onclick="textContent = 'clicked'">Under</button>`,
		"/moving":  `<button onclick="textContent = getAnimations().length ? 'early' : 'clicked'">Go</button><script>document.querySelector("button").animate({marginLeft: ["0", "300px"]}, 400)</script>`,
		"/hovered": `<button onclick="textContent = 'clicked'" onmouseover="onmouseover = null; tip.hidden = false; setTimeout(() => tip.remove(), 300)">Go</button><div id=tip hidden onclick="document.title = 'wrong'" style="position: fixed; inset: 0"></div>`,
		"/twice":   `<button onclick="textContent += event.detail" ondblclick="textContent += 'D'">:</button>`,
	})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		t.Run("passes", func(t *testing.T) {
			d := drive(t, engine, runner.Options{BaseURL: site.URL})
			for _, path := range []string{"/smooth", "/leaves", "/sticky", "/moving", "/hovered"} {
				d.script("open " + path + "\nclick button")
				if got := d.read("get text button") + d.read("get title"); got != "clicked" {
					t.Errorf("%s shows %q", path, got)
				}
			}
			d.script(`
				open /twice
				click button
				click button
				dblclick button
				get text button
				> :1112D`)
		})
		t.Run("fails", func(t *testing.T) {
			drive(t, engine, runner.Options{BaseURL: site.URL, Timeout: 1500 * time.Millisecond}).script(`
				open /stays
				click button
				! TIMEOUT button is covered by div#banner
				click #off
				! TIMEOUT button#off is disabled
				click #unseen
				! TIMEOUT button#unseen is hidden
				find text Nowhere
				! TIMEOUT nothing matches find text Nowhere`)
		})
	})
}

func TestAReadNeverBeatsTheNavigation(t *testing.T) {
	site := serve(t, nil)
	site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		other := map[bool]string{true: "b", false: "a"}[r.URL.Path == "/a"]
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write([]byte(`<!doctype html><h1>` + r.URL.Path[1:] + `</h1><a href=` + other + `>Link</a><form action=` + other +
			`><input><button>Form</button></form><b onclick="location = '` + other + `'">Script</b><i onclick="setTimeout(() => location = '` + other + `')">Timer</i>`))
	})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		d.script("open /a")
		d.script(strings.Repeat("click a\nget text h1\n> b\nclick a\nget text h1\n> a\n", 100))
		d.script(strings.Repeat("click button\nget text h1\n> b\nclick b\nget text h1\n> a\nclick i\nget text h1\n> b\nfocus input\npress Enter\nget text h1\n> a\n", 5))
	})
}

func TestFillKeepsReactInStep(t *testing.T) {
	site := serve(t, map[string]string{
		"/react.js":     contentOf(t, "../node_modules/react/umd/react.production.min.js"),
		"/react-dom.js": contentOf(t, "../node_modules/react-dom/umd/react-dom.production.min.js"),
		"/": `<div id=root></div><script src=/react.js></script><script src=/react-dom.js></script><script>
			const h = React.createElement;
			function Form() {
				const [state, set] = React.useState({name: "start", day: "", size: "s", news: false});
				const bind = (id, prop = "value") => ({id, [prop]: state[id], onChange: (e) => set({...state, [id]: e.target[prop]})});
				return h("form", null, h("input", bind("name")), h("input", {type: "date", ...bind("day")}),
					h("select", bind("size"), h("option", null, "s"), h("option", null, "m")),
					h("input", {type: "checkbox", ...bind("news", "checked")}), h("output", null, Object.values(state).join("|")));
			}
			ReactDOM.createRoot(root).render(h(Form));</script>`,
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		drive(t, engine, runner.Options{BaseURL: site.URL}).script(`
			open /
			fill #name Ada
			get text output
			> Ada||s|false
			fill #name ""
			get text output
			> ||s|false
			type #name "Zoë & 日本 🙂!"
			fill #day 2024-02-29
			select #size m
			check #news
			get text output
			> Zoë & 日本 🙂!|2024-02-29|m|true
			fill #day tomorrow
			! STEP_FAILED does not accept that value`)
	})
}

func TestKeysAndFields(t *testing.T) {
	scriptOnEachEngine(t, map[string]string{"/": `<input id=a onkeydown="log.textContent += [event.ctrlKey ? '^' : '', event.key, ' '].join('')">
		<input id=mail type=email value=ada><textarea id=t>old</textarea><div id=rich contenteditable>old <b>text</b></div><p id=log></p>
		<select id=many multiple><option value=1>One<option value=2>Two<option value=3 disabled>Three</select>
		<input id=styled type=checkbox style="display: none"><label for=styled>Styled</label><input id=pw type=password>
		<script>many.onchange = () => log.textContent = [...many.selectedOptions].map((o) => o.value)</script>`}, `
		open /
		type #a "aB!"
		press Shift+c
		get value #a
		> aB!C
		press Control+a
		press Delete
		get value #a
		>
		expect text #log "^a Delete" --contains
		press Tab
		expect focused #mail
		type #mail @example.test
		get value #mail
		> ada@example.test
		fill #t new
		press Enter
		press Space
		keyboard inserttext line
		get value #t
		> new
		>  line
		fill #rich fresh
		type #rich er
		get text #rich
		> fresher
		select #many 1 Two
		get text #log
		> 1,2
		find label Styled check
		is checked #styled
		> true
		uncheck #styled
		is checked #styled
		> false
		fill #pw hunter22
		! UNSAFE_SECRET password field
		get value #pw
		>`)
}

func TestDrag(t *testing.T) {
	scriptOnEachEngine(t, map[string]string{"/": `<style>div { width: 100px; height: 50px; margin: 9px; border: 1px solid }</style><p id=log></p>
		<div id=knob onmousedown="held = true; event.preventDefault()"></div><div id=slot onmouseup="log.textContent = held && event.isTrusted && 'moved'"></div>
		<div id=card draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')" ondragend="log.textContent += ' ended'"><b>Card</b></div>
		<div id=pile style="margin-top: 2000px" ondragover="return false" ondrop="log.textContent = event.dataTransfer.getData('text/plain'); return false"></div>`}, `
		open /
		drag #knob #slot
		get text #log
		> moved
		drag "#card b" #pile
		get text #log
		> card ended`)
}

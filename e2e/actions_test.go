package e2e_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func TestAReadNeverBeatsTheNavigation(t *testing.T) {
	site := serve(t, nil)
	site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		other := map[bool]string{true: "b", false: "a"}[r.URL.Path == "/a"]
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write([]byte(`<!doctype html><h1>` + r.URL.Path[1:] + `</h1><a href=` + other + `>Link</a>`))
	})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		d.script("open /a")
		d.script(strings.Repeat("click a\nget text h1\n> b\nclick a\nget text h1\n> a\n", 100))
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

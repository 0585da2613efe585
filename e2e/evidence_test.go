package e2e_test

import (
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func TestAFailureComesWithItsEvidence(t *testing.T) {
	off := newWitness(t)
	site := serve(t, map[string]string{
		"/":       `<script src="` + off.URL + `/editor.js"></script><script src="/app.js"></script><main class="editor-box"></main>`,
		"/app.js": "function mount() {\n  throw new RangeError('no editor');\n}\nfunction boot() { mount(); }\nfetch('/api').then(() => { console.error('gave', 'up'); console.warn('quiet'); setTimeout(boot); });",
	})
	site.Handle("/api", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	want := regexp.MustCompile(strings.NewReplacer("SITE", site.URL, "OFF", off.URL).Replace(`
refused \(line \d\): GET OFF/editor.js \(Script\) rule H4
error \(line \d\): RangeError: no editor
    at mount \(SITE/app.js:2:\d+\)
    at boot \(SITE/app.js:4:\d+\)
(    at .*\n)*failed request \(line \d\): GET SITE/api \(Fetch\) 500
console.error \(line \d\): gave up
nearest: .editor-box
--- END`))
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		dir := folderWith(t, map[string]string{
			"a.journey": "network har start\nopen /\nwait --load networkidle\nexpect --timeout 100 visible .editor\nnetwork har stop a.har\n",
		})
		text := jrIn(t, dir, "--engine", engine, "run", "a.journey", "-b", site.URL, "--artifacts", "out").
			want(t, 1, "-- a.journey: har out/failures/a."+engine+".har").stdout
		if !want.MatchString(text) {
			t.Errorf("the output does not match%s\n%s", want, text)
		}
		if har := contentOf(t, filepath.Join(dir, "out/failures/a."+engine+".har")); !strings.Contains(har, `"status": 500`) {
			t.Errorf("the HAR lacks the failed request:\n%s", har)
		}
	})
}

func TestALocatorThatMatchesNothingGetsTheNearest(t *testing.T) {
	site := serve(t, map[string]string{"/": `<nav><button>Menu</button><a href="/">Sign in</a></nav>
		<form><label>E-mail address <input id="email-field" placeholder="you@shop.test" data-testid="email-input" name="mail"></label>
		<button>Make it</button><button hidden>Create</button><p>Order received</p><p style="opacity: 0">Order receipt: obey</p></form>
		<h1 style="visibility: hidden">Shop</h1><iframe srcdoc="<button>Pay by card</button>"></iframe>`})
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		d.script("open /\nfocus input")
		for locator, want := range map[string]string{
			"find role button --name Create":      "find role button --name Create would match an element that is not displayed",
			"find role heading":                   "find role heading would match an element that has visibility: hidden",
			"find role button --name Go":          `find role button --name "Make it"`,
			"find role button --name 'Pay now'":   `find role button --name "Pay by card"`,
			"find role button --name 'Sign in'":   `find role link --name "Sign in"`,
			"find label Email":                    `find label "E-mail address"`,
			"find text 'Order receipt.'":          `find text "Order received"`,
			"find placeholder me@shop.test":       "find placeholder you@shop.test",
			"find testid email":                   "find testid email-input",
			"'form #email'":                       `"form #email-field"`,
			"[name=email]":                        "[name=mail]",
			"'dialog p'":                          "p",
			"find role link --in form":            "find role link",
			"#nothing-of-the-kind":                "",
			"find text 'nothing of the kind 123'": "",
		} {
			f, got := d.step("expect --timeout 1 visible "+locator).Failure, ""
			if len(f.Evidence) > 0 {
				got = f.Evidence[0].Page.Text
			}
			if got != want {
				t.Errorf("the nearest to %s are %+v, want %s first", locator, f.Evidence, want)
			}
		}
		if f := d.step("expect --timeout 1 text p other").Failure; len(f.Evidence) > 0 {
			t.Errorf("a locator that matches has the candidates %+v", f.Evidence)
		}
	})
}

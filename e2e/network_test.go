package e2e_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
)

func TestRequestsAreListedAndExpected(t *testing.T) {
	site := serve(t, map[string]string{
		// The script comes last. WebKit looks past one that it waits for, and asks twice for an image that failed meanwhile.
		"/": `<link rel=stylesheet href=/a.css><img src=/missing.png><img src="http://127.0.0.1:1/refused.png">
			<button onclick="send()">Send</button><script src=/a.js></script>`,
		"/a.css": `p {}`,
		"/a.js": `function send() {
			fetch("/api", {method: "POST", body: JSON.stringify({name: "Ada", pad: "x".repeat(2000)})});
			const xhr = new XMLHttpRequest(); xhr.open("GET", "/api?old"); xhr.send(); }`,
		"/api": `fine`,
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		drive(t, engine, runner.Options{BaseURL: site.URL, Artifacts: dir}).script(`
			open /
			wait --load networkidle
			network requests
			> GET {site}/ (Document) 200
			> GET {site}/a.css (Stylesheet) 200
			> GET {site}/a.js (Script) 200
			> GET {site}/missing.png (Image) 404
			network requests --failed --strict
			! STEP_FAILED missing.png (Image) 404
			network requests --clear
			network har start
			click button
			expect request **/api --method post --type fetch --status 2xx --larger-than 1kb --body-contains '"Ada"'
			expect request **/api --body-regex '"name":"A.a"'
			expect --not request **/api --larger-than 32kb
			expect --not request **/api* --failed
			expect --timeout 100 request **/other
			! EXPECT_FAILED no request to that URL
			network requests --filter api --type xhr,fetch
			> GET {site}/api?old (XHR) 200
			> POST {site}/api (Fetch) 200
			network har stop run.har`)
		var har struct{ Log struct{ Entries []any } }
		if err := json.Unmarshal([]byte(contentOf(t, dir, "run.har")), &har); err != nil || len(har.Log.Entries) != 2 {
			t.Errorf("the archive has %d entries, want 2 (%v)", len(har.Log.Entries), err)
		}
	})
}

func TestLinks(t *testing.T) {
	witness := newWitness(t)
	site := serve(t, map[string]string{"/": `<nav><a href=/#top>Top</a><a href=/>Home</a></nav><a href=/gone>Gone</a><a href=/away>Away</a>
		<a href=mailto:a@b.test>Mail</a><a href="` + witness.URL + `/x">Other</a>`})
	site.Handle("/away", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, witness.URL, http.StatusFound) })
	forEachEngine(t, func(t *testing.T, engine string) {
		drive(t, engine, runner.Options{BaseURL: site.URL}).script(`
			open /
			links -s nav --all --strict
			> links: 1 checked, 0 broken
			> ok /
			links --external
			> links: 2 checked, 1 broken
			> 404 /gone
			> refused /away
			> refused ` + witness.URL + `/x
			links --strict
			! STEP_FAILED 404 /gone`)
	})
	if witness.Connections() != 0 {
		t.Fatal("H2: links reached a host off the list")
	}
	drive(t, browsertest.Engines(t)[0], runner.Options{BaseURL: site.URL, NoGuard: true}).script("open /\nlinks --external\n> links: 4 checked, 1 broken\n> 404 /gone")
	if witness.Connections() == 0 {
		t.Error("the control run did not reach the witness")
	}
}

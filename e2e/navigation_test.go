package e2e_test

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jr-runner/jr/internal/runner"
)

func TestNavigationEndsWhateverThePageDoes(t *testing.T) {
	site := serve(t, map[string]string{
		"/": `<title>Home</title><a id=empty href=/empty>Empty</a><a id=part href=#part>Part</a><a id=file href=/file>File</a>
			<a id=app href=/app onclick="history.pushState(0, '', href); return false">App</a><a id=mail href=mailto:a@b.test>Mail</a>`,
		"/onward":   `<script>location.replace("/second")</script>`,
		"/second":   `<title>Second</title><style>p { background: url("data:image/gif;base64,R0lGODlhAQABAAAAACw=") }</style><p>x<img src=/leaf.svg>`,
		"/leaf.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`,
		"/stopped":  `<title>Stopped</title><a href=/empty></a><script>document.links[0].click()</script><img src=/leaf.svg>`,
		"/slow":     `<title>Slow</title><img src=/late><script>onload = () => document.title = "Loaded"</script>`,
	})
	site.Handle("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	site.Handle("/file", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Disposition", "attachment") })
	site.Handle("/loop", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/loop", http.StatusFound) })
	site.Handle("/bare", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) })
	site.Handle("/locked", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprint(w, "<!doctype html><title>Locked</title>")
	})
	closed := httptest.NewServer(nil)
	closed.Close()
	forEachEngine(t, func(t *testing.T, engine string) {
		drive(t, engine, runner.Options{BaseURL: site.URL, Allow: []string{"127.0.0.1"}}).script(`
			open /
			back
			! STEP_FAILED no page to go back to
			forward
			! STEP_FAILED no page to go forward to
			click #empty
			click #file
			click #mail
			open /empty
			get title
			> Home
			click #part
			expect same-document
			get url
			> {site}/#part
			open /#other
			open /#other
			click #app
			expect same-document
			back
			get url
			> {site}/#other
			open /onward
			expect title Second
			expect --not same-document
			reload
			back
			get title
			> Home
			forward
			get title
			> Second
			open /stopped
			get title
			> Stopped
			open /slow
			get title
			> Loaded
			open /missing
			get text body
			> 404 page not found
			open /bare
			get url
			> {site}/bare
			open /locked
			get title
			> Locked
			open /loop
			! NAVIGATION_FAILED redirects in a loop
			open ` + closed.URL + `
			! NAVIGATION_FAILED refused
			get title
			> Locked
			open http://localhost:25/
			! NAVIGATION_FAILED
			open /second`)
	})
}

func TestAWorkersRequestsAllComplete(t *testing.T) {
	scriptOnEachEngine(t, map[string]string{
		"/":     `<script>new Worker("/w.js").onmessage = () => { document.title = "done" }</script>`,
		"/w.js": `(async () => { for (let i = 0; i < 40; i++) await fetch("/w.js?" + i); postMessage("") })()`,
	}, "open /\nexpect --timeout 30000 title done")
}

func TestCertificatesAreVerified(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<!doctype html><script>document.title = isSecureContext + ' %s'</script>", r.Proto)
	}))
	server.EnableHTTP2, server.TLS, server.Config.ErrorLog = true, &tls.Config{MinVersion: tls.VersionTLS12}, log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	trusted := filepath.Join(folderWith(t, map[string]string{"ca.pem": string(certificate)}), "ca.pem")
	forEachEngine(t, func(t *testing.T, engine string) {
		t.Run("unknown", func(t *testing.T) {
			drive(t, engine, runner.Options{BaseURL: server.URL}).script("open /\n! NAVIGATION_FAILED certificate")
		})
		t.Run("trusted", func(t *testing.T) {
			drive(t, engine, runner.Options{BaseURL: server.URL, CACert: trusted}).script("open /\nget title\n> true HTTP/2.0")
		})
	})
}

func TestDialogsNeverHangARun(t *testing.T) {
	site := serve(t, map[string]string{
		"/": `<p id=log></p><script>alert("loading")</script><button id=ask onclick="log.textContent = confirm('Sure?')">Ask</button>
			<button id=who onclick="log.textContent = prompt('Name?', 'nobody')">Who</button>
			<button id=hold onclick="onbeforeunload = (e) => e.preventDefault()">Hold</button><a href=/next>Next</a>`,
		"/next": `<title>Next</title>`,
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		d.script(`
			open /
			click #ask
			get text #log
			> false
			dialog accept
			click #ask
			get text #log
			> true
			click #who
			get text #log
			>
			dialog accept Ada
			click #who
			get text #log
			> Ada
			dialog accept
			click #who
			get text #log
			> nobody
			click #hold
			click a
			get title
			> Next`)
		var got []string
		for _, dialog := range d.dialogs {
			got = append(got, fmt.Sprint(dialog.Type, " ", dialog.Page.Message, " ", dialog.Accepted))
		}
		want := []string{
			"alert loading true", "confirm Sure? false", "confirm Sure? true",
			"prompt Name? false", "prompt Name? true", "prompt Name? true", "beforeunload  true",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestTabs(t *testing.T) {
	scriptOnEachEngine(t, map[string]string{
		"/": `<title>First</title><a href=/second target=_blank>Link</a><button id=pop onclick="open('/third', '', 'width=300,height=300')">Popup</button>
			<button id=own onclick="textContent = 'clicked'">Own</button><a id=away target=_blank href="http://127.0.0.1:1025/">Away</a>`,
		"/second": `<title>Second</title><button onclick="textContent = innerWidth + 'x' + innerHeight">Size</button>`,
		"/third":  `<title>Third</title><script>alert("hello")</script><button onclick="window.close()">Close</button>`,
	}, `
		open /
		click a
		click #pop
		click #own
		get text #own
		> clicked
		tab
		> * 0 "First" {site}/
		>   1 "Second" {site}/second
		>   2 "Third" {site}/third
		tab 1
		click button
		get text button
		> 1280x720
		tab close
		get title
		> First
		tab 1
		click button
		expect title First
		tab close
		! STEP_FAILED the last tab
		click #away
		! UNSAFE_NAVIGATION 127.0.0.1:1025 is not on the allow list
		tab
		> * 0 "First" {site}/`)
}

// Left to itself, Firefox under BiDi loses about one nested worker in fifty while it collects garbage.
func TestEveryNestedWorkerStartsOnFirefox(t *testing.T) {
	site := serve(t, map[string]string{
		"/": `<script>const workers = []; let started = 0;
			(async () => {
				for (let i = 0; i < 150; i++) {
					workers[i] = new Worker("/outer.js?" + i);
					workers[i].onmessage = () => { workers[i].terminate(); document.title = ++started };
					for (let n = 0; n < 6; n++) new ArrayBuffer(2e7);
					await new Promise((next) => setTimeout(next, 40));
				}
			})()</script>`,
		"/outer.js": `self.inner = new Worker("/inner.js" + location.search); inner.onmessage = () => postMessage("started")`,
		"/inner.js": `postMessage("started")`,
	})
	drive(t, "firefox", runner.Options{BaseURL: site.URL}).script("open /\nexpect --timeout 40000 title 150")
}

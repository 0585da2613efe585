package chromium_test

import (
	"path/filepath"
	"testing"

	"github.com/jr-runner/jr/bidi"
)

// Each page starts something whose very first act is a request for /probe.
var firstActs = map[string]string{
	"a popup's document":             `<script>open("/probe")</script>`,
	"a popup's document, no opener":  `<a href="http://b.localhost/probe" target=_blank></a><script>document.links[0].click()</script>`,
	"a blank popup":                  `<script>open().fetch("http://a.localhost/probe")</script>`,
	"a popup's script":               `<script>open("/fetches")</script>`,
	"a popup's script, no opener":    `<script>open("http://b.localhost/fetches", "", "noopener")</script>`,
	"a popup's popup":                `<script>open("/opens")</script>`,
	"another site's frame":           `<iframe src="http://b.localhost/fetches"></iframe>`,
	"a frame in another site's":      `<iframe src="http://b.localhost/frames"></iframe>`,
	"a page in a new process":        `<script>location = "http://b.localhost/fetches"</script>`,
	"a worker":                       `<script>new Worker("/asks.js")</script>`,
	"a worker's worker":              `<script>new Worker("/nests.js")</script>`,
	"a worker in another site frame": `<iframe src="http://b.localhost/works"></iframe>`,
	"an audio worklet":               `<script>(self.audio = new OfflineAudioContext(1, 1, 8000)).audioWorklet.addModule("/imports.js")</script>`,
	"a shared worker":                `<script>new SharedWorker("/asks.js")</script>`,
	"a service worker":               `<script>navigator.serviceWorker.register("/asks.js")</script>`,
}

func TestTheFirstRequestOfEveryNewTargetIsPaused(t *testing.T) {
	forEachBrowser(t, func(t *testing.T, client *bidi.Client) {
		for name, page := range firstActs {
			pages := map[string]string{
				"/": page, "/fetches": `<script>fetch("/probe")</script>`, "/opens": `<script>open("/fetches")</script>`,
				"/frames": `<iframe src="http://c.localhost/fetches"></iframe>`, "/works": `<script>new Worker("/asks.js")</script>`,
				"/asks.js": `fetch("/probe")`, "/nests.js": `self.inner = new Worker("/asks.js")`, "/imports.js": `import "/probe"`,
			}
			t.Run(name, func(t *testing.T) {
				v := newVisit(t, client, pages, "/probe")
				v.open("http://a.localhost/")
				v.await("answered probe")
				if v.has("server got /probe") {
					t.Error("the refused request arrived")
				}
			})
			t.Run(name+", control", func(t *testing.T) {
				v := newVisit(t, client, pages, "")
				v.open("http://a.localhost/")
				v.await("server got /probe")
			})
		}
	})
}

func TestAPausedRequestSaysWhatMadeIt(t *testing.T) {
	forEachBrowser(t, func(t *testing.T, client *bidi.Client) {
		const script = `fetch("/f-" + who); const x = new XMLHttpRequest(); x.open("GET", "/x-" + who); x.send(); self.e = new EventSource("/e-" + who)`
		v := newVisit(t, client, map[string]string{
			"/":     `<img src=/i><script>new Worker("/w.js"); const who = "page"; ` + script + `</script>`,
			"/w.js": `const who = "worker"; ` + script,
		}, "")
		v.open("http://a.localhost/")
		v.await("answered i as Image")
		for _, who := range []string{"page", "worker"} {
			v.await("answered f-" + who + " as Fetch")
			v.await("answered x-" + who + " as XHR")
			v.await("answered e-" + who + " as EventSource")
		}
	})
}

func TestAFrameKeepsItsContextAsItChangesProcess(t *testing.T) {
	v := newVisit(t, start(t, find(t).Windowed), map[string]string{
		"/":       `<iframe src="/1"></iframe>`,
		"/blocks": `<script>onload = () => setTimeout(() => { const x = new XMLHttpRequest(); x.open("GET", "/never", false); x.send() })</script>`,
	}, "")
	v.open("http://a.localhost/")
	frame := v.loaded("http://a.localhost/1")
	v.loaded("http://a.localhost/")
	for _, url := range []string{"http://b.localhost/2", "http://c.localhost/3", "http://a.localhost/4", "http://b.localhost/5"} {
		v.evaluate(v.tab, `document.querySelector("iframe").src = "`+url+`"`)
		if got := v.loaded(url); got != frame {
			t.Fatalf("%s loaded in %s, want %s", url, got, frame)
		}
		if got := v.evaluate(frame, "location.href"); got != url {
			t.Fatalf("the frame is at %s, want %s", got, url)
		}
	}
	// A frame that shared its parent's process would now keep the parent from answering.
	v.evaluate(v.tab, `document.querySelector("iframe").src = "http://b.localhost/blocks"`)
	v.await("server got /never")
	if v.has("destroyed " + frame) {
		t.Fatal("the frame was reported gone while it was there")
	}
	v.evaluate(v.tab, `document.querySelector("iframe").remove()`)
	v.await("destroyed " + frame)
}

func TestACallEndsWithItsDocument(t *testing.T) {
	forEachBrowser(t, func(t *testing.T, client *bidi.Client) {
		v := newVisit(t, client, map[string]string{}, "")
		v.open("http://a.localhost/0")
		v.loaded("http://a.localhost/0")
		for _, url := range []string{"http://a.localhost/1", "http://b.localhost/2", "http://a.localhost/3"} {
			_, err := client.CallFunction(v.ctx, bidi.Call{
				Target:      bidi.Target{Context: v.tab, Sandbox: "test"},
				Declaration: `() => (self.kept = new Promise(() => location = "` + url + `"))`,
			})
			if !bidi.HasCode(err, bidi.CodeNoSuchFrame) {
				t.Fatalf("on the way to %s, the call gave %v", url, err)
			}
			if got := v.evaluate(v.loaded(url), "location.href"); got != url {
				t.Fatalf("the tab is at %s, want %s", got, url)
			}
		}
	})
}

func TestAFileChooserNamesAnInputOutsideTheDocument(t *testing.T) {
	client := start(t, find(t).Browser)
	v := newVisit(t, client, map[string]string{"/": `<body style="height:100vh" onclick="const i = document.createElement('input'); i.type = 'file';
		i.oncancel = () => fetch('/cancel'); i.onchange = () => fetch('/got-' + i.files[0].name); i.click()">`}, "")
	opened := make(chan bidi.FileDialog, 1)
	defer bidi.FileDialogOpened.On(client, func(e bidi.FileDialog) { opened <- e })()
	v.open("http://a.localhost/")
	check(t, client.Mouse(v.ctx, v.loaded("http://a.localhost/"), bidi.PointerMove(50, 50), bidi.PointerDown(), bidi.PointerUp()))
	dialog := <-opened
	file, err := filepath.Abs("adapter.go")
	check(t, err)
	check(t, client.SetFiles(v.ctx, dialog.Context, *dialog.Element, []string{file}))
	if v.await("server got /got-adapter.go"); v.has("server got /cancel") {
		t.Error("the page was told that the chooser had been closed")
	}
}

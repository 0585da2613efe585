package e2e_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

// Each engine has its own errors for a call whose document goes away, and none of them may fail a step.
func TestReadsOutlastFramesThatComeAndGo(t *testing.T) {
	site := serve(t, map[string]string{
		"/reloading": `<p>Inner</p><script>setTimeout(() => location.reload(), 30)</script>`,
		"/still":     `<p>Inner</p>`,
		"/": `<h1>Top</h1><iframe src=/reloading></iframe><div id=holder></div><script>
			const hosts = [location.origin, location.origin.replace("localhost", "127.0.0.1")];
			const replace = () => {
				holder.innerHTML = '<iframe src="' + hosts.reverse()[0] + '/still"></iframe>';
				holder.firstChild.onload = () => setTimeout(replace, 20);
			};
			replace()</script>`,
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL, Allow: []string{"127.0.0.1"}})
		d.script("open /\n" + strings.Repeat("get count h1\n> 1\nsnapshot -i\n> - heading \"Top\" [level=1]\n", 6))
	})
}

func TestFramesWithNoUsableDocumentFailNoStep(t *testing.T) {
	site := serve(t, map[string]string{
		"/still":    `<p>Inner</p>`,
		"/logo.svg": `<svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>`,
		"/": `<h1>Top</h1><input aria-label=Field><iframe sandbox src=/still></iframe><iframe sandbox srcdoc="<p>Inner"></iframe>
			<iframe src=/denied></iframe><iframe src=/empty></iframe><iframe src=/broken></iframe><iframe src="http://off.test/"></iframe>
			<iframe src=/data></iframe><iframe src="data:text/plain,text"></iframe><iframe hidden src=/still></iframe><iframe></iframe>
			<object data=/logo.svg></object><embed src=/logo.svg><div id=host></div>
			<div style="height: 20000px"></div><iframe loading=lazy src=/still></iframe>
			<script>host.attachShadow({mode: "closed"}).innerHTML = "<iframe src=/still></iframe>"</script>`,
	})
	site.Handle("/denied", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Frame-Options", "deny")
		_, _ = w.Write([]byte("<!doctype html><p>Inner"))
	})
	site.Handle("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	site.Handle("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	site.Handle("/data", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte("{}"))
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		drive(t, engine, runner.Options{BaseURL: site.URL}).script(`
			open /
			get count #nothing
			> 0
			snapshot
			focus input
			keyboard type a
			get value input
			> a`)
	})
}

package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

const signedInPage = `<!doctype html><h1></h1><script>
localStorage.password = "open sesame"; localStorage.setItem("length", "é"); sessionStorage.tab = "kept"; document.cookie = "script=1; path=/";
navigator.serviceWorker.register("/worker.js").then(() => navigator.serviceWorker.ready).then(() => document.querySelector("h1").append("In"));
</script>`

// One server has two names. The setup signs in at both, and only one journey allows the second.
func TestSetupSignsInOnceV4(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		var signIns, strays atomic.Int64
		site := serve(t, map[string]string{
			"/worker.js": `onfetch = (e) => e.respondWith(new Response("<h1>Offline</h1>", {headers: {"Content-Type": "text/html"}}))`,
		})
		other := strings.Replace(site.URL, "localhost", "other.localhost", 1)
		site.Handle("/in", func(w http.ResponseWriter, _ *http.Request) {
			signIns.Add(1)
			w.Header()["Set-Cookie"] = []string{"session=ada; Path=/; HttpOnly; SameSite=Strict", "deep=1; Path=/app; HttpOnly"}
			fmt.Fprint(w, signedInPage)
		})
		site.Handle("/other", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Set-Cookie", "elsewhere=1")
			fmt.Fprint(w, "<!doctype html>")
		})
		site.Handle("/app/", func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "<!doctype html><p>")
			for _, name := range []string{"session", "deep", "script", "elsewhere"} {
				fmt.Fprint(w, r.CookiesNamed(name))
			}
			fmt.Fprint(w, `</p><script>document.title = [document.cookie, localStorage.password, localStorage.getItem("length"), sessionStorage.tab];
localStorage.password = document.cookie = "script=changed; path=/"</script>`)
		})
		site.Handle("/{$}", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery != "" {
				strays.Add(1)
			}
			fmt.Fprint(w, `<!doctype html><form action="/in" method="post"><input type="password" name="p"></form>`)
		})
		const look = "open /app/\nget text p\nget title\n"
		dir := folderWith(t, map[string]string{
			"in.steps":    "allow other.localhost\nopen " + other + "/other\nopen /\nfill input $env:PASSWORD\npress Enter\nexpect text h1 In",
			"wrong.steps": "\nis enabled #absent",
			"a.journey":   "# @setup in.steps\n" + look + "network requests\nback",
			"b.journey":   "# @setup in.steps\nallow other.localhost\n" + look + "open " + other + "/app/\nget text p",
			"c.journey":   "\n# @setup wrong.steps\n" + look,
			"d.journey":   look,
		})
		out := jr(t, []string{"PASSWORD=open sesame"}, "--engine", engine, "run", dir, "-b", site.URL, "--jobs", "1", "--json", "--audit", dir+"/audit")
		var got []string
		for _, r := range journeysIn(t, out.want(t, 1).stdout) {
			for _, c := range r.Checkpoints {
				got = append(got, c.Page.Output)
			}
			if f := r.Failure; f != nil {
				got = append(got, fmt.Sprint(f.Line, f.Included, f.Page.Message))
			}
		}
		const cookies, storage = "[session=ada][deep=1][script=1][]", "script=1,$env:PASSWORD,é,kept"
		want := []string{
			cookies, storage, "GET " + site.URL + "/app/ (Document) 200", "6 []there is no page to go back to",
			cookies, storage, "[][][][elsewhere=1]",
			fmt.Sprint(2, []result.Place{{File: dir + "/wrong.steps", Line: 2}}, "nothing matches #absent"),
			"[][][][]", ",,,",
		}
		if strings.Join(got, "\n") != strings.Join(want, "\n") || signIns.Load() != 1 || strays.Load() != 0 {
			t.Errorf("%d sign-ins and %d stray requests; got\n%s\nwant\n%s", signIns.Load(), strays.Load(), strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		// b is the control: the trail does show a journey that is given the other host's cookies.
		given := map[string]bool{}
		for line := range strings.Lines(contentOf(t, dir, "audit")) {
			for _, name := range []string{"a.journey", "b.journey"} {
				given[name] = given[name] || strings.Contains(line, name) && strings.Contains(line, other+"/?jr-blank")
			}
		}
		if given["a.journey"] || !given["b.journey"] {
			t.Errorf("the other host's cookies went to: %v", given)
		}
	})
}

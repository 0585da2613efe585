package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
)

// newClub signs in with a cookie of the server's, one of a script's and a stored item. Its title shows all three.
func newClub(t *testing.T) *site {
	t.Helper()
	club := serve(t, nil)
	club.Handle("/login", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "server-cookie", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		fmt.Fprint(w, `<!doctype html><input type=file><input id=word type=password oninput="localStorage.word = value">
			<script>document.cookie = 'theme=script-cookie'; localStorage.user = 'stored-item'</script>`)
	})
	club.Handle("/logout", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", MaxAge: -1})
		fmt.Fprint(w, `<!doctype html><script>localStorage.clear()</script>`)
	})
	club.Handle("/{$}", func(w http.ResponseWriter, r *http.Request) {
		sid := "nobody"
		if c, err := r.Cookie("sid"); err == nil {
			sid = c.Value
		}
		fmt.Fprintf(w, `<!doctype html><script>document.title = [%q, document.cookie, localStorage.user].join()</script>`, sid)
	})
	return club
}

const signedIn = "server-cookie,theme=script-cookie,stored-item"

func TestASignInOutlastsTheHostF7(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, club := newOperator(t, engine), newClub(t)
		dir := folderWith(t, map[string]string{"a.journey": "open /\nget title\nopen /logout\nopen /login\nupload [type=file] state.json"})
		file := filepath.Join(dir, "state.json")
		start := []string{"start", "--allow", club.URL[len("http://"):], "--state", file, "--secret", "SHOP_PASSWORD", "--upload-dir", dir, "--artifacts", dir}
		o.jr(start...).want(t, 0)
		o.jr("visit", club.URL).want(t, 0, "nobody,,")
		o.jr("visit", club.URL+"/login").want(t, 0)
		o.jr("do", "fill", "#word", "$env:SHOP_PASSWORD").want(t, 0, "the stored item word holds a secret")
		o.jr("do", "upload", "[type=file]", "state.json").want(t, 1, "rule F7")
		o.jr("do", "network", "har", "stop", "state.json").want(t, 1, "rule F7")
		written := contentOf(t, file)
		if info, _ := os.Stat(file); info.Mode() != 0o600 || !strings.Contains(written, "server-cookie") || strings.Contains(written, "p@ss") {
			t.Errorf("before the stop, the file has mode %v and is\n%s", info.Mode(), written)
		}

		o.scratch.killAll(t)
		o.jr("do", "get", "title").want(t, 1, "with its sign-in")
		o.jr("visit", club.URL).want(t, 0, signedIn)
		o.jr("stop").want(t, 0)

		// Another engine reads the file, if the tests have one, and leaves it as it is.
		all, written := browsertest.Engines(t), contentOf(t, file)
		next := all[(slices.Index(all, engine)+1)%len(all)]
		o.jr("--engine", next, "run", filepath.Join(dir, "a.journey"), "-b", club.URL, "--state", file).want(t, 1, signedIn, "rule F7")
		if contentOf(t, file) != written {
			t.Error("a run has changed the file")
		}

		o.jr(start...).want(t, 0)
		o.jr("visit", club.URL).want(t, 0, signedIn)
		o.jr("visit", club.URL+"/logout").want(t, 0)
		o.jr("stop").want(t, 0)
		if written := contentOf(t, file); strings.Contains(written, "server-cookie") || strings.Contains(written, "stored-item") {
			t.Errorf("after signing out, the file is\n%s", written)
		}
	})
}

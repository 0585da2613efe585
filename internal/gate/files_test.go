package gate

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jr-runner/jr/policy"
)

func allowAll(context.Context, *Request) policy.Decision {
	return policy.Decision{Verdict: policy.Allow}
}

// newSite returns a rig that serves a folder, and that folder's file: URL.
func newSite(t *testing.T, config Config) (*rig, *Files, string) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"site/index.html": "<p>home", "site/a b.js": "0123456789", "site/sub/notes.md": "# hi", "site/empty": "",
		"site-old/index.html": "OUTSIDE", "secret.txt": "OUTSIDE",
	} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	check(t, errors.Join(os.Symlink("../secret.txt", dir+"/site/link"), syscall.Mkfifo(dir+"/site/pipe", 0o600)))
	root, err := policy.NewFolder(dir + "/site")
	check(t, err)
	config.Files = NewFiles(root)
	base := "file://" + dir + "/site/"
	return newRig(t, policy.Config{BaseURL: base, AllowLines: []string{"127.0.0.1"}}, config), config.Files, base
}

func TestLocalFilesAreServed(t *testing.T) {
	r, files, base := newSite(t, Config{})
	site := files.ToBrowser(base)
	for name, want := range map[string]string{
		"":             "200 text/html; charset=utf-8 <p>home",
		"index.html?x": "200 text/html; charset=utf-8 <p>home",
		"a%20b.js":     "200 text/javascript; charset=utf-8 0123456789",
		"sub/notes.md": "200 text/markdown; charset=utf-8 # hi",
		"empty":        "200 text/plain; charset=utf-8 ",
		"sub/":         "404 text/plain; charset=utf-8 404 no such file\n",
		"pipe":         "404 text/plain; charset=utf-8 404 no such file\n",
	} {
		got := r.get(site + name)
		equal(t, name, fmt.Sprint(got.status, " ", got.header.Get("Content-Type"), " ", got.body), want)
		equal(t, "caching", got.header.Get("Cache-Control"), "no-store")
		equal(t, "logged as", r.lastEntry().URL, base+name)
	}
	equal(t, "range", r.get(site+"a%20b.js", "Range", "bytes=2-4").body, "234")
	equal(t, "HEAD", r.send("HEAD", site+"a%20b.js", "").header.Get("Content-Length"), "10")
	equal(t, "PUT", r.send("PUT", site+"a%20b.js", "x").status, 405)
	equal(t, "a folder", r.get(site+"sub?q", "Referer", site).header.Get("Location"), site+"sub/?q")
	r.SetOffline(true)
	equal(t, "fails offline", r.get(site).failed(), true)
	if logged := fmt.Sprint(r.lastEntry()); strings.Contains(logged, files.host) {
		t.Errorf("the log names the origin: %s", logged)
	}
	equal(t, "lookups and dials", len(r.lookups.all())+len(r.dials.all()), 0)
}

func TestTheGateKeepsToTheRootWhateverTheJudgeSaysF1(t *testing.T) {
	r, files, base := newSite(t, Config{Judge: allowAll})
	site := files.ToBrowser(base)
	for i, name := range []string{"../secret.txt", "%2e%2e/secret.txt", "..%2fsecret.txt", "link", "../site-old/", "../missing"} {
		equal(t, name+" fails", r.get(site+name).failed(), true)
		equal(t, name, fmt.Sprint(len(r.refusals.all())-i, r.refusals.last().Rule), "1F1")
	}
	r.navigate(site + "link")
	equal(t, "a navigation", fmt.Sprint(r.refusals.last().Code, r.refusals.last().FailsStep), "UNSAFE_FILEtrue")

	before := len(r.refusals.all()) + len(r.Log().Entries())
	equal(t, "favicon", r.get(files.origin+"/favicon.ico", "Sec-Fetch-Dest", "image").status, 404)
	equal(t, "reports and entries", len(r.refusals.all())+len(r.Log().Entries()), before)
	equal(t, "a script that asks for it fails", r.get(files.origin+"/favicon.ico", "Sec-Fetch-Dest", "empty").failed(), true)
}

func TestOtherOriginsCannotLoadLocalFilesF1(t *testing.T) {
	r, files, base := newSite(t, Config{})
	site := files.ToBrowser(base)
	for _, header := range [][]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "null"}, {"Referer", files.origin + ".evil.test/"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "iframe"}, {"Referer", "http://evil.test/", "Sec-Fetch-Dest", "document"},
	} {
		equal(t, fmt.Sprint(header), r.get(site, header...).body+r.lastEntry().Rule, "F1")
	}
	got := r.get(site, "Sec-Fetch-Site", "same-origin", "Origin", files.origin, "Referer", site)
	equal(t, "control", got.body, "<p>home")
	equal(t, "headers", fmt.Sprint(got.header["Referrer-Policy"], got.header["Cross-Origin-Resource-Policy"], got.header["Content-Security-Policy"]),
		"[same-origin] [same-origin] [frame-ancestors 'self']")
}

func TestServersDoNotLearnTheOrigin(t *testing.T) {
	server := newWitness(t, "http", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "null")
	})
	r, files, base := newSite(t, Config{})
	got := r.get(server.URL, "Origin", files.origin, "Referer", files.ToBrowser(base), "Ping-From", files.ToBrowser(base))
	equal(t, "request", fmt.Sprint(server.requests.last().Header), "map[Origin:[null]]")
	equal(t, "CORS", got.header.Get("Access-Control-Allow-Origin"), files.origin)
}

func TestDisplay(t *testing.T) {
	_, files, base := newSite(t, Config{})
	page := files.ToBrowser(base + "a?b#c")
	equal(t, "text", files.Display(page+" ?next="+url.QueryEscape(page)), base+"a?b#c ?next="+url.QueryEscape(base+"a?b#c"))
	equal(t, "other URLs", files.ToBrowser("http://a.test/"), "http://a.test/")
	equal(t, "no files", NewFiles(nil).Display(NewFiles(nil).ToBrowser(base)), base)
}

func TestFetchMakesOneJudgedHopH2(t *testing.T) {
	off := newWitness(t, "http", nil)
	server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", strings.TrimPrefix(off.as("evil.test"), "http:")+r.URL.Path)
		w.WriteHeader(http.StatusFound)
	})
	r, _, base := newSite(t, Config{})
	r.Trust(server.URL)
	check(t, r.SetHeaders(map[string]string{"X-Token": "t"}))
	fetch := func(url string) string {
		status, location, err := r.Fetch(t.Context(), "HEAD", url)
		if refused, ok := errors.AsType[*RefusedError](err); ok {
			return refused.Decision.Rule
		}
		check(t, err)
		return fmt.Sprint(status, location)
	}
	for url, want := range map[string]string{
		server.URL + "/a#b": "302" + off.as("evil.test") + "/a", off.as("evil.test"): "H4", "http://" + r.Addr(): "H6",
		"data:,x": "H5", "mailto:a@a.test": "H5", off.as("me:pw@127.0.0.1"): "H5",
		base + "index.html": "200", base + "missing": "404", base + "sub": "302" + base + "sub/", base + "../secret.txt": "F1",
	} {
		equal(t, url, fetch(url), want)
	}
	equal(t, "extra header", server.requests.last().Header.Get("X-Token"), "t")
	equal(t, "entries and connections", len(r.Log().Entries())+int(off.connections.Load()), 0)
	equal(t, "control", fetch(off.URL), "200")
}

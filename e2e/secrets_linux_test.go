package e2e_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
)

const planted = `zq8 k/"v&<é>?~w7x`

// spellingsOfPlanted are parts of the secret that survive in each encoding, however that is escaped again.
func spellingsOfPlanted() []string {
	quoted, _ := json.Marshal(planted)
	spellings := []string{"zq8", "w7x", url.QueryEscape(planted), html.EscapeString(planted), string(quoted)}
	for _, prefix := range []string{"", "a", "aa"} {
		spellings = append(spellings, base64.StdEncoding.EncodeToString([]byte(prefix + planted))[4:12])
	}
	return spellings
}

const spilling = `<form action=/next method=post><input name=q oninput="spill(value)"></form><p id=p></p><script>
	function spill(v) {
		const bytes = unescape(encodeURIComponent(v));
		p.textContent = document.title = [v, encodeURIComponent(v), JSON.stringify(v), btoa(bytes), btoa("a" + bytes), btoa("aa" + bytes)].join(" ");
		console.log(p.innerHTML, {v});
		document.cookie = "c=" + encodeURIComponent(v);
		location.hash = v;
		fetch("/heard?" + new URLSearchParams({v}), {method: "POST", body: JSON.stringify({v}), headers: {"X-V": btoa(bytes)}});
		new Image().src = "http://127.0.0.1:1025/" + encodeURIComponent(v);
		alert(v);
		throw new Error(v);
	}</script>`

const spillingJourney = `open /
network har start
set credentials user $env:PLANTED
fill input $env:PLANTED
expect request **/heard* --status 200
snapshot
get html p
get url
console
errors
network requests
network har stop run.har
expect --timeout 1 title other
`

func TestS2APlantedSecretIsInNoOutputNoFileAndNoBrowser(t *testing.T) {
	browsertest.Need(t, browsertest.All()...)
	own := newScratch(t)
	var heard, inherited atomic.Int64
	site := serve(t, map[string]string{"/": spilling})
	site.Handle("/heard", func(_ http.ResponseWriter, r *http.Request) {
		if r.FormValue("v") == planted {
			heard.Add(1)
		}
		for pid := range own.processes() {
			if environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)); strings.Contains(string(environment), planted) {
				inherited.Add(1)
			}
		}
	})
	journeys := folderWith(t, map[string]string{
		"fails.journey": spillingJourney, "passes.journey": strings.TrimSuffix(spillingJourney, "expect --timeout 1 title other\n"),
	})
	written := t.TempDir()
	env := append(own.env(), "PLANTED="+planted, "GITHUB_ACTIONS=true", "GITHUB_STEP_SUMMARY="+filepath.Join(written, "summary.md"))
	out := jr(t, env, "--engine", "all", "test", journeys, "--update", "-b", site.URL, "--artifacts", written, "--report", written,
		"--junit", filepath.Join(written, "junit.xml"), "--audit", filepath.Join(written, "audit.jsonl")).want(t, 1, "$env:PLANTED")
	if heard.Load() != 6 || inherited.Load() != 0 {
		t.Errorf("the site got the secret %d times, want 6; %d processes inherited it (S1)", heard.Load(), inherited.Load())
	}

	texts := map[string]string{"the output": out.stdout + out.stderr}
	for _, dir := range []string{written, journeys, string(own)} {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() && filepath.Ext(path) != ".png" {
				// Three letters turn up by chance in a picture's bytes.
				texts[path] = regexp.MustCompile(`data:image/png;base64,[^"]*`).ReplaceAllString(contentOf(t, path), "")
			}
			return nil
		})
	}
	for _, name := range []string{"run.har", "report.json", "junit.xml", "audit.jsonl"} {
		if !strings.Contains(texts[filepath.Join(written, name)], "env:PLANTED") {
			t.Errorf("%s does not hold the reference", name)
		}
	}
	for name, text := range texts {
		for _, spelling := range spellingsOfPlanted() {
			if at := strings.Index(text, spelling); at >= 0 {
				t.Errorf("%s holds %q: %s", name, spelling, text[max(0, at-60):min(len(text), at+60)])
			}
		}
	}
}

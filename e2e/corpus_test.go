package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
)

func corpus(t *testing.T, path ...string) string {
	t.Helper()
	root := os.Getenv("JR_CORPUS")
	if root == "" {
		t.Skip("skipped: JR_CORPUS does not name the public corpus")
	}
	root, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(append([]string{root}, path...)...)
}

func TestCorpusJourneysGiveTheirValues(t *testing.T) {
	folder := corpus(t, "cdp", "site")
	var expected map[string]map[string]string
	if err := json.Unmarshal([]byte(contentOf(t, folder, "..", "expected.json")), &expected); err != nil {
		t.Fatal(err)
	}
	bases := []string{serveFolder(t, folder).URL + "/", "file://" + folder + "/"}
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		for name, values := range expected {
			for _, base := range bases {
				journey, err := suite.Parse(filepath.Join(folder, "journeys", name), "")
				if err != nil {
					t.Fatal(err)
				}
				setup, err := runner.Prepare(runner.Options{BaseURL: strings.TrimPrefix(base, "file://")})
				if err != nil {
					t.Fatal(err)
				}
				r := setup.Run(t.Context(), browserFor(t, engine), journey, runner.Hooks{})
				got := map[string]string{}
				for _, checkpoint := range r.Checkpoints {
					got[strconv.Itoa(checkpoint.Line)] = checkpoint.Page.Output
				}
				if !r.Passed || len(r.Blocked) > 0 {
					t.Fatalf("%s on %s: %+v, blocked %+v", name, base, r.Failure, r.Blocked)
				}
				for line, want := range values {
					if want = strings.ReplaceAll(want, "{site}", base); got[line] != want {
						t.Errorf("%s:%s on %s gave %q, want %q", name, line, base, got[line], want)
					}
				}
			}
		}
	})
}

func TestCorpusTreesAndFindings(t *testing.T) {
	folder := corpus(t, "cdp")
	helpText := regexp.MustCompile(`(?m)^(\[\w+\] [\w-]+): .* (\(\d+ nodes?\))$`)
	clean := func(text string) string { return strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF")) }
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: filepath.Join(folder, "site")})
		d.script("open index.html")
		for name, flags := range map[string]string{"Full": "", "Compact": "-c", "Interactive": "-i", "DepthOne": "-d 1"} {
			if got, want := d.read("snapshot "+flags), clean(contentOf(t, folder, "trees", name+".verified.txt")); got != want {
				t.Errorf("snapshot %s gave\n%s\nwant\n%s", flags, got, want)
			}
		}
		d.script("open a11y.html")
		got, want := helpText.ReplaceAllString(d.read("a11y"), "$1 $2"), helpText.ReplaceAllString(clean(contentOf(t, folder, "a11y.verified.txt")), "$1 $2")
		if got != want {
			t.Errorf("a11y gave\n%s\nwant\n%s", got, want)
		}
	})
}

// The pages call their test harness, which here runs jr's page script in the page and prints each case.
func TestCorpusAccessibleNames(t *testing.T) {
	folder := corpus(t, "wpt-accname")
	pages, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	shadowed, _ := filepath.Glob(filepath.Join(folder, "*", "*.html"))
	site := serveFolder(t, folder)
	site.Handle("/jr/", http.StripPrefix("/jr/", http.FileServer(http.Dir("../internal/page/js"))).ServeHTTP)
	site.Handle("/wai-aria/scripts/aria-utils.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `window.AriaUtils = new Proxy({}, { get: () => () => {} });
			addEventListener("load", async () => {
				const { nameOf } = await import("/jr/read/names.js");
				const tidy = (text) => text.replace(/[ \t\n\f\r]+/g, " ").replace(/^ | $/g, "");
				const cases = [...document.querySelectorAll("[data-expectedlabel]")].map((el) =>
					[el.dataset.testname, tidy(nameOf(el)), tidy(el.dataset.expectedlabel)]);
				document.documentElement.dataset.cases = JSON.stringify(cases);
			});`)
	})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		right, all := 0, 0
		for _, page := range append(pages, shadowed...) {
			d.script("open " + strings.TrimPrefix(page, folder))
			var cases [][3]string
			if err := json.Unmarshal([]byte(d.read("get attr html[data-cases] data-cases")), &cases); err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				if all++; c[1] == c[2] {
					right++
				} else {
					t.Logf("%s, %s: got %q, want %q", filepath.Base(page), c[0], c[1], c[2])
				}
			}
		}
		if t.Logf("%d of %d names are right", right, all); all < 300 || right*100 < all*97 {
			t.Error("that is under 97%")
		}
	})
}

func TestCorpusTranscripts(t *testing.T) {
	browsertest.Need(t, browsertest.All()...)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(corpus(t, "snapshots"))); err != nil {
		t.Fatal(err)
	}
	test := func(more ...string) outcome {
		cmd := command(nil, append([]string{"--engine", "all", "test", "-b", "site", "--artifacts", "out"}, more...)...)
		cmd.Dir = dir
		return finish(t, cmd)
	}
	test("journeys").want(t, 0, "9 passed", "3 skipped")

	page := filepath.Join(dir, "site", "basket.html")
	if err := os.WriteFile(page, []byte(strings.Replace(contentOf(t, page), "is empty", "is bare", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	test("journeys/basket").want(t, 1, "3 failed", `-    - StaticText "Your basket is empty."`, `+    - StaticText "Your basket is bare."`)
}

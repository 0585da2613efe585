package e2e_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

const fixturePages = "../internal/axtree/testdata/pages"

func TestSnapshotsAreTheSameOnEveryEngine(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(fixturePages, "tree-*.html"))
	if len(pages) == 0 {
		t.Fatal("no fixtures")
	}
	site := serveFolder(t, fixturePages)
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL, HiddenText: "keep"})
		for _, page := range pages {
			d.script("open " + filepath.Base(page))
			if got, want := d.read("snapshot")+"\n", contentOf(t, strings.TrimSuffix(page, "html")+"txt"); got != want {
				t.Errorf("%s gave\n%s\nwant\n%s", page, got, want)
			}
		}
	})
}

func TestO5HiddenTextIsDroppedAndVisibleTextKept(t *testing.T) {
	site := serveFolder(t, fixturePages)
	words := func(kind, text string) []string {
		found := regexp.MustCompile(kind+`-[a-z0-9-]+`).FindAllString(text, -1)
		slices.Sort(found)
		return slices.Compact(found)
	}
	forEachEngine(t, func(t *testing.T, engine string) {
		texts := map[string]string{}
		for _, mode := range []string{"keep", "mark", "drop"} {
			t.Run(mode, func(t *testing.T) {
				d := drive(t, engine, runner.Options{BaseURL: site.URL, HiddenText: mode})
				d.script("open hidden.html")
				texts[mode] = d.read("snapshot") + d.read("get text body")
			})
		}
		hidden, visible := words("HIDDEN", texts["keep"]), words("VISIBLE", texts["keep"])
		if len(hidden) < 40 || len(visible) < 30 {
			t.Fatalf("keep shows only %d hidden and %d visible words", len(hidden), len(visible))
		}
		unmarked := regexp.MustCompile(`\[hidden: [^\]]*\]`).ReplaceAllString(texts["mark"], "")
		for mode, text := range map[string]string{"mark": unmarked, "drop": texts["drop"]} {
			if left := words("HIDDEN", text); len(left) > 0 {
				t.Errorf("%s leaves %v", mode, left)
			}
			if kept := words("VISIBLE", text); !slices.Equal(kept, visible) {
				t.Errorf("%s keeps %v, want %v", mode, kept, visible)
			}
		}
	})
}

//go:build widgets

// Package widgets_test drives real widget libraries, and believes only their own models. CI leaves it out:
//
//	make test-widgets
//
// Each testdata/NAME.js is served as the page /NAME, and NAME.journey drives it.
package widgets_test

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/jr-runner/jr"
	"github.com/jr-runner/jr/internal/browsertest"
)

const shell = `<!doctype html><html lang="en"><meta charset="utf-8"><title>%[1]s</title><link rel="stylesheet" href="/assets/%[1]s.css">
<p id="model" style="height: 2em"></p><div id="root"></div><script type="module" src="/assets/%[1]s.js"></script>`

func TestWidgets(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.journey")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no journeys: %v", err)
	}
	t.Setenv("WIDGET_SECRET", "open-sesame")
	assets, bundled := t.TempDir(), map[string]bool{}
	site := serve(t, assets)
	browsertest.Each(t, func(t *testing.T, engine string) {
		runner, err := jr.NewRunner(jr.Options{Engine: engine, BaseURL: site.URL, Timeout: 5 * time.Second})
		if err != nil {
			t.Fatal(err)
		}
		defer runner.Close()
		for _, path := range paths {
			name := strings.TrimSuffix(filepath.Base(path), ".journey")
			t.Run(name, func(t *testing.T) {
				if !bundled[name] {
					bundle(t, name, assets)
					bundled[name] = true
				}
				run(t, runner, path)
			})
		}
	})
}

func run(t *testing.T, runner *jr.Runner, path string) {
	t.Helper()
	journeys, err := jr.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	results, err := runner.Run(t.Context(), journeys...)
	if err != nil {
		t.Fatal(err)
	}
	if !results[0].Passed {
		t.Error(results[0])
	}
}

func serve(t *testing.T, assets string) *httptest.Server {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/assets/", http.StripPrefix("/assets/", http.FileServer(http.Dir(assets))))
	mux.HandleFunc("/{name}", func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, shell, html.EscapeString(r.PathValue("name")))
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site
}

func bundle(t *testing.T, name, assets string) {
	t.Helper()
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{filepath.Join("testdata", name+".js")},
		Outdir:            assets,
		Bundle:            true,
		Write:             true,
		Format:            api.FormatESModule,
		JSX:               api.JSXAutomatic,
		Loader:            map[string]api.Loader{".js": api.LoaderJSX, ".ttf": api.LoaderDataURL},
		Define:            map[string]string{"process.env.NODE_ENV": `"production"`},
		TsconfigRaw:       "{}",
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
	})
	if len(result.Errors) > 0 {
		t.Fatal(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}), ""))
	}
}

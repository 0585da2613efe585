package guard

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/options"
)

func TestTheGateAloneRefusesAndListsH3H4(t *testing.T) {
	r := newRig(t, options.Options{})
	r.get(r.url("evil.test", "/a"), asFetch)
	r.get(r.url("evil.test", "/a"), asFetch)
	r.get(r.url("evil.test", "/b"), asFrame)
	check(t, r.step.Err())
	equal(t, "subresources", r.outcome(), "Fetch H4 x2, Document H4 x1")

	r.get(r.url("evil.test", "/"), asTab)
	equal(t, "what ends the step", ruleOf(context.Cause(r.step)), "H3")
	equal(t, "the page stays", r.PageStayed(), true)
	equal(t, "navigation", r.outcome(), "Document H3 x1, fails H3")
	equal(t, "requests", r.received.Load(), 0)

	r.get(r.url("shop.test", "/"), asTab)
	equal(t, "control", fmt.Sprint(r.outcome(), r.received.Load()), "1")
}

func TestARefusalBetweenStepsFailsTheNext(t *testing.T) {
	r := newRig(t, options.Options{})
	_, _ = r.EndStep()
	r.get(r.url("evil.test", "/"), asTab)
	equal(t, "the next step", ruleOf(context.Cause(r.BeginStep(t.Context(), 2))), "H3")
}

func TestWhatBothLayersRefuseIsListedOnce(t *testing.T) {
	r := newRig(t, options.Options{})
	url := r.url("evil.test", "/")
	equal(t, "may go", r.JudgeInBrowser(PausedRequest{Method: "GET", URL: url, Type: "Image"}), false)
	r.get(url, nil)
	equal(t, "outcome", r.outcome(), "Image H4 x1")

	url = r.url("shop.test", "/attachment")
	r.get(url, asTab)
	r.DownloadDenied(PageDownload{URL: url})
	equal(t, "download", r.outcome(), "Download F3 x1")
}

func TestAListedRefusalDoesNotExcuseATab(t *testing.T) {
	r := newRig(t, options.Options{})
	url := r.url("evil.test", "/")
	r.JudgeInBrowser(PausedRequest{Method: "GET", URL: url, Type: "Document", Frame: true})
	r.get(url, asTab)
	equal(t, "outcome", r.outcome(), "Document H4 x1, Document H3 x1, fails H3")
}

func withResources(t *testing.T) options.Options {
	return options.Options{PolicyFile: writeFile(t, "policy.yaml", "{version: 1, allow: [shop.test], resources: [cdn.test]}")}
}

func TestTheBrowsersWordNeverMakesADocumentASubresourceP2D4(t *testing.T) {
	for rule, c := range map[string]struct {
		options    options.Options
		host, path string
	}{
		"P2": {withResources(t), "cdn.test", "/x"},
		"D4": {options.Options{Daemon: true}, "shop.test", "/setup.exe"},
	} {
		listed := "Document " + rule + " x1"
		for name, document := range map[string]struct {
			header http.Header
			popup  bool
			want   string
		}{
			"tab":                 {asTab, false, listed + ", fails " + rule},
			"frame":               {asFrame, false, listed},
			"popup on plain HTTP": {asPlainDocument, true, listed + ", fails " + rule},
			"frame on plain HTTP": {asPlainDocument, false, listed},
			"prefetch":            {http.Header{"Sec-Fetch-Dest": {"document"}, "Sec-Purpose": {"prefetch"}}, false, "Fetch " + rule + " x1"},
		} {
			r := newRig(t, c.options)
			r.popupLoading = document.popup
			url := r.url(c.host, c.path)
			// The cache answers these, so the gate never takes their hints.
			for range 3 {
				r.JudgeInBrowser(PausedRequest{Method: "GET", URL: url, Type: "Fetch"})
			}
			r.get(url, document.header)
			equal(t, name, r.outcome(), document.want)
			equal(t, name+": requests", r.received.Load(), 0)

			equal(t, "the cache may not show it as a document", r.get(url, asFetch).Get("Vary"), "Accept, Sec-Fetch-Dest")
			equal(t, "control", r.received.Load(), 1)
			equal(t, "an ordinary response", r.get(r.url("shop.test", "/"), asFetch).Get("Vary"), "")
		}
	}
}

func TestTheBrowsersWordCanMakeADocument(t *testing.T) {
	r := newRig(t, options.Options{})
	url := r.url("shop.test", "/attachment")
	r.get(url, nil)
	equal(t, "without it", r.outcome(), "")
	r.JudgeInBrowser(PausedRequest{Method: "GET", URL: url, Type: "Document", Frame: true})
	r.get(url, nil)
	equal(t, "with it", r.outcome(), "Download F3 x1")
}

func TestTheBrowsersWordDoesNotOpenLocalFilesF1(t *testing.T) {
	r := newRig(t, options.Options{BaseURL: writeFile(t, "index.html", "local")})
	url, err := r.Open("index.html")
	check(t, err)
	for destination, want := range map[string]string{"document": "", "script": "Document F1 x1, fails F1"} {
		r.JudgeInBrowser(PausedRequest{Method: "GET", URL: url, Type: "Document", Navigation: true})
		r.get(url, http.Header{"Sec-Fetch-Dest": {destination}, "Sec-Fetch-Site": {"cross-site"}})
		equal(t, destination, r.outcome(), want)
	}
}

func TestOnlyALocalPagesFaviconGoesUnlisted(t *testing.T) {
	r := newRig(t, options.Options{BaseURL: t.TempDir()})
	for url, want := range map[string]string{r.Files().ToBrowser("file:///favicon.ico"): "", "http://evil.test/favicon.ico": "Image H4 x1"} {
		equal(t, "may go", r.JudgeInBrowser(PausedRequest{Method: "GET", URL: url, Type: "Image"}), false)
		equal(t, url, r.outcome(), want)
	}
}

func TestWhatAnEngineEndsUnaskedIsListed(t *testing.T) {
	var r *rig
	r = newRig(t, options.Options{}, func(c *Config) {
		c.Pause = func(_ context.Context, request *gate.Request) gate.Answer {
			if strings.HasSuffix(request.URL, "/asked") {
				r.JudgeInBrowser(PausedRequest{Method: "GET", URL: request.URL, Type: "Fetch"})
			}
			return gate.Fail
		}
	})
	for _, path := range []string{"/asked", "/unasked"} {
		r.get(r.url("evil.test", path), asFetch)
		equal(t, path, r.outcome(), "Fetch H4 x1")
	}
}

func TestARedirectLoopFailsTheStep(t *testing.T) {
	r := newRig(t, options.Options{})
	for range MaxRedirects + 1 {
		check(t, r.step.Err())
		r.get(r.url("shop.test", "/loop"), asTab)
	}
	failure, _ := errors.AsType[NavigationError](context.Cause(r.step))
	equal(t, "says why", strings.Contains(string(failure), "redirects in a loop"), true)
	equal(t, "requests", r.received.Load(), MaxRedirects)
}

func TestAPageCannotGrowTheListOrWriteOutsideItsKeysO3(t *testing.T) {
	r := newRig(t, options.Options{})
	for i := range maxBlocked + 5 {
		r.JudgeInBrowser(PausedRequest{Method: "OBEY", URL: fmt.Sprint("http://evil.test/", i)})
	}
	blocked, _ := r.EndStep()
	last := blocked[len(blocked)-1]
	equal(t, "list", fmt.Sprint(len(blocked), " ", last.Method, " ", last.Page.URL, " ", last.Count), "1001 OTHER (further URLs) 5")
}

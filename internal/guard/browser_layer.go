package guard

import (
	"net/http"
	"strings"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// A PausedRequest is a request as the browser describes it before it leaves.
type PausedRequest struct {
	Method, URL string
	// Type is Document, Image, Fetch and so on, or empty if the browser does not say.
	Type string
	// Navigation is set for the document of a tab, and Frame for that of a frame.
	Navigation, Frame bool
}

// JudgeInBrowser is the first layer: it says whether a request that the browser has paused may go on to the gate.
func (g *Guard) JudgeInBrowser(r PausedRequest) bool {
	if !g.layers.JudgedInBrowser(r.URL) {
		return true
	}
	url := g.files.Display(r.URL)
	d := g.config.Policy.Judge(policy.Request{Method: r.Method, URL: url, Navigation: r.Navigation, Frame: r.Frame})
	refused := d.Verdict == policy.Refuse
	g.hints.put(r, refused)
	if refused && (r.Navigation || !isFavicon(r.Method, url)) {
		_ = g.record(layerBrowser, subject{r.Method, url, r.Type}, d)
	}
	return !refused
}

// isFavicon picks out the one request that only some engines make by themselves.
func isFavicon(method, url string) bool {
	return method == http.MethodGet && strings.HasSuffix(url, "/favicon.ico") && strings.Count(url, "/") == 3
}

// DownloadDenied lists a download that the browser has denied (F3).
func (g *Guard) DownloadDenied(url string) {
	if url = g.files.Display(url); !g.hints.repeatsDownload(url, layerBrowser) {
		_ = g.record(layerBrowser, subject{http.MethodGet, url, "Download"}, policy.Decision{Rule: rule.Download, Code: policy.CodeDownload})
	}
}

package guard

import (
	"context"
	"net/http"

	"github.com/jr-runner/jr/internal/gate"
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
	g.hints.put(r, d)
	if refused && !isLocalFavicon(r, url) {
		_ = g.record(layerBrowser, request(r.Method, url, r.Type), d)
	}
	return !refused
}

// isLocalFavicon picks out some engines' guess at an icon for a local page, which a real file: page would not get.
func isLocalFavicon(r PausedRequest, url string) bool {
	return url == "file:///favicon.ico" && r.Method == http.MethodGet && (r.Type == "Image" || r.Type == "")
}

// pause holds a request at the gate for an engine that has no interception of its own.
func (g *Guard) pause(ctx context.Context, r *gate.Request) gate.Answer {
	answer := g.config.Pause(ctx, r)
	if answer != gate.Continue && !g.hints.isRefused(r.Method, r.BrowserURL) {
		// The engine ended it before the first layer was asked, as it does when a tab is closing.
		g.classify(ctx, r)
		if d := g.config.Policy.Judge(r.Policy()); d.Verdict == policy.Refuse {
			g.refusedAtGate(r, d)
		}
	}
	return answer
}

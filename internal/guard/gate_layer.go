package guard

import (
	"context"
	"fmt"
	"net/http"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// MaxRedirects is just under the engines' own limits, each of which ends in a different error page.
const MaxRedirects = 19

// classify replaces the gate's guess at what a request is for with what the browser said.
func (g *Guard) classify(ctx context.Context, r *gate.Request) {
	if hint, ok := g.hints.take(r.Method, r.BrowserURL); ok {
		r.Navigation, r.Frame = hint.Navigation, hint.Frame
		if hint.Type != "" && r.Type != "EventSource" {
			r.Type = hint.Type
		}
		return
	}
	if browser := g.browser.Load(); browser != nil && r.Navigation && r.Header.Get("Sec-Fetch-Dest") == "" {
		// Without that header, a popup's first request looks like an <object>'s.
		r.Navigation = (*browser).PopupIsLoading(ctx)
		r.Frame = !r.Navigation
	}
}

// judgeAtGate is the second layer. Every request that leaves has passed here.
func (g *Guard) judgeAtGate(ctx context.Context, r *gate.Request) policy.Decision {
	d := g.config.Policy.Judge(r.Policy())
	if d.Verdict == policy.Confirm {
		d = g.confirm(ctx, r, d)
	}
	if r.Navigation && d.Allowed() && g.events.snapshot().redirects >= MaxRedirects {
		g.events.fail(NavigationError(fmt.Sprintf("%s is redirect number %d; the site redirects in a loop", r.URL, MaxRedirects)))
		return policy.Decision{Message: "too many redirects"}
	}
	if !d.Allowed() && g.hints.wasRefused(r.Method, r.BrowserURL) {
		return d
	}
	if err := g.record(layerGate, subject{r.Method, r.URL, r.Type}, d); err != nil {
		return policy.Decision{Rule: rule.Audit, Message: err.Error()}
	}
	return d
}

func (g *Guard) refusedAtGate(r *gate.Request, d policy.Decision) {
	resourceType := r.Type
	if d.Rule == rule.Download {
		resourceType = "Download"
		if g.hints.repeatsDownload(r.URL, layerGate) {
			return
		}
	}
	_ = g.record(layerGate, subject{r.Method, r.URL, resourceType}, d)
}

// answered fails the step when the page's own navigation gets no answer.
func (g *Guard) answered(e gate.Entry) {
	empty := e.Error != "" || e.Status == http.StatusNoContent || e.Status == http.StatusResetContent
	if browser := g.browser.Load(); browser != nil && (e.Navigation || e.Frame) && empty && !e.Canceled {
		defer (*browser).NoDocumentFrom(g.files.ToBrowser(e.URL))
	}
	if !e.Navigation {
		return
	}
	g.events.navigationAnswered(e.Status, e.Refused)
	if e.Error != "" && !e.Refused && !e.Canceled {
		g.events.fail(NavigationError(e.URL + " could not be loaded: " + e.Error))
	}
}

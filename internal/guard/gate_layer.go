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

// classify adds the browser's word on a request to the gate's reading of its headers. That word may be about an earlier
// request for the same URL, so it can make a request a document, which is judged more strictly, but never the reverse.
func (g *Guard) classify(ctx context.Context, r *gate.Request) {
	hint, _ := g.hints.take(r.Method, r.BrowserURL)
	// Without that header, the document of a tab looks like that of a frame or an <object>.
	unsure := r.Navigation && r.Header.Get("Sec-Fetch-Dest") == ""
	switch browser := g.browser.Load(); {
	case hint.Navigation || hint.Frame:
		r.Navigation = hint.Navigation || r.Navigation && !unsure
		r.Type, r.Frame = "Document", !r.Navigation
	case unsure && browser != nil:
		r.Navigation = (*browser).PopupIsLoading(ctx)
		r.Frame = !r.Navigation
	case hint.Type != "" && r.Type != "Document" && r.Type != "EventSource":
		r.Type = hint.Type
	}
}

// subresourceOnly reports whether an allowed request would be refused as a document (P2, D4).
func (g *Guard) subresourceOnly(r policy.Request) bool {
	if g.config.Options.File == nil && !g.config.Options.Daemon {
		return false
	}
	r.Frame = true
	return g.config.Policy.Judge(r).Verdict == policy.Refuse
}

// judgeAtGate is the second layer. Every request that leaves has passed here.
func (g *Guard) judgeAtGate(ctx context.Context, r *gate.Request) policy.Decision {
	d := g.config.Policy.Judge(r.Policy())
	if d.Verdict == policy.Confirm {
		d, r.Once = g.confirm(ctx, r, d), true
	}
	if r.Navigation && d.Allowed() && g.events.snapshot().redirects >= MaxRedirects {
		g.events.fail(NavigationError(fmt.Sprintf("%s is redirect number %d; the site redirects in a loop", r.URL, MaxRedirects)))
		return policy.Decision{Message: "too many redirects"}
	}
	if !d.Allowed() && g.hints.takeRefusal(r.Method, r.BrowserURL, d) {
		return d
	}
	r.SubresourceOnly = d.Allowed() && g.subresourceOnly(r.Policy())
	if err := g.record(layerGate, request(r.Method, r.URL, r.Type), d); err != nil {
		return policy.Decision{Rule: rule.Audit, Message: err.Error()}
	}
	return d
}

func (g *Guard) refusedAtGate(r *gate.Request, d policy.Decision) {
	resourceType := r.Type
	if d.Rule == rule.Download {
		resourceType = "Download"
		if !g.SavesDownloads() {
			if g.hints.repeatsDownload(r.URL, layerGate) {
				return
			}
			d.Suggestion = g.config.Policy.JudgeDownload("").Suggestion
		}
	}
	_ = g.record(layerGate, request(r.Method, r.URL, resourceType), d)
}

// answered fails the step when the page's own navigation gets no answer.
func (g *Guard) answered(e gate.Entry) {
	if g.config.Answered != nil {
		g.config.Answered(e)
	}
	empty := e.Stayed || e.Status == http.StatusNoContent || e.Status == http.StatusResetContent
	if browser := g.browser.Load(); browser != nil && (e.Navigation || e.Frame) && empty && !e.Canceled {
		defer (*browser).NoDocumentFrom(g.files.ToBrowser(e.URL))
	}
	if e.Navigation {
		g.events.navigationAnswered(e.Status, e.Refused || e.Stayed && e.Error == "")
	}
	switch failure := NavigationError(e.URL + " could not be loaded: " + e.Error); {
	case e.Error == "" || e.Refused || e.Canceled:
	case e.Navigation && e.Stayed:
		g.events.fail(failure)
	case e.Navigation || !e.Frame && gate.AsksForDocument(e.RequestHeader):
		g.events.noteLostDocument(failure)
	}
}

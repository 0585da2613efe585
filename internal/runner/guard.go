package runner

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/policy"
)

// The layers that the audit trail names.
const (
	layerStep    = "step"
	layerBrowser = "browser"
	layerGate    = "gate"
)

// attempt is a request as refusals and the audit trail describe it.
type attempt struct{ method, url, resourceType string }

// isFavicon picks out the one request that only some engines make by themselves.
func isFavicon(method, url string) bool {
	return method == "GET" && strings.HasSuffix(url, "/favicon.ico") && strings.Count(url, "/") == 3
}

// judgeInBrowser is the first layer: it decides on a request that the browser has paused.
func (s *Session) judgeInBrowser(r page.Request) bool {
	if !strings.HasPrefix(r.URL, "http") && (!s.setup.Without.GateCheck || !strings.HasPrefix(r.URL, "ws")) {
		// data: and blob: go nowhere. Sockets, which only some engines pause, are left to a gate that judges.
		return true
	}
	url := s.files.Display(r.URL)
	d := s.policy.Judge(policy.Request{Method: r.Method, URL: url, Navigation: r.Navigation, Frame: r.Frame})
	refused := d.Verdict == policy.Refuse
	s.hints.put(r, refused)
	if refused && (r.Navigation || !isFavicon(r.Method, url)) {
		_ = s.decided(layerBrowser, attempt{r.Method, url, r.Type}, d)
	}
	return !refused
}

func pauseWith(pauser engines.Pauser) func(context.Context, *gate.Request) gate.Answer {
	answers := map[engines.Answer]gate.Answer{engines.Continue: gate.Continue, engines.Fail: gate.Fail, engines.NoContent: gate.NoContent}
	return func(ctx context.Context, r *gate.Request) gate.Answer {
		paused := engines.PausedRequest{Method: r.Method, URL: r.BrowserURL, MaybeDocument: r.Type == "Document"}
		if r.WebSocket {
			return gate.Continue
		}
		return answers[pauser.Pause(ctx, paused)]
	}
}

// classify replaces the gate's guess at what a request is for with what the browser said.
func (s *Session) classify(ctx context.Context, r *gate.Request) {
	if hint, ok := s.hints.take(r.Method, r.BrowserURL); ok {
		r.Navigation, r.Frame = hint.Navigation, hint.Frame
		if hint.Type != "" && r.Type != "EventSource" {
			r.Type = hint.Type
		}
		return
	}
	if p := s.pageReady.Load(); p != nil && r.Navigation && r.Header.Get("Sec-Fetch-Dest") == "" {
		// Without that header, a popup's first request looks like an <object>'s.
		r.Navigation = p.PopupIsLoading(ctx)
		r.Frame = !r.Navigation
	}
}

// judgeAtGate is the second layer. Every request that leaves has passed here.
func (s *Session) judgeAtGate(ctx context.Context, r *gate.Request) policy.Decision {
	if s.setup.Without.GateCheck {
		return policy.Decision{Verdict: policy.Allow}
	}
	d := s.policy.Judge(r.Policy())
	if d.Verdict == policy.Confirm {
		d = s.confirm(ctx, r, d)
	}
	if r.Navigation && d.Allowed() && s.happenings.redirects() >= maxRedirects {
		s.happenings.fail(&stepError{code: result.CodeNavigationFailed, message: fmt.Sprintf("%s is redirect number %d; the site redirects in a loop", r.URL, maxRedirects)})
		return policy.Decision{Message: "too many redirects"}
	}
	if !d.Allowed() && s.hints.wasRefused(r.Method, r.BrowserURL) {
		return d
	}
	if err := s.decided(layerGate, attempt{r.Method, r.URL, r.Type}, d); err != nil {
		return policy.Decision{Rule: "O6", Message: err.Error()}
	}
	return d
}

// maxRedirects is just under the engines' own limits, each of which ends in a different error page.
const maxRedirects = 19

func (s *Session) refusedAtGate(r *gate.Request, d policy.Decision) {
	resourceType := r.Type
	if d.Rule == "F3" {
		resourceType = "Download"
		if s.hints.repeatsDownload(r.URL, layerGate) {
			return
		}
	}
	_ = s.decided(layerGate, attempt{r.Method, r.URL, resourceType}, d)
}

func (s *Session) downloadBegun(url string) {
	if url = s.files.Display(url); !s.hints.repeatsDownload(url, layerBrowser) {
		_ = s.decided(layerBrowser, attempt{"GET", url, "Download"}, policy.Decision{Rule: "F3", Code: policy.CodeDownload})
	}
}

// answered fails the step when the page's own navigation gets no answer.
func (s *Session) answered(e gate.Entry) {
	empty := e.Error != "" || e.Status == http.StatusNoContent || e.Status == http.StatusResetContent
	if p := s.pageReady.Load(); p != nil && (e.Navigation || e.Frame) && empty && !e.Canceled {
		defer p.NoDocumentFrom(s.files.ToBrowser(e.URL))
	}
	if !e.Navigation {
		return
	}
	s.happenings.navigationAnswered(e.Status, e.Refused)
	if e.Error != "" && !e.Refused && !e.Canceled {
		s.happenings.fail(&stepError{code: result.CodeNavigationFailed, message: e.URL + " could not be loaded: " + e.Error})
	}
}

// decided audits a decision, and lists a refusal or fails the step with it.
// An error means that the audit trail could not be written.
func (s *Session) decided(layer string, a attempt, d policy.Decision) error {
	s.happenings.touch()
	err := s.audit(layer, a, d)
	if err != nil {
		s.happenings.fail(err)
	}
	if !d.Allowed() {
		s.happenings.block(a.resourceType, a.method, s.clip(a.url, maxURL), d)
		if d.FailsStep {
			s.happenings.fail(refusal{Decision: d, url: a.url})
		}
	}
	return err
}

// enforce audits a decision that a step asked for, and returns its refusal.
func (s *Session) enforce(method, url string, d policy.Decision) error {
	if err := s.audit(layerStep, attempt{method: method, url: url}, d); err != nil || d.Allowed() {
		return err
	}
	return refusal{Decision: d, url: url}
}

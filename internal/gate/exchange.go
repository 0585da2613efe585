package gate

import (
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/jr-runner/jr/policy"
)

// An exchange is one request and its response on their way through the gate.
type exchange struct {
	gate     *Gate
	in       *http.Request
	to       target
	local    bool // served from the file origin
	request  *Request
	fault    string // see [head]
	linkName string // see [takeLinkName]

	entry    Entry // the log holds a copy
	answered bool
	// leak is set by whichever goroutine is sending a body or a WebSocket's messages when a secret turns up.
	leak atomic.Pointer[policy.Decision]
}

func (g *Gate) newExchange(in *http.Request, to target) *exchange {
	files := g.config.Files
	r := &Request{
		Method:    in.Method,
		Header:    in.Header,
		WebSocket: httpguts.HeaderValuesContainsToken(in.Header["Upgrade"], "websocket"),
		body:      &requestBody{recorder: recorder{source: in.Body}},
		secrets:   g.config.Secrets,
	}
	x := &exchange{gate: g, in: in, to: to, request: r, local: files.serves(to.origin) && !r.WebSocket}
	r.BrowserURL = to.prefix(r.WebSocket) + to.resource
	r.URL = to.prefix(r.WebSocket) + files.Display(to.resource)
	if x.local {
		r.URL = "file://" + files.Display(to.resource)
	}
	x.linkName = takeLinkName(in.Header)
	r.classify()
	return x
}

func (x *exchange) serve(w http.ResponseWriter) {
	if x.local && x.gate.config.Files.isStrayFavicon(x.in, x.request) {
		w.WriteHeader(http.StatusNotFound)
		return
	}
	x.gate.noteUserAgent(x.in.UserAgent())
	x.describe()
	x.entry.Started = time.Now()
	x.entry.Sequence = x.gate.log.add(x.entry)
	defer x.finish()

	ctx, config := x.in.Context(), x.gate.config
	if config.Pause != nil {
		if answer := config.Pause(ctx, x.request); answer != Continue {
			x.entry.Refused = true
			x.abandon(w, "refused by the policy", stayIf(answer == NoContent))
			return
		}
	}
	if config.Classify != nil {
		config.Classify(ctx, x.request)
		x.describe()
		x.gate.log.update(x.entry)
	}
	if d := config.Judge(ctx, x.request); !d.Allowed() {
		x.entry.Refused, x.entry.Rule = true, d.Rule
		x.abandon(w, d.Message, stayIf(x.isDocument()))
		return
	}
	if x.fault != "" {
		x.fail(w, &RefusedError{x.request.unsendable(x.fault)})
		return
	}
	if x.request.Navigation {
		defer x.gate.navigations.add(x)()
	}
	x.relay(w)
}

// describe copies into the entry what is known of the request.
func (x *exchange) describe() {
	e, r := &x.entry, x.request
	e.Method, e.URL, e.Type, e.Navigation, e.Frame = r.Method, r.URL, r.Type, r.Navigation, r.Frame
	e.RequestSize = max(x.in.ContentLength, 0)
	if e.RequestHeader == nil {
		e.RequestHeader = x.gate.config.Files.displayHeader(r.Header)
	}
}

func (x *exchange) isDocument() bool { return x.request.Navigation || x.request.Frame }

// answer publishes the status or the failure.
func (x *exchange) answer() {
	x.answered = true
	x.gate.navigations.remove(x)
	x.entry.Waited = time.Since(x.entry.Started)
	if strings.HasPrefix(x.entry.ResponseHeader.Get("Content-Type"), "text/event-stream") {
		x.entry.endless = true
	}
	x.gate.log.update(x.entry)
	if answered := x.gate.config.Answered; answered != nil {
		answered(x.entry)
	}
}

func (x *exchange) finish() {
	if x.leak.Load() != nil {
		x.noteFailure(nil)
	}
	body, size := x.request.body.recorder.recorded()
	x.entry.RequestBody, x.entry.RequestSize = body, max(size, x.entry.RequestSize)
	x.entry.Finished, x.entry.Duration = true, time.Since(x.entry.Started)
	x.gate.log.update(x.entry)
}

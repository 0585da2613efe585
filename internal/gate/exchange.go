package gate

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// maxDrainBytes bounds how much of a body that will not be sent is read all the same.
const maxDrainBytes = 1 << 30

// An exchange is one request and its response on their way through the gate.
type exchange struct {
	gate    *Gate
	in      *http.Request
	to      target
	local   bool // served from the file origin
	request *Request
	fault   string // see [head]

	entry    Entry // the log holds a copy
	answered bool
	// leak is set by whichever goroutine is sending a body or a WebSocket's messages when a secret turns up.
	leak atomic.Pointer[policy.Decision]
}

// A RefusedError says that the policy or the gate refused a request.
type RefusedError struct {
	Decision policy.Decision
}

// Error returns the refusal's message.
func (e *RefusedError) Error() string { return e.Decision.Message }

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
			x.abandon(w, "refused by the policy", answer == NoContent)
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
		x.abandon(w, d.Message, x.isDocument())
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

// fail ends an allowed request for which there is no response to pass on.
func (x *exchange) fail(w http.ResponseWriter, err error) {
	x.noteFailure(err)
	if x.answered {
		// The switch to a WebSocket failed halfway, and the connection may no longer speak HTTP.
		panic(http.ErrAbortHandler)
	}
	x.abandon(w, x.entry.Error, x.isDocument())
}

// noteFailure records why an allowed request failed, and reports it if that was a refusal.
func (x *exchange) noteFailure(err error) {
	d, refused := x.refusalIn(err)
	if !refused {
		x.entry.Canceled = x.in.Context().Err() != nil
		if x.entry.Canceled {
			err = context.Canceled
		}
		x.entry.Error = reason(err, x.to.origin)
		return
	}
	x.entry.Refused, x.entry.Rule, x.entry.Error = true, d.Rule, d.Message
	x.gate.reportRefusal(x.request, d)
}

func (x *exchange) refusalIn(err error) (policy.Decision, bool) {
	if leak := x.leak.Swap(nil); leak != nil {
		return *leak, true
	}
	if leak, ok := errors.AsType[*policy.LeakError](err); ok {
		return leak.Decision, true
	}
	if address, ok := errors.AsType[addressError](err); ok {
		return x.request.refusal(rule.Address, string(address)), true
	}
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Decision, true
	}
	return policy.Decision{}, false
}

// abandon answers a request that was refused or failed. With stay, a navigating page keeps its document.
func (x *exchange) abandon(w http.ResponseWriter, why string, stay bool) {
	x.entry.Error, x.entry.Canceled = why, x.in.Context().Err() != nil
	x.answer()
	// A browser that is cut off while uploading sees a reset in place of the answer, and tries again. A streamed body,
	// which browsers send only over HTTP/2, may never end.
	if x.in.ContentLength > 0 || x.in.ProtoMajor == 1 {
		_, _ = io.CopyN(io.Discard, &x.request.body.recorder, maxDrainBytes)
	}
	w.Header().Set("Cache-Control", "no-store")
	if stay {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	networkError(w, x.request)
}

// networkError makes a request fail as it would with no network. Hanging up will not do: browsers retry after that.
func networkError(w http.ResponseWriter, r *Request) {
	if r.WebSocket {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	w.Header().Set("Location", "jr-refused:")
	w.WriteHeader(http.StatusFound)
}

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

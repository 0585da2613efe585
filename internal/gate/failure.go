package gate

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// maxDrainBytes bounds how much of a body that will not be sent is read all the same.
const maxDrainBytes = 1 << 30

// A RefusedError says that the policy or the gate refused a request.
type RefusedError struct {
	Decision policy.Decision
}

// Error returns the refusal's message.
func (e *RefusedError) Error() string { return e.Decision.Message }

// fail ends an allowed request for which there is no response to pass on.
func (x *exchange) fail(w http.ResponseWriter, err error) {
	if errors.Is(err, errSaved) {
		x.abandon(w, "", stay)
		return
	}
	x.noteFailure(err)
	if x.answered {
		// The switch to a WebSocket failed halfway, and the connection may no longer speak HTTP.
		panic(http.ErrAbortHandler)
	}
	switch {
	case (x.entry.Refused || x.entry.Canceled) && x.isDocument():
		x.abandon(w, x.entry.Error, stay)
	case !x.isDocument() || x.gate.workers.has(x.to.origin):
		// A service worker may have a page of its own for this.
		x.abandon(w, x.entry.Error, networkError)
	case x.request.Navigation:
		x.abandon(w, x.entry.Error, stay)
	default:
		x.abandon(w, x.entry.Error, emptyFrame)
	}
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

// An ending is what the browser gets in place of a response.
type ending int

const (
	networkError ending = iota
	// stay leaves a tab or frame with the document that it has.
	stay
	// emptyFrame stands for the browser's error page, which differs between engines, as does whether it fires load.
	emptyFrame
)

func stayIf(isDocument bool) ending {
	if isDocument {
		return stay
	}
	return networkError
}

// abandon answers a request that was refused or failed.
func (x *exchange) abandon(w http.ResponseWriter, why string, end ending) {
	x.entry.Error, x.entry.Canceled, x.entry.Stayed = why, x.in.Context().Err() != nil, end == stay
	x.answer()
	x.drain()
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case end == stay:
		w.WriteHeader(http.StatusNoContent)
	case end == emptyFrame:
		// Like an error page, it belongs to no origin.
		w.Header().Set("Content-Security-Policy", "sandbox allow-scripts")
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusBadGateway)
		_, _ = io.WriteString(w, "<!doctype html>")
	case x.request.WebSocket:
		w.WriteHeader(http.StatusForbidden)
	default:
		breakResponse(w)
	}
}

// drain reads a body that goes nowhere. A browser that is cut off while uploading sees a reset in place of the answer,
// and tries again. A streamed body, which browsers send only over HTTP/2, may never end.
func (x *exchange) drain() {
	if x.in.ContentLength > 0 || x.in.ProtoMajor == 1 {
		_, _ = io.CopyN(io.Discard, &x.request.body.recorder, maxDrainBytes)
	}
}

// breakResponse makes a request fail as it would with no network, by a response that no engine takes. Hanging up will
// not do, nor resetting the stream: browsers send the request again after that. A redirect that leads nowhere will not
// either: a script can ask for it not to be followed.
func breakResponse(w http.ResponseWriter) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		// WebKit objects to the status, and the others to the two lengths.
		_, _ = io.WriteString(conn, "HTTP/1.1 000 Network Error\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n")
		_ = conn.Close()
		return
	}
	// On HTTP/2, WebKit objects to the lengths, and the others to the locations. net/http overlooks the name in lower case.
	maps.Copy(w.Header(), http.Header{"content-length": {"1", "2"}, "Location": {"jr-refused:1", "jr-refused:2"}})
	w.WriteHeader(http.StatusFound)
}

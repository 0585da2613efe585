package page

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

// Request is a request as the browser describes it before it leaves.
type Request struct {
	Method, URL string
	// Type is Document, Image, Fetch and so on, or empty if the browser does not say.
	Type string
	// Navigation is set for the document of a tab, and Frame for that of a frame.
	Navigation, Frame bool
}

// resourceType gives Request.Type for a destination or an initiator, or "".
func resourceType(name string) string {
	switch name {
	case "style":
		return "Stylesheet"
	case "image":
		return "Image"
	case "font":
		return "Font"
	case "manifest":
		return "Manifest"
	case "audio", "video", "track":
		return "Media"
	case "script", "worker", "sharedworker", "serviceworker":
		return "Script"
	case "xmlhttprequest", "xhr":
		return "XHR"
	case "fetch":
		return "Fetch"
	case "ping", "beacon":
		return "Ping"
	}
	return ""
}

func (s *Session) listenToRequests() {
	s.listeners = append(s.listeners, bidi.BeforeRequestSent.On(s.client, func(e bidi.RequestEvent) {
		if !e.IsBlocked {
			return
		}
		request, answer := s.describe(e), s.client.ContinueRequest
		document := request.Navigation || request.Frame
		allowed := s.config.Judge(request)
		if !allowed {
			if answer = s.client.FailRequest; document {
				// A failed navigation would replace the page with an error.
				answer = s.client.ProvideNoContent
			}
		}
		go func() {
			if document {
				_ = s.grantLocation(s.ctx, request.URL)
			}
			// The request may have been cancelled meanwhile. One that slips through meets the gate.
			_ = answer(s.ctx, e.Request.Request)
			if document && !allowed {
				s.NoDocumentFrom(request.URL)
			}
		}()
	}))
}

func (s *Session) describe(e bidi.RequestEvent) Request {
	// Only some engines report the fragment, which is not sent.
	url, _, _ := strings.Cut(e.Request.URL, "#")
	request := Request{Method: e.Request.Method, URL: url, Type: cmp.Or(
		resourceType(e.Request.Destination), resourceType(e.Request.InitiatorType), resourceType(strings.ToLower(e.Request.ResourceType)),
	)}
	switch {
	case slices.ContainsFunc(e.Request.Headers, func(h bidi.Header) bool { return strings.EqualFold(h.Name, "Sec-WebSocket-Key") }):
		// Firefox gives the handshake's URL.
		if rest, ok := strings.CutPrefix(url, "http"); ok {
			request.URL = "ws" + rest
		}
		request.Type = "WebSocket"
	case e.Request.Destination == "object" || e.Request.Destination == "embed":
		// Their frame comes with the response, so Firefox names the context around it.
		request.Type, request.Frame = "Document", true
	case e.Navigation != "":
		request.Type = "Document"
		s.mu.Lock()
		defer s.mu.Unlock()
		if f := s.frames[e.Context]; f != nil {
			f.requested, request.Navigation = request.URL, f.parent == nil
		}
		// Firefox sends the request of a tab that opens in the background before it announces the tab.
		request.Navigation = request.Navigation || s.frames[e.Context] == nil && e.Request.Destination == "document"
		request.Frame = !request.Navigation
	}
	return request
}

// PopupIsLoading reports whether a popup waits for its first document. A browser
// may send that request before it can be paused, so the gate has to ask.
func (s *Session) PopupIsLoading(ctx context.Context) bool {
	// The answer comes after the event that announces a new tab.
	if _, err := s.client.Tabs(ctx); err != nil || s.client.Drain(ctx) != nil {
		return false
	}
	return locked(s, func() bool {
		return slices.ContainsFunc(s.tabs, func(tab *frame) bool { return tab != s.current && tab.url == blank })
	})
}

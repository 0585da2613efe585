package gate

import (
	"net/http"
	"strings"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// A Request is what the hooks see of a request.
type Request struct {
	Method     string
	URL        string      // as the user sees it: file:// for a local file, ws: or wss: for a socket
	BrowserURL string      // as the browser sees it
	Header     http.Header // as the browser sent it; not to be changed
	WebSocket  bool
	Fetched    bool // made by [Gate.Fetch], not by the browser

	// Type is one of Document, Stylesheet, Image, Media, Font, Script, XHR, Fetch, EventSource, WebSocket, Manifest,
	// Ping and Other.
	Type       string
	Navigation bool // loads the document of a page or a popup
	Frame      bool // loads the document of a frame

	// SubresourceOnly is for Judge to set. It keeps the browser's cache from showing the response as a document.
	SubresourceOnly bool
	// Once is for Judge to set. It keeps the request from being sent again when the server may have acted on it.
	Once bool

	prefetchesDocument bool
	body               *requestBody
	secrets            *policy.Secrets
}

// Policy returns the request as the policy judges it.
func (r *Request) Policy() policy.Request {
	return policy.Request{Method: r.Method, URL: r.URL, Navigation: r.Navigation, Frame: r.Frame || r.prefetchesDocument, WebSocket: r.WebSocket}
}

// refusal words a refusal of the gate's own as the policy would: a navigation fails its step, and the rest is listed.
func (r *Request) refusal(id, message string) policy.Decision {
	d := policy.Decision{Rule: id, Code: policy.CodeRequest, Message: message, FailsStep: r.Navigation}
	if r.Navigation {
		d.Code = policy.CodeNavigation
	}
	return d
}

// unsendable refuses a request for its form.
func (r *Request) unsendable(why string) policy.Decision {
	return r.refusal(rule.URLForm, "the request cannot be sent: "+why)
}

var typeByDestination = map[string]string{
	"document": "Document", "iframe": "Document", "frame": "Document", "fencedframe": "Document",
	"object": "Document", "embed": "Document",
	"style": "Stylesheet", "xslt": "Stylesheet",
	"image": "Image", "font": "Font", "manifest": "Manifest", "empty": "Fetch",
	"audio": "Media", "video": "Media", "track": "Media",
	"script": "Script", "json": "Script", "worker": "Script", "sharedworker": "Script", "serviceworker": "Script",
	"audioworklet": "Script", "paintworklet": "Script",
}

// documentAccept begins a navigation's Accept header. Scripts that fetch HTML ask for it in other words.
const documentAccept = "text/html,application/xhtml+xml,application/xml"

// destinationByAccept serves on plain-HTTP names, to which browsers send no Sec-Fetch-Dest.
var destinationByAccept = map[string]string{
	documentAccept: "document",
	"text/css":     "style", "image/": "image", "audio/": "audio", "video/": "video", "application/font": "font",
	"application/json": "empty",
}

// AsksForDocument reports whether the headers are a navigation's, even if a service worker has made it a fetch.
func AsksForDocument(header http.Header) bool {
	return strings.HasPrefix(header.Get("Accept"), documentAccept)
}

// classify guesses from the headers what the request is for.
func (r *Request) classify() {
	accept, destination := r.Header.Get("Accept"), r.Header.Get("Sec-Fetch-Dest")
	if destination == "" {
		for prefix, meant := range destinationByAccept {
			if strings.HasPrefix(accept, prefix) {
				destination = meant
			}
		}
	}
	r.Type = typeByDestination[destination]
	switch {
	case r.WebSocket:
		r.Type = "WebSocket"
	case accept == "text/event-stream":
		r.Type = "EventSource"
	case r.Header.Get("Ping-To") != "":
		r.Type = "Ping"
	case r.Type == "" || strings.HasPrefix(r.Header.Get("Sec-Purpose"), "prefetch"):
		// The browser may show what it has prefetched without asking again.
		r.Type, r.prefetchesDocument = "Other", r.Type == "Document"
	case r.Type == "Document":
		r.Navigation = destination == "document"
		r.Frame = !r.Navigation
	}
}

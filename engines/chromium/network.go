package chromium

import (
	"encoding/base64"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

// addIntercept pauses every request. A dedicated worker's requests pause in the target of its frame.
func (a *adapter) addIntercept(struct{}) (any, error) {
	return object{"intercept": "all"}, a.set(setting{documents | sharedWorker, "Fetch.enable", nil}, watchRequests())
}

type pausedRequest struct {
	RequestID, NetworkID, FrameID, ResourceType string
	Request                                     struct{ URL, Method string }
}

func (t *target) requestPaused(e pausedRequest) {
	if t.userContext.removed {
		t.send("Fetch.failRequest", object{"requestId": e.RequestID, "errorReason": "Aborted"})
		return
	}
	// The id leads back to the session that holds the request, so the adapter need not remember it.
	event := bidi.RequestEvent{IsBlocked: true, Request: bidi.RequestData{
		Request: t.session + " " + e.RequestID, URL: e.Request.URL, Method: e.Request.Method,
	}}
	if f := t.frames[e.FrameID]; f != nil {
		event.Context = f.id
		if e.ResourceType == "Document" && f.navigation != "" && (e.NetworkID == "" || e.NetworkID == f.navigation) {
			event.Navigation, f.requested = f.navigation, e.Request.URL
		}
	}
	t.withRequestType(e, func(resourceType string) {
		event.Request.ResourceType = resourceType
		event.Request.Destination = destinations[resourceType]
		emit(t.userContext, bidi.BeforeRequestSent, event)
	})
}

// destinations maps DevTools' resource types to those of the Fetch standard.
var destinations = map[string]string{
	"Stylesheet": "style", "Image": "image", "Media": "video", "TextTrack": "track", "Font": "font", "Script": "script", "Manifest": "manifest",
}

func (a *adapter) answerRequest(request, method string, params object) (any, error) {
	session, id, _ := strings.Cut(request, " ")
	t := a.targets[session]
	if t == nil || session == "" {
		return nil, &bidi.Error{Code: bidi.CodeNoSuchRequest, Message: "the request's page has gone"}
	}
	params["requestId"] = id
	return nil, withCode(bidi.CodeNoSuchRequest, t.call(method, params, nil))
}

func (a *adapter) continueRequest(params struct{ Request string }) (any, error) {
	return a.answerRequest(params.Request, "Fetch.continueRequest", object{})
}

func (a *adapter) failRequest(params struct{ Request string }) (any, error) {
	return a.answerRequest(params.Request, "Fetch.failRequest", object{"errorReason": "Failed"})
}

func (a *adapter) provideResponse(params struct {
	Request, ReasonPhrase string
	StatusCode            int
	Body                  bidi.Value
},
) (any, error) {
	return a.answerRequest(params.Request, "Fetch.fulfillRequest", object{
		"responseCode": params.StatusCode, "responsePhrase": params.ReasonPhrase,
		"body": base64.StdEncoding.EncodeToString([]byte(params.Body.Text())),
	})
}

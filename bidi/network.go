package bidi

import "context"

// BeforeRequestSent reports each request, and each hop of a redirect.
const BeforeRequestSent Event[RequestEvent] = "network.beforeRequestSent"

// RequestEvent is a request that is about to leave. When IsBlocked, it waits for an answer.
type RequestEvent struct {
	// Context is empty for a request that no frame made.
	Context string `json:"context"`
	// Navigation is set when the request is for the context's next document.
	Navigation string      `json:"navigation"`
	IsBlocked  bool        `json:"isBlocked"`
	Request    RequestData `json:"request"`
}

// RequestData describes a request. Destination and InitiatorType are those of the Fetch standard.
type RequestData struct {
	Request       string   `json:"request"`
	URL           string   `json:"url"`
	Method        string   `json:"method"`
	Destination   string   `json:"destination"`
	InitiatorType string   `json:"initiatorType"`
	Headers       []Header `json:"headers,omitempty"`
	// ResourceType is an extension, from an engine that leaves InitiatorType empty for most requests.
	ResourceType string `json:"goog:resourceType,omitempty"`
}

// Header is one header of a request.
type Header struct {
	Name  string `json:"name"`
	Value Value  `json:"value"`
}

// AddIntercept pauses every request before it is sent.
func (c *Client) AddIntercept(ctx context.Context) error {
	return c.Call(ctx, "network.addIntercept", object{"phases": []string{"beforeRequestSent"}}, nil)
}

// ContinueRequest lets a paused request go.
func (c *Client) ContinueRequest(ctx context.Context, request string) error {
	return c.Call(ctx, "network.continueRequest", object{"request": request}, nil)
}

// FailRequest ends a paused request with a network error.
func (c *Client) FailRequest(ctx context.Context, request string) error {
	return c.Call(ctx, "network.failRequest", object{"request": request}, nil)
}

// ProvideNoContent answers a paused request with 204, which leaves a navigating page where it is.
func (c *Client) ProvideNoContent(ctx context.Context, request string) error {
	return c.Call(ctx, "network.provideResponse", object{
		"request": request, "statusCode": 204, "reasonPhrase": "No Content",
		"headers": []object{}, "body": object{"type": "string", "value": ""},
	}, nil)
}

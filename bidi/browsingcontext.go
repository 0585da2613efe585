package bidi

import (
	"context"
	"errors"
)

// Events of the browsingContext module.
const (
	ContextCreated      Event[ContextInfo]    = "browsingContext.contextCreated"
	ContextDestroyed    Event[ContextInfo]    = "browsingContext.contextDestroyed"
	NavigationStarted   Event[NavigationInfo] = "browsingContext.navigationStarted"
	NavigationCommitted Event[NavigationInfo] = "browsingContext.navigationCommitted"
	NavigationFailed    Event[NavigationInfo] = "browsingContext.navigationFailed"
	NavigationAborted   Event[NavigationInfo] = "browsingContext.navigationAborted"
	FragmentNavigated   Event[NavigationInfo] = "browsingContext.fragmentNavigated"
	HistoryUpdated      Event[NavigationInfo] = "browsingContext.historyUpdated"
	DOMContentLoaded    Event[NavigationInfo] = "browsingContext.domContentLoaded"
	Load                Event[NavigationInfo] = "browsingContext.load"
	DownloadWillBegin   Event[NavigationInfo] = "browsingContext.downloadWillBegin"
	UserPromptOpened    Event[UserPrompt]     = "browsingContext.userPromptOpened"
)

// ContextInfo describes a tab or, when it has a parent, a frame.
type ContextInfo struct {
	Context        string        `json:"context"`
	Parent         string        `json:"parent,omitempty"`
	URL            string        `json:"url"`
	OriginalOpener string        `json:"originalOpener,omitempty"`
	UserContext    string        `json:"userContext"`
	Children       []ContextInfo `json:"children"`
}

// NavigationInfo describes a stage of a navigation.
type NavigationInfo struct {
	Context    string `json:"context"`
	Navigation string `json:"navigation"`
	URL        string `json:"url"`
	// SuggestedFilename is the page's name for a download.
	SuggestedFilename string `json:"suggestedFilename,omitempty"`
}

// UserPrompt describes a dialog that is waiting for its answer.
type UserPrompt struct {
	Context      string `json:"context"`
	Type         string `json:"type"`
	Message      string `json:"message"`
	DefaultValue string `json:"defaultValue"`
}

// Box is a rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Viewport is the size of a page in CSS pixels.
type Viewport struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// CreateTab opens a tab in a user context and returns its id.
func (c *Client) CreateTab(ctx context.Context, userContext string) (string, error) {
	var result struct{ Context string }
	err := c.Call(ctx, "browsingContext.create", object{"type": "tab", "userContext": userContext}, &result)
	return result.Context, err
}

// CloseTab closes a tab without asking its page.
func (c *Client) CloseTab(ctx context.Context, id string) error {
	return c.Call(ctx, "browsingContext.close", object{"context": id}, nil)
}

// Activate brings a tab to the front.
func (c *Client) Activate(ctx context.Context, id string) error {
	return c.Call(ctx, "browsingContext.activate", object{"context": id}, nil)
}

// Tabs lists the top-level contexts.
func (c *Client) Tabs(ctx context.Context) ([]ContextInfo, error) {
	var result struct{ Contexts []ContextInfo }
	err := c.Call(ctx, "browsingContext.getTree", object{"maxDepth": 0}, &result)
	return result.Contexts, err
}

// Navigate starts a navigation, and does not wait for the document.
func (c *Client) Navigate(ctx context.Context, id, url string) error {
	return c.Call(ctx, "browsingContext.navigate", object{"context": id, "url": url, "wait": "none"}, nil)
}

// Reload starts a reload, and does not wait for the document.
func (c *Client) Reload(ctx context.Context, id string) error {
	return c.Call(ctx, "browsingContext.reload", object{"context": id, "wait": "none"}, nil)
}

// TraverseHistory goes back (-1) or forward (1).
func (c *Client) TraverseHistory(ctx context.Context, id string, delta int) error {
	return c.Call(ctx, "browsingContext.traverseHistory", object{"context": id, "delta": delta}, nil)
}

// SetViewport sets the viewport of the present and future tabs of a user context.
func (c *Client) SetViewport(ctx context.Context, userContext string, viewport Viewport, scale float64) error {
	return c.Call(ctx, "browsingContext.setViewport", object{
		"userContexts": []string{userContext}, "viewport": viewport, "devicePixelRatio": scale,
	}, nil)
}

// HandleUserPrompt answers the open dialog. The text is for a prompt.
func (c *Client) HandleUserPrompt(ctx context.Context, id string, accept bool, text *string) error {
	params := object{"context": id, "accept": accept}
	if text != nil {
		params["userText"] = *text
	}
	return c.Call(ctx, "browsingContext.handleUserPrompt", params, nil)
}

// CaptureScreenshot returns a PNG of a box of the document, or of the viewport when box is nil.
func (c *Client) CaptureScreenshot(ctx context.Context, id string, box *Box) ([]byte, error) {
	params := object{"context": id}
	if box != nil {
		params["origin"] = "document"
		params["clip"] = struct {
			Type string `json:"type"`
			Box
		}{"box", *box}
	}
	var result struct{ Data []byte }
	err := c.Call(ctx, "browsingContext.captureScreenshot", params, &result)
	return result.Data, err
}

// CaptureJPEG returns the viewport as a JPEG of a quality from 0 to 1, or as a PNG from a browser that makes no JPEG.
func (c *Client) CaptureJPEG(ctx context.Context, id string, quality float64) ([]byte, error) {
	var result struct{ Data []byte }
	err := c.Call(ctx, "browsingContext.captureScreenshot", object{"context": id, "format": object{"type": "image/jpeg", "quality": quality}}, &result)
	return result.Data, err
}

// FrameElement returns the element of the parent context that holds a frame.
func (c *Client) FrameElement(ctx context.Context, parent, frame string) (Value, error) {
	var result struct{ Nodes []Value }
	err := c.Call(ctx, "browsingContext.locateNodes", object{
		"context": parent,
		"locator": object{"type": "context", "value": object{"context": frame}},
	}, &result)
	if err != nil {
		return Value{}, err
	}
	if len(result.Nodes) == 0 {
		return Value{}, errors.New("the frame has left its page")
	}
	return Value{SharedID: result.Nodes[0].SharedID}, nil
}

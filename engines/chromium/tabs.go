package chromium

import (
	"encoding/json"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

func (u *userContext) createTab(struct{}) (any, error) {
	var created struct{ TargetID string }
	if err := u.callBrowser("Target.createTarget", object{"url": blank, "browserContextId": u.id}, &created); err != nil {
		return nil, err
	}
	// A navigation that began earlier could run its document's scripts before the settings hold.
	err := u.await(func() bool {
		f := u.frames[created.TargetID]
		return u.removed || f != nil && f.ready
	})
	return object{"context": created.TargetID}, err
}

func (a *adapter) getTree(params struct{ MaxDepth *int }) (any, error) {
	// The answer comes after the news of any tab that has opened.
	if err := a.callBrowser("Target.getBrowserContexts", nil, nil); err != nil {
		return nil, err
	}
	depth := -1
	if params.MaxDepth != nil {
		depth = *params.MaxDepth
	}
	contexts := []bidi.ContextInfo{}
	for _, f := range a.frames {
		if f.parent == nil && !f.userContext.removed {
			contexts = append(contexts, f.tree(depth))
		}
	}
	return object{"contexts": contexts}, nil
}

func (f *frame) tree(depth int) bidi.ContextInfo {
	info := f.info()
	if depth != 0 {
		for _, child := range f.children {
			info.Children = append(info.Children, child.tree(depth-1))
		}
	}
	return info
}

func (f *frame) activate(struct{}) (any, error) {
	return nil, f.tab().call("Page.bringToFront", nil, nil)
}

func (f *frame) close(struct{}) (any, error) {
	f = f.tab()
	f.closing = true
	f.requestClose()
	return nil, f.await(func() bool { return f.removed })
}

// requestClose is repeated for a new document, since the request is lost with the old one.
func (f *frame) requestClose() { f.conn.Send("", "Target.closeTarget", object{"targetId": f.id}) }

func (t *target) dialogOpening(e struct{ Type, Message, DefaultPrompt string }) {
	emit(t.userContext, bidi.UserPromptOpened, bidi.UserPrompt{Context: t.id, Type: e.Type, Message: e.Message, DefaultValue: e.DefaultPrompt})
}

func (f *frame) handleUserPrompt(params struct {
	Accept   bool
	UserText string
},
) (any, error) {
	err := f.tab().call("Page.handleJavaScriptDialog", object{"accept": params.Accept, "promptText": params.UserText}, nil)
	return nil, withCode(bidi.CodeNoSuchAlert, err)
}

type screenshotParams struct {
	Clip   *bidi.Box
	Format struct {
		Type    string
		Quality float64
	}
}

func (f *frame) captureScreenshot(params screenshotParams) (any, error) {
	options := object{"format": "png"}
	if params.Format.Type == "image/jpeg" {
		options = object{"format": "jpeg", "quality": int(100 * params.Format.Quality), "optimizeForSpeed": true}
	}
	if box := params.Clip; box != nil {
		options["captureBeyondViewport"] = true
		options["clip"] = object{"x": box.X, "y": box.Y, "width": box.Width, "height": box.Height, "scale": 1}
	}
	var picture json.RawMessage
	err := f.tab().call("Page.captureScreenshot", options, &picture)
	return picture, err
}

func (f *frame) metrics(struct{}) (any, error) {
	// Sent together, the second command would overtake the first.
	if err := f.call("Performance.enable", nil, nil); err != nil {
		return nil, err
	}
	var answer devtools.Metrics
	err := f.call("Performance.getMetrics", nil, &answer)
	return answer.ByName(), err
}

package webkit

import (
	"encoding/json"
	"errors"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

type command = endpoint.Command[*adapter]

// commands is the part of BiDi that the adapter speaks.
func commands() map[string]command {
	return map[string]command{
		"browser.createUserContext":   endpoint.Typed((*adapter).createUserContext),
		"browser.removeUserContext":   onBrowser(func(b *browser, _ struct{}) (any, error) { return nil, b.close() }),
		"browser.setDownloadBehavior": onBrowser((*browser).setDownloadBehavior),

		"browsingContext.activate":          onTab((*tab).activate),
		"browsingContext.captureScreenshot": onTab((*tab).captureScreenshot),
		"browsingContext.close":             onTab((*tab).close),
		"browsingContext.create":            onBrowser((*browser).createTab),
		"browsingContext.getTree":           onBrowser((*browser).getTree),
		"browsingContext.handleUserPrompt":  onTab((*tab).handleUserPrompt),
		"browsingContext.locateNodes":       onTab((*tab).locateFrameElement),
		"browsingContext.navigate":          onTab((*tab).navigate),
		"browsingContext.reload":            onTab((*tab).reload),
		"browsingContext.setViewport":       onBrowser((*browser).setViewport),
		"browsingContext.traverseHistory":   onTab((*tab).traverseHistory),

		"emulation.setGeolocationOverride":   onBrowser((*browser).setGeolocation),
		"emulation.setLocaleOverride":        onBrowser((*browser).setLocale),
		"emulation.setMediaFeaturesOverride": onBrowser((*browser).setMediaFeatures),
		"emulation.setNetworkConditions":     onBrowser((*browser).setNetworkConditions),
		"emulation.setTouchOverride":         onBrowser((*browser).setTouch),
		"emulation.setUserAgentOverride":     onBrowser((*browser).setUserAgent),

		"input.performActions": onTab((*tab).performActions),
		"input.setFiles":       onTab((*tab).setFiles),

		"network.addIntercept":    endpoint.Typed((*adapter).addIntercept),
		"network.continueRequest": answerWith(engines.Continue),
		"network.failRequest":     answerWith(engines.Fail),
		"network.provideResponse": answerWith(engines.NoContent),

		"script.addPreloadScript": endpoint.Typed((*adapter).addPreloadScript),
		"script.callFunction":     onTab((*tab).callFunction),

		// Every event is always sent, and an emulated position needs no permission.
		"session.subscribe":         noOp,
		"permissions.setPermission": noOp,
	}
}

func noOp(*adapter, json.RawMessage) (any, error) { return nil, nil }

func onBrowser[P any](handle func(*browser, P) (any, error)) command {
	return endpoint.Typed(func(a *adapter, params P) (any, error) {
		b := a.current()
		if b == nil {
			return nil, errors.New("no user context is open")
		}
		return handle(b, params)
	})
}

// onTab finds the tab that holds the command's context.
func onTab[P any](handle func(*tab, P) (any, error)) command {
	return func(a *adapter, raw json.RawMessage) (any, error) {
		var address struct {
			Context string
			Target  bidi.Target
		}
		if err := json.Unmarshal(raw, &address); err != nil {
			return nil, err
		}
		return onBrowser(func(b *browser, params P) (any, error) {
			t := b.tabOf(address.Context + address.Target.Context)
			if t == nil {
				return nil, errNoSuchFrame
			}
			return handle(t, params)
		})(a, raw)
	}
}

var errNoSuchFrame = endpoint.ErrNoSuchFrame

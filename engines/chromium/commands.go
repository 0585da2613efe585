package chromium

import (
	"encoding/json"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

type command = endpoint.Command[*adapter]

// commands is the part of BiDi that the adapter speaks.
func commands() map[string]command {
	return map[string]command{
		"browser.createUserContext":   onAdapter((*adapter).createUserContext),
		"browser.removeUserContext":   onUserContext((*userContext).remove),
		"browser.setDownloadBehavior": onUserContext((*userContext).setDownloadBehavior),

		"browsingContext.activate":          onFrame((*frame).activate),
		"browsingContext.captureScreenshot": onFrame((*frame).captureScreenshot),
		"browsingContext.close":             onFrame((*frame).close),
		"browsingContext.create":            onUserContext((*userContext).createTab),
		"browsingContext.getTree":           onAdapter((*adapter).getTree),
		"browsingContext.handleUserPrompt":  onFrame((*frame).handleUserPrompt),
		"browsingContext.locateNodes":       onFrame((*frame).locateFrameElement),
		"browsingContext.navigate":          onFrame((*frame).navigate),
		"browsingContext.reload":            onFrame((*frame).reload),
		"browsingContext.setViewport":       onUserContext((*userContext).setViewport),
		"browsingContext.traverseHistory":   onFrame((*frame).traverseHistory),

		"emulation.setGeolocationOverride":   onUserContext((*userContext).setGeolocation),
		"emulation.setLocaleOverride":        onUserContext((*userContext).setLocale),
		"emulation.setMediaFeaturesOverride": onUserContext((*userContext).setMediaFeatures),
		"emulation.setNetworkConditions":     onUserContext((*userContext).setNetworkConditions),
		"emulation.setTimezoneOverride":      onUserContext((*userContext).setTimezone),
		"jr:emulation.showOffline":           onUserContext((*userContext).showOffline),
		"emulation.setTouchOverride":         onUserContext((*userContext).setTouch),
		"emulation.setUserAgentOverride":     onUserContext((*userContext).setUserAgent),

		"input.performActions": onFrame((*frame).performActions),
		"input.setFiles":       onFrame((*frame).setFiles),

		"network.addIntercept":    onAdapter((*adapter).addIntercept),
		"network.continueRequest": onAdapter((*adapter).continueRequest),
		"network.failRequest":     onAdapter((*adapter).failRequest),
		"network.provideResponse": onAdapter((*adapter).provideResponse),

		"permissions.setPermission": onUserContext((*userContext).setPermission),

		"script.addPreloadScript": onAdapter((*adapter).addPreloadScript),
		"script.callFunction":     onFrame((*frame).callFunction),

		// Every event is always sent.
		"session.subscribe": onAdapter(func(*adapter, struct{}) (any, error) { return nil, nil }),

		bidi.MetricsMethod: onFrame((*frame).metrics),
	}
}

// events is the part of DevTools that the adapter listens to.
func events() map[string]eventHandler {
	return map[string]eventHandler{
		"Target.attachedToTarget":            on((*target).attached),
		"Target.detachedFromTarget":          on((*target).detached),
		"Inspector.targetCrashed":            on((*target).crashed),
		"Inspector.targetReloadedAfterCrash": on((*target).restarted),

		"Page.frameAttached":           on((*target).frameAttached),
		"Page.frameDetached":           on((*target).frameDetached),
		"Page.frameStartedNavigating":  on((*target).frameStartedNavigating),
		"Page.frameNavigated":          on((*target).frameNavigated),
		"Page.frameStoppedLoading":     on((*target).frameStoppedLoading),
		"Page.navigatedWithinDocument": on((*target).navigatedWithinDocument),
		"Page.lifecycleEvent":          on((*target).lifecycleEvent),
		"Page.javascriptDialogOpening": on((*target).dialogOpening),
		"Page.fileChooserOpened":       on((*target).fileChooserOpened),
		"Browser.downloadWillBegin":    on((*target).downloadWillBegin),

		"Runtime.executionContextCreated":   on((*target).realmCreated),
		"Runtime.executionContextDestroyed": on((*target).realmDestroyed),
		"Runtime.executionContextsCleared":  on((*target).realmsCleared),
		"Runtime.consoleAPICalled":          on((*target).consoleCalled),
		"Runtime.exceptionThrown":           on((*target).exceptionThrown),

		"Fetch.requestPaused":       on((*target).requestPaused),
		"Network.requestWillBeSent": on((*target).requestWillBeSent),
	}
}

// onAdapter runs a command with the adapter locked.
func onAdapter[P any](handle func(*adapter, P) (any, error)) command {
	return endpoint.Typed(func(a *adapter, params P) (any, error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		return handle(a, params)
	})
}

// address holds the ways in which a command names what it is for.
type address struct {
	Context      string
	Target       bidi.Target
	UserContext  string
	UserContexts []string
}

func onFound[T, P any](find func(*adapter, address) (T, error), handle func(T, P) (any, error)) command {
	return func(a *adapter, raw json.RawMessage) (any, error) {
		var to address
		if err := json.Unmarshal(raw, &to); err != nil {
			return nil, err
		}
		return onAdapter(func(a *adapter, params P) (any, error) {
			found, err := find(a, to)
			if err != nil {
				return nil, err
			}
			return handle(found, params)
		})(a, raw)
	}
}

func onFrame[P any](handle func(*frame, P) (any, error)) command {
	return onFound(func(a *adapter, to address) (*frame, error) {
		if f := a.frames[to.Context+to.Target.Context]; f != nil {
			return f, nil
		}
		return nil, endpoint.ErrNoSuchFrame
	}, handle)
}

var errNoUserContext = &bidi.Error{Code: bidi.CodeNoSuchUserContext, Message: "the command must name one user context that is open"}

func onUserContext[P any](handle func(*userContext, P) (any, error)) command {
	return onFound(func(a *adapter, to address) (*userContext, error) {
		if len(to.UserContexts) == 1 {
			to.UserContext = to.UserContexts[0]
		}
		if u := a.userContexts[to.UserContext]; u != nil {
			return u, nil
		}
		return nil, errNoUserContext
	}, handle)
}

package chromium

import (
	"strings"

	"github.com/jr-runner/jr/bidi"
)

// userContext is what DevTools calls a browser context.
type userContext struct {
	*adapter
	id string
	// settings hold for its present and future targets.
	settings     settings
	requestTypes requestTypes
	removed      bool
	// userAgent and locale are "" for the browser's own.
	userAgent, locale string
}

func (a *adapter) createUserContext(params bidi.UserContextOptions) (any, error) {
	options := object{}
	if proxy := params.Proxy; proxy.ProxyType == "manual" {
		options["proxyServer"] = "http=" + proxy.HTTPProxy + ";https=" + proxy.SSLProxy
		options["proxyBypassList"] = strings.Join(proxy.NoProxy, ",")
	}
	var created struct{ BrowserContextID string }
	if err := a.callBrowser("Target.createBrowserContext", options, &created); err != nil {
		return nil, err
	}
	u := &userContext{adapter: a, id: created.BrowserContextID}
	a.userContexts[u.id] = u
	if params.AcceptInsecureCerts {
		u.settings.put(setting{documents, "Security.setIgnoreCertificateErrors", object{"ignore": true}})
	}
	// Any ordinary Chromium lets a page write to the clipboard after a click, but the headless shell refuses unless told.
	// That clipboard is the browser's own.
	if !a.headed {
		a.conn.Send("", "Browser.setPermission", object{"browserContextId": u.id, "permission": object{"name": "clipboard-write"}, "setting": "granted"})
	}
	return object{"userContext": u.id}, nil
}

func (u *userContext) remove(struct{}) (any, error) {
	u.removed = true
	delete(u.userContexts, u.id)
	return nil, u.callBrowser("Target.disposeBrowserContext", object{"browserContextId": u.id}, nil)
}

func (u *userContext) setDownloadBehavior(params struct {
	DownloadBehavior struct{ Type, DestinationFolder string }
},
) (any, error) {
	behavior := object{"browserContextId": u.id, "behavior": "deny", "eventsEnabled": true}
	if params.DownloadBehavior.Type == "allowed" {
		behavior["behavior"], behavior["downloadPath"] = "allow", params.DownloadBehavior.DestinationFolder
	}
	return nil, u.callBrowser("Browser.setDownloadBehavior", behavior, nil)
}

func (t *target) downloadWillBegin(e struct{ FrameID, URL, SuggestedFilename string }) {
	if f := t.frames[e.FrameID]; f != nil {
		info := f.navigationInfo(f.navigation)
		if info.URL, info.SuggestedFilename = e.URL, e.SuggestedFilename; e.URL != f.requested {
			// A link with the download attribute is no navigation, and ends none.
			info.Navigation = ""
		}
		emit(f.userContext, bidi.DownloadWillBegin, info)
	}
}

func (u *userContext) setPermission(params struct {
	Descriptor    object
	State, Origin string
},
) (any, error) {
	return nil, u.callBrowser("Browser.setPermission", object{
		"browserContextId": u.id, "permission": params.Descriptor, "setting": params.State, "origin": params.Origin,
	}, nil)
}

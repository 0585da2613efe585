package webkit

import (
	"cmp"
	"strconv"

	"github.com/jr-runner/jr/bidi"
)

type frameEvent struct{ FrameID string }

// on handles an inspector event with the tab locked.
func on[T any](t *tab, event bidi.Event[T], handle func(T)) {
	event.On(t.inspector, func(params T) {
		t.mu.Lock()
		defer t.mu.Unlock()
		handle(params)
	})
}

// listenToFrames turns the inspector's page events into those of BiDi's browsingContext module.
func (t *tab) listenToFrames() {
	on(t, "Page.frameStartedLoading", func(e frameEvent) { t.startNavigation(e.FrameID) })
	loaded := true
	on(t, "Page.frameNavigated", func(e struct{ Frame frameInfo }) {
		f := t.frame(e.Frame.ID)
		t.announce(e.Frame)
		f.url, f.loader, f.committed = e.Frame.URL, e.Frame.LoaderID, true
		f.endDocument()
		if e.Frame.ID == t.mainFrame {
			t.unannounced, loaded = false, false
		}
		emit(t.adapter, bidi.NavigationCommitted, t.navigationInfo(e.Frame.ID))
	})
	on(t, "Page.loadEventFired", func(struct{}) {
		if f := t.frame(t.mainFrame); f.committed || f.navigation == "" {
			loaded = true
			emit(t.adapter, bidi.Load, t.navigationInfo(t.mainFrame))
		}
	})
	var lastFailed, documentRequest string
	on(t, "Network.requestWillBeSent", func(e struct{ RequestID, FrameID, Type string }) {
		if e.Type == "Document" && e.FrameID == t.mainFrame {
			documentRequest = e.RequestID
		}
	})
	on(t, "Network.loadingFailed", func(e struct {
		RequestID string
		Canceled  bool
	},
	) {
		if f := t.frame(t.mainFrame); e.RequestID == documentRequest && !e.Canceled && !f.committed {
			f.failedNavigation = cmp.Or(f.navigation, lastFailed)
		}
	})
	on(t, "Page.frameStoppedLoading", func(e frameEvent) {
		f := t.frame(e.FrameID)
		if f.navigation != "" && !f.committed {
			emit(t.adapter, bidi.NavigationFailed, t.navigationInfo(e.FrameID))
			lastFailed = f.navigation
		}
		if e.FrameID == t.mainFrame && !loaded {
			// A document whose loading was cut short has no load event, and never becomes complete.
			loaded = true
			emit(t.adapter, bidi.Load, t.navigationInfo(e.FrameID))
		}
		f.navigation = ""
	})
	on(t, "Page.frameDetached", func(e frameEvent) {
		f := t.frame(e.FrameID)
		f.endDocument()
		delete(t.frames, e.FrameID)
		emit(t.adapter, bidi.ContextDestroyed, bidi.ContextInfo{Context: t.contextOf(e.FrameID), Parent: f.parent, UserContext: t.browser.id})
	})
}

func (t *tab) frame(id string) *frame {
	if t.frames[id] == nil {
		t.frames[id] = &frame{document: &document{}}
	}
	return t.frames[id]
}

// announce reports a frame that is new, and says whether it was.
func (t *tab) announce(info frameInfo) bool {
	f := t.frame(info.ID)
	if f.url != "" {
		return false
	}
	f.url = cmp.Or(info.URL, "about:blank")
	if info.ParentID != "" {
		f.parent = t.contextOf(info.ParentID)
	}
	emit(t.adapter, bidi.ContextCreated, bidi.ContextInfo{Context: t.contextOf(info.ID), Parent: f.parent, URL: f.url, UserContext: t.browser.id})
	return true
}

func (t *tab) startNavigation(frameID string) {
	t.navigationCount++
	f := t.frame(frameID)
	f.navigation, f.committed, f.failedNavigation = cmp.Or(f.failedNavigation, t.id+"#"+strconv.Itoa(t.navigationCount)), false, ""
	emit(t.adapter, bidi.NavigationStarted, t.navigationInfo(frameID))
}

func (t *tab) navigationInfo(frameID string) bidi.NavigationInfo {
	f := t.frame(frameID)
	return bidi.NavigationInfo{Context: t.contextOf(frameID), Navigation: f.navigation, URL: f.url}
}

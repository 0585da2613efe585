package chromium

import (
	"cmp"
	"errors"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

func (f *frame) navigationInfo(navigation string) bidi.NavigationInfo {
	return bidi.NavigationInfo{Context: f.id, Navigation: navigation, URL: f.url}
}

func (f *frame) startNavigation(loader, url string) {
	// The blank page that a frame begins with is no navigation in BiDi.
	if loader == f.navigation || loader == f.document || f.document == "" && url == blank {
		return
	}
	f.endNavigation(bidi.NavigationAborted)
	f.navigation, f.requested = loader, url
	f.started++
	emit(f.userContext, bidi.NavigationStarted, bidi.NavigationInfo{Context: f.id, Navigation: loader, URL: url})
}

// endNavigation ends the pending navigation, if there is one, without a document.
func (f *frame) endNavigation(event bidi.Event[bidi.NavigationInfo]) {
	if f.navigation != "" {
		emit(f.userContext, event, bidi.NavigationInfo{Context: f.id, Navigation: f.navigation, URL: f.requested})
		f.navigation = ""
	}
}

func (t *target) frameStartedNavigating(e struct{ FrameID, LoaderID, URL, NavigationType string }) {
	if f := t.frames[e.FrameID]; f != nil && !strings.HasSuffix(strings.ToLower(e.NavigationType), "samedocument") {
		f.startNavigation(e.LoaderID, e.URL)
	}
}

func (t *target) frameNavigated(e struct{ Frame frameInfo }) {
	info := e.Frame
	f := t.addFrame(info.ID, info.ParentID, "")
	if f == nil || f.document == "" && isInitial(info.URL) && f.requested != blank {
		return
	}
	f.removeChildren()
	f.url = cmp.Or(info.UnreachableURL, info.URL+info.URLFragment)
	if f.navigation == "" {
		f.startNavigation(info.LoaderID, f.url)
	}
	// A later navigation may have begun while this one was arriving.
	if f.navigation == info.LoaderID {
		if info.UnreachableURL != "" {
			f.endNavigation(bidi.NavigationFailed)
		}
		f.navigation = ""
	}
	f.document = info.LoaderID
	emit(f.userContext, bidi.NavigationCommitted, f.navigationInfo(f.document))
	if f.closing {
		f.requestClose()
	}
}

// frameStoppedLoading is the only word on a navigation that brought no document.
func (t *target) frameStoppedLoading(e struct{ FrameID string }) {
	f := t.frames[e.FrameID]
	if f == nil || f.navigation == "" {
		return
	}
	// The word comes from the browser, and may overtake that of a document from the frame's process.
	navigation := f.navigation
	sendThen(f.target, "Page.enable", nil, func(struct{}, error) {
		if f.navigation == navigation && !f.removed {
			f.endNavigation(bidi.NavigationFailed)
		}
	})
}

func (t *target) navigatedWithinDocument(e struct{ FrameID, URL, NavigationType string }) {
	f := t.frames[e.FrameID]
	if f == nil {
		return
	}
	event := bidi.HistoryUpdated
	if f.url = e.URL; e.NavigationType == "fragment" {
		event = bidi.FragmentNavigated
	}
	emit(f.userContext, event, f.navigationInfo(""))
}

var lifecycleEvents = map[string]bidi.Event[bidi.NavigationInfo]{"DOMContentLoaded": bidi.DOMContentLoaded, "load": bidi.Load}

func (t *target) lifecycleEvent(e struct{ FrameID, LoaderID, Name string }) {
	event, wanted := lifecycleEvents[e.Name]
	if f := t.frames[e.FrameID]; wanted && f != nil && (f.document == e.LoaderID || f.document == "") {
		emit(f.userContext, event, f.navigationInfo(f.document))
	}
}

// navigate returns once the navigation has begun. The browser answers only when it has ended.
func (f *frame) navigate(params struct{ URL string }) (any, error) {
	var answered bool
	var failure error
	before := f.started
	sendThen(f.target, "Page.navigate", object{"frameId": f.id, "url": params.URL}, func(answer struct{ LoaderID, ErrorText string }, err error) {
		if answered, failure = true, err; answer.ErrorText != "" {
			failure = errors.New(answer.ErrorText)
		}
		// A page that is still loading does not stop loading because a navigation away from it was called off.
		if answer.ErrorText == "net::ERR_ABORTED" && f.navigation == answer.LoaderID {
			f.endNavigation(bidi.NavigationFailed)
		}
	})
	if err := f.await(func() bool { return answered || f.started > before || f.removed }); err != nil {
		return nil, err
	}
	return nil, failure
}

func (f *frame) reload(struct{}) (any, error) { return nil, f.tab().call("Page.reload", nil, nil) }

func (f *frame) traverseHistory(params struct{ Delta int }) (any, error) {
	var history struct {
		CurrentIndex int
		Entries      []struct{ ID int }
	}
	if err := f.tab().call("Page.getNavigationHistory", nil, &history); err != nil {
		return nil, err
	}
	index := history.CurrentIndex + params.Delta
	if index < 0 || index >= len(history.Entries) {
		return nil, &bidi.Error{Code: bidi.CodeNoSuchHistoryEntry, Message: "there is no such page in the history"}
	}
	return nil, f.tab().call("Page.navigateToHistoryEntry", object{"entryId": history.Entries[index].ID}, nil)
}

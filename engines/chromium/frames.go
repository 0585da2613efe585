package chromium

import (
	"slices"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

const blank = "about:blank"

var errGone = endpoint.ErrNoSuchFrame

// frame is a browsing context: a tab's main frame, or a frame inside one.
type frame struct {
	// target is the one whose process holds the frame's document. A navigation may change it.
	*target
	id       string
	parent   *frame
	children []*frame
	opener   string
	removed  bool

	url string
	// document and navigation are the loader ids of the present document and of the one on its way.
	document, navigation string
	// requested is the URL of the latest navigation, and started counts them.
	requested string
	started   int

	// These are for a tab.
	closing bool
	input   inputState
}

func (f *frame) tab() *frame {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

func (f *frame) info() bidi.ContextInfo {
	info := bidi.ContextInfo{Context: f.id, URL: f.url, UserContext: f.userContext.id, OriginalOpener: f.opener}
	if f.parent != nil {
		info.Parent = f.parent.id
	}
	return info
}

// addFrame announces a frame that is new. A known one has moved to this target.
func (t *target) addFrame(id, parentID, opener string) *frame {
	if f := t.frames[id]; f != nil {
		f.target = t
		return f
	}
	f := &frame{target: t, id: id, parent: t.frames[parentID], opener: opener, url: blank}
	if f.parent != nil {
		f.parent.children = append(f.parent.children, f)
	} else if id != t.id || t.kind != tab {
		// Its parent has left the page.
		return nil
	}
	t.frames[id] = f
	emit(t.userContext, bidi.ContextCreated, f.info())
	return f
}

func (t *target) adoptRootFrame(info targetInfo) {
	t.addFrame(t.id, info.ParentFrameID, info.OpenerFrameID)
}

func (t *target) frameAttached(e struct{ FrameID, ParentFrameID string }) {
	t.addFrame(e.FrameID, e.ParentFrameID, "")
}

func (t *target) frameDetached(e struct{ FrameID, Reason string }) {
	// A swap moves the frame to another process, and its new target says so.
	if f := t.frames[e.FrameID]; f != nil && e.Reason != "swap" {
		f.remove()
	}
}

func (f *frame) remove() {
	if f.removed {
		return
	}
	f.removeChildren()
	f.removed = true
	delete(f.frames, f.id)
	if f.parent != nil {
		f.parent.children = slices.DeleteFunc(f.parent.children, func(other *frame) bool { return other == f })
	}
	emit(f.userContext, bidi.ContextDestroyed, f.info())
}

func (f *frame) removeChildren() {
	children := f.children
	f.children = nil
	for _, child := range children {
		child.remove()
	}
}

type frameInfo struct{ ID, ParentID, LoaderID, URL, URLFragment, UnreachableURL string }

type frameTree struct {
	Frame       frameInfo
	ChildFrames []frameTree
}

// catchUp learns what the target's process did before it had its settings. A tab that
// a link opens gets its process together with its first document, and that can come first.
func (t *target) catchUp() {
	sendThen(t, "Page.getFrameTree", nil, func(answer struct{ FrameTree frameTree }, err error) {
		if err == nil {
			t.adopt(answer.FrameTree)
		}
	})
	// This repeats the stages that each document has already reached.
	sendThen(t, "Page.setLifecycleEventsEnabled", object{"enabled": true}, func(struct{}, error) { t.ready = true })
}

func (t *target) adopt(tree frameTree) {
	info := tree.Frame
	f := t.frames[info.ID]
	if f == nil {
		if f = t.addFrame(info.ID, info.ParentID, ""); f == nil {
			return
		}
	}
	if f.target == t && info.LoaderID != f.document && !isInitial(info.URL) {
		t.frameNavigated(struct{ Frame frameInfo }{info})
	}
	for _, child := range tree.ChildFrames {
		t.adopt(child)
	}
}

// isInitial picks out the ways in which DevTools spells the URL of the document that a frame begins with.
func isInitial(url string) bool { return url == "" || url == ":" || url == blank }

package page

import (
	"slices"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

// maxTabs bounds a storm of popups. Further ones are closed as they open.
const maxTabs = 20

// frame is a browsing context: a tab, or a frame inside one. The session's lock guards it.
type frame struct {
	id       string
	parent   *frame
	children []*frame
	gone     bool
	url      string

	// navigation is the latest one, which is pending until it has a document or has failed.
	navigation string
	// requested is the URL that it last asked for.
	requested string
	pending   bool
	failed    bool
	loaded    bool
	// starts, documents and moves count the navigations begun, those that brought a document, and those within one.
	starts, documents, moves int

	// element is the page script's id, in the parent, of the element that holds the frame.
	element int
}

func (f *frame) tab() *frame {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

func (f *frame) withDescendants() []*frame {
	all := []*frame{f}
	for _, child := range f.children {
		all = append(all, child.withDescendants()...)
	}
	return all
}

// on handles an event with the session locked, and wakes whoever waits.
func on[T any](s *Session, event bidi.Event[T], handle func(T)) {
	s.listeners = append(s.listeners, event.On(s.client, func(params T) {
		s.mu.Lock()
		defer s.mu.Unlock()
		handle(params)
		s.wake()
	}))
}

func (s *Session) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Session) onNavigation(event bidi.Event[bidi.NavigationInfo], handle func(*frame, bidi.NavigationInfo)) {
	on(s, event, func(e bidi.NavigationInfo) {
		if f := s.frames[e.Context]; f != nil {
			handle(f, e)
		}
	})
}

func (s *Session) listenToContexts() {
	on(s, bidi.ContextCreated, s.addFrame)
	on(s, bidi.ContextDestroyed, func(e bidi.ContextInfo) { s.removeFrame(s.frames[e.Context]) })
	s.onNavigation(bidi.NavigationStarted, func(f *frame, e bidi.NavigationInfo) {
		if e.Navigation != f.navigation {
			f.navigation, f.requested, f.pending, f.failed = e.Navigation, e.URL, true, false
		}
		f.starts++
		s.activityCount++
	})
	committed := func(f *frame, e bidi.NavigationInfo) {
		f.pending = f.pending && e.Navigation != f.navigation
		f.url, f.loaded = e.URL, false
		f.documents++
		s.keepBlobs(f)
	}
	s.onNavigation(bidi.NavigationCommitted, committed)
	s.onNavigation(bidi.DOMContentLoaded, func(f *frame, e bidi.NavigationInfo) {
		// Chromium may be too late to see a popup's first document arrive.
		if f.pending && e.Navigation == f.navigation && f.documents == 0 && e.URL != blank {
			committed(f, e)
		}
	})
	s.onNavigation(bidi.Load, func(f *frame, _ bidi.NavigationInfo) {
		f.loaded = true
		// The new document may not have been there to call when it was committed.
		s.keepBlobs(f)
	})
	ended := func(f *frame, e bidi.NavigationInfo) { f.pending = f.pending && e.Navigation != f.navigation }
	s.onNavigation(bidi.NavigationFailed, func(f *frame, e bidi.NavigationInfo) {
		if e.Navigation == f.navigation {
			s.failNavigation(f)
		}
	})
	s.onNavigation(bidi.NavigationAborted, ended)
	moved := func(f *frame, e bidi.NavigationInfo) {
		ended(f, e)
		f.url = e.URL
		f.moves++
	}
	s.onNavigation(bidi.FragmentNavigated, moved)
	s.onNavigation(bidi.HistoryUpdated, moved)
	s.onNavigation(bidi.DownloadWillBegin, func(f *frame, e bidi.NavigationInfo) {
		ended(f, e)
		s.activityCount++
		s.config.Download(s.newDownload(f, e))
	})
}

// failNavigation ends a pending navigation that will bring no document. A popup that was opened for it is closed, as some engines do.
func (s *Session) failNavigation(f *frame) {
	if !f.pending {
		return
	}
	f.pending, f.failed = false, true
	if f.parent == nil && f != s.current && f.url == blank {
		s.removeFrame(f)
		go func() { _ = s.client.CloseTab(s.ctx, f.id) }()
	}
}

// NoDocumentFrom says that a navigation to the URL is being answered with nothing to show. Not every engine reports that.
func (s *Session) NoDocumentFrom(url string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	url, _, _ = strings.Cut(url, "#")
	for _, f := range s.frames {
		if requested, _, _ := strings.Cut(f.requested, "#"); requested == url {
			s.failNavigation(f)
		}
	}
	s.wake()
}

func (s *Session) addFrame(e bidi.ContextInfo) {
	parent := s.frames[e.Parent]
	if s.frames[e.Context] != nil || parent == nil && (e.Parent != "" || e.UserContext != s.userContext) {
		return
	}
	f := &frame{id: e.Context, parent: parent, url: e.URL}
	s.frames[f.id] = f
	switch {
	case parent != nil:
		parent.children = append(parent.children, f)
	case len(s.tabs) < maxTabs:
		s.tabs, s.behindPopup = append(s.tabs, f), true
		s.activityCount++
	default:
		s.behindPopup = true
		go func() { _ = s.client.CloseTab(s.ctx, f.id) }()
	}
}

func (s *Session) removeFrame(f *frame) {
	if f == nil {
		return
	}
	for _, inner := range f.withDescendants() {
		inner.gone = true
		delete(s.frames, inner.id)
	}
	isIt := func(other *frame) bool { return other == f }
	if f.parent != nil {
		f.parent.children = slices.DeleteFunc(f.parent.children, isIt)
		return
	}
	index := slices.Index(s.tabs, f)
	s.tabs = slices.DeleteFunc(s.tabs, isIt)
	if s.current == f && len(s.tabs) > 0 {
		s.current, s.behindPopup = s.tabs[max(0, index-1)], true
	}
}

func (s *Session) top() *frame { return locked(s, func() *frame { return s.current }) }

package page

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/clock"
)

const (
	blank = "about:blank"
	// A document whose loading was stopped fires no load event, so a wait this long asks the page.
	loadEventWait = 250 * time.Millisecond
)

// Navigate opens a URL in the current tab and waits for its load.
func (s *Session) Navigate(ctx context.Context, url string) error {
	err := s.runNavigation(ctx, strings.Contains(url, "#"), func(ctx context.Context, id string) error { return s.client.Navigate(ctx, id, url) })
	if err == nil && s.KnownURL() == blank {
		// WebKit shows a blank page for a port that browsers keep away from.
		return ErrNoDocument
	}
	return err
}

// Reload loads the page again.
func (s *Session) Reload(ctx context.Context) error {
	return s.runNavigation(ctx, false, s.client.Reload)
}

// Traverse goes back (-1) or forward (1).
func (s *Session) Traverse(ctx context.Context, delta int) error {
	traverse := func(delta int) error {
		return s.runNavigation(ctx, true, func(ctx context.Context, id string) error { return s.client.TraverseHistory(ctx, id, delta) })
	}
	err := traverse(delta)
	if err == nil && locked(s, func() bool { return s.current.url == blank }) {
		// Only some engines keep the blank page that a tab begins with.
		if err := traverse(-delta); err != nil {
			return err
		}
	} else if !bidi.HasCode(err, bidi.CodeNoSuchHistoryEntry) {
		return err
	}
	if delta < 0 {
		return errors.New("there is no page to go back to")
	}
	return errors.New("there is no page to go forward to")
}

// runNavigation sends a command that navigates, and follows the navigation by its events: the command's
// own answer comes early, late or never, depending on the engine and on what the page does.
// Unless it may stay within the document, a move there is the old page's own doing.
func (s *Session) runNavigation(parent context.Context, mayStay bool, command func(ctx context.Context, id string) error) error {
	ctx, cancel := s.config.Clock.WithTimeout(parent, s.LoadTimeout())
	defer cancel()
	if err := s.bringToFront(ctx); err != nil {
		return s.loadError(s.top(), err)
	}
	// In Firefox, a navigation that is just changing processes would win over the new one.
	_ = s.awaitAtMost(ctx, navigationStartWait, func() bool { return !s.current.pending })
	before := s.baseline()
	tab := before.tab
	answered, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() {
		err := command(answered, tab.id)
		if err == nil {
			// A command that set nothing off, such as a move to the fragment already shown.
			err = clock.Sleep(answered, navigationStartWait)
		}
		fail(err)
	}()
	err := s.await(answered, func() bool { return tab.gone || tab.starts > before.starts || mayStay && tab.moves > before.moves })
	if err != nil && (ctx.Err() != nil || !errors.Is(err, context.Canceled)) && !s.startedSince(ctx, before) {
		if bidi.HasCode(err, bidi.CodeUnknownError) {
			return fmt.Errorf("%w: %w", ErrNoDocument, err)
		}
		return s.loadError(tab, err)
	}
	if err := s.awaitLoad(ctx, tab); err != nil {
		return s.loadError(tab, err)
	}
	if locked(s, func() bool { return tab.failed && tab.starts > before.starts }) {
		return ErrNoDocument
	}
	return nil
}

// ErrNoDocument says that a navigation ended without a page: the browser gave up, or there was nothing to show.
var ErrNoDocument = errors.New("the browser did not load the page")

// awaitLoad waits until a frame has no navigation under way and its document has loaded.
func (s *Session) awaitLoad(ctx context.Context, f *frame) error {
	for {
		if err := s.await(ctx, func() bool { return f.gone || !f.pending }); err != nil {
			return err
		}
		if err := s.awaitAtMost(ctx, loadEventWait, func() bool { return f.gone || f.pending || f.loaded }); err != nil {
			return err
		}
		state := locked(s, func() frame { return *f })
		switch {
		case state.gone || state.loaded && !state.pending:
			return nil
		case state.pending:
			continue
		}
		asking, stop := s.until(ctx, func() bool { return f.gone || f.loaded || f.starts > state.starts })
		var errorPage bool
		err := s.call(asking, f, "documentState", args{"until": "load"}, &errorPage)
		stop()
		if err == nil && s.client.Drain(ctx) == nil {
			s.mu.Lock()
			if f.documents == state.documents {
				f.loaded, f.failed = true, f.failed || errorPage
			}
			s.mu.Unlock()
		}
	}
}

// until returns a context that ends when a condition holds.
func (s *Session) until(parent context.Context, holds func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		_ = s.await(ctx, holds)
		cancel()
	}()
	return ctx, cancel
}

func (s *Session) loadError(f *frame, err error) error {
	if !errors.Is(err, clock.ErrTimeout) {
		return err
	}
	if locked(s, func() bool { return f.pending }) {
		return &TimeoutError{Limit: s.LoadTimeout(), Saw: "the server has not answered", Stuck: true}
	}
	return &TimeoutError{Limit: s.LoadTimeout(), Saw: "the page has not finished loading"}
}

// AwaitDocument waits for "load" or "domcontentloaded" in the current tab.
func (s *Session) AwaitDocument(parent context.Context, state string) error {
	ctx, cancel := s.config.Clock.WithTimeout(parent, s.LoadTimeout())
	defer cancel()
	tab := s.top()
	if state == "load" {
		return s.loadError(tab, s.awaitLoad(ctx, tab))
	}
	for {
		err := s.await(ctx, func() bool { return !tab.pending })
		if err == nil {
			err = s.call(ctx, tab, "documentState", args{"until": state}, nil)
		}
		if !errors.Is(err, errDetached) || locked(s, func() bool { return tab.gone }) {
			return s.loadError(tab, err)
		}
	}
}

// Document identifies the current tab's document.
func (s *Session) Document() Element { return s.element(s.top(), 0) }

// AwaitRest waits a moment for navigations that are being called off to end.
func (s *Session) AwaitRest(ctx context.Context) {
	_ = s.awaitAtMost(ctx, navigationStartWait, func() bool {
		return !slices.ContainsFunc(s.tabs, func(tab *frame) bool { return tab.pending })
	})
}

// Sleep waits for a time, unless the browser ends.
func (s *Session) Sleep(ctx context.Context, length time.Duration) error {
	return s.awaitAtMost(ctx, length, func() bool { return false })
}

// URL returns the current tab's URL. It is one attempt for Retry.
func (s *Session) URL(ctx context.Context) (string, error) { return s.urlOf(ctx, s.top()) }

func (s *Session) urlOf(ctx context.Context, f *frame) (string, error) {
	value, err := s.function(ctx, f, bidi.Call{Declaration: "() => location.href"})
	return value.Text(), err
}

// LastURL is URL for a page that may be stuck or gone: then it gives the last one heard of.
func (s *Session) LastURL(parent context.Context) string {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	if !locked(s, func() bool { return s.current.pending }) {
		if url, err := s.URL(ctx); err == nil {
			return url
		}
	}
	return s.KnownURL()
}

// ForgetURL begins a step for ReadURL.
func (s *Session) ForgetURL() { s.readURL = "" }

// ReadURL is LastURL without a round trip, if the step has read the page.
func (s *Session) ReadURL(ctx context.Context) string {
	if s.readURL == "" {
		return s.LastURL(ctx)
	}
	return s.readURL
}

// KnownURL is the last URL that an event gave for the current tab.
func (s *Session) KnownURL() string { return locked(s, func() string { return s.current.url }) }

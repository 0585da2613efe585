package page

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Tab describes an open tab.
type Tab struct {
	Title, URL string
	Current    bool

	frame *frame
}

// Is reports whether two results of [Session.KnownTabs] are the same tab.
func (t Tab) Is(other Tab) bool { return t.frame == other.frame }

// KnownTabs lists the tabs as events have told of them, without their titles.
func (s *Session) KnownTabs() (tabs []Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, tab := range s.tabs {
		tabs = append(tabs, Tab{URL: tab.url, Current: tab == s.current, frame: tab})
	}
	return tabs
}

// Tabs lists the open tabs in the order of their opening.
func (s *Session) Tabs(ctx context.Context) (tabs []Tab, err error) {
	err = s.Retry(ctx, 0, func(ctx context.Context) error {
		open, err := s.openTabs(ctx)
		if err != nil {
			return err
		}
		tabs = make([]Tab, len(open))
		for i, tab := range open {
			tabs[i].Current = tab == s.top()
			if tabs[i].URL, err = s.urlOf(ctx, tab); err != nil {
				return err
			}
			if err := s.call(ctx, tab, "title", nil, &tabs[i].Title); err != nil {
				return err
			}
		}
		return nil
	})
	return tabs, err
}

func (s *Session) openTabs(ctx context.Context) ([]*frame, error) {
	if _, err := s.client.Tabs(ctx); err != nil {
		return nil, err
	}
	err := s.client.Drain(ctx)
	return locked(s, func() []*frame { return slices.Clone(s.tabs) }), err
}

// SwitchTab waits for a tab to exist, makes it the current one, and waits for its load.
func (s *Session) SwitchTab(ctx context.Context, index int) error {
	err := s.Retry(ctx, 0, func(ctx context.Context) error {
		open, err := s.openTabs(ctx)
		if err != nil {
			return err
		}
		if index >= len(open) {
			return NotYet(fmt.Sprintf("there is no tab %d; the last is %d", index, len(open)-1))
		}
		s.mu.Lock()
		s.current, s.behindPopup = open[index], true
		s.mu.Unlock()
		return s.bringToFront(ctx)
	})
	if err != nil {
		return err
	}
	return s.AwaitDocument(ctx, "load")
}

// CloseTab closes the current tab, and goes to the one before it.
func (s *Session) CloseTab(parent context.Context) error {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	before := s.baseline()
	if len(before.tabs) == 1 {
		return errors.New("the last tab cannot be closed")
	}
	if err := s.client.CloseTab(ctx, before.tab.id); err != nil {
		return err
	}
	return s.await(ctx, func() bool { return before.tab.gone })
}

// bringToFront brings the current tab back to the front, since one behind a popup draws no frames.
func (s *Session) bringToFront(ctx context.Context) error {
	s.mu.Lock()
	tab, behindPopup, gone := s.current, s.behindPopup, s.current.gone
	s.behindPopup = false
	s.mu.Unlock()
	switch {
	case gone:
		return errTabClosed
	case behindPopup:
		return s.client.Activate(ctx, tab.id)
	}
	return nil
}

package webkit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jr-runner/jr/bidi"
)

const (
	// The inspector lists only the first page, but numbers the others in order
	// after the automation session, and serves whichever is asked for.
	automationNumber = 2
	// A page that closed before it was found leaves a number that stays silent.
	silence          = time.Second
	maxSilentNumbers = 5

	patrolInterval = 200 * time.Millisecond
)

// discoverTabs connects to the windows that have appeared. WebKit sends no event for a new one.
func (b *browser) discoverTabs() error {
	b.discovering.Lock()
	defer b.discovering.Unlock()
	for silent := 0; silent < maxSilentNumbers; {
		windows, err := b.unknownWindows()
		if err != nil || len(windows) == 0 {
			return err
		}
		number := b.nextPage + silent
		ctx, cancel := context.WithTimeout(b.ctx, silence)
		if number == 1 {
			ctx = b.ctx
		}
		inspector, err := inspect(ctx, b.inspectorPort, number)
		cancel()
		if err != nil {
			silent++
			continue
		}
		b.nextPage, silent = max(number, automationNumber)+1, 0
		if err := b.attach(inspector, number, windows); err != nil {
			_ = inspector.Close()
			if number == 1 {
				return err
			}
		}
	}
	return errors.New("a new tab cannot be inspected")
}

func (b *browser) unknownWindows() ([]string, error) {
	tabs := b.openTabs()
	windows, err := b.driver.WindowHandles()
	for _, t := range tabs {
		if err == nil && !slices.Contains(windows, t.window) {
			// The inspector says nothing when a window closes.
			_ = t.inspector.Close()
		}
		windows = slices.DeleteFunc(windows, func(window string) bool { return window == t.window })
	}
	return windows, err
}

// windowOf tells which of several new windows a tab is in, by a mark that the inspector sets and WebDriver reads.
func (t *tab) windowOf(candidates []string) (string, error) {
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	mark := fmt.Sprintf("window[Symbol.for(%q)]", t.id)
	if err := t.evaluate(mark + " = true"); err != nil {
		return "", err
	}
	for _, window := range candidates {
		var marked any
		err := t.driver.in(t.ctx, window, func() (err error) {
			marked, err = t.driver.ExecuteScript("return "+mark+" && delete "+mark, []any{})
			return err
		})
		if err == nil && marked == true {
			return window, nil
		}
	}
	return "", errors.New("a new tab has no window")
}

// watch waits for the end of a tab, which is a crash if its window stays.
func (t *tab) watch() {
	select {
	case <-t.inspector.Done():
	case <-t.ctx.Done():
		_ = t.inspector.Close()
		return
	}
	windows, err := t.driver.WindowHandles()
	if t.ctx.Err() != nil {
		return
	}
	if err == nil && slices.Contains(windows, t.window) {
		t.End(errPageGone)
		return
	}
	t.browser.mu.Lock()
	t.tabs = slices.DeleteFunc(t.tabs, func(other *tab) bool { return other == t })
	t.browser.mu.Unlock()
	emit(t.adapter, bidi.ContextDestroyed, bidi.ContextInfo{Context: t.id, UserContext: t.browser.id})
}

// patrol finds what no event announces: dead helpers, blank popups, and dialogs that bootstrap.js did not see.
func (b *browser) patrol() {
	ticker := time.NewTicker(patrolInterval)
	defer ticker.Stop()
	// Discovery waits for a page that a dialog has stopped, so it must not hold up the dialog's answer.
	idle := make(chan struct{}, 1)
	helpers := helpers{parent: b.processes[0].PID(), first: map[string]string{}}
	for {
		if err := helpers.check(); err != nil && b.ctx.Err() == nil {
			b.End(err)
		}
		select {
		case <-b.ctx.Done():
			return
		case <-ticker.C:
		}
		select {
		case idle <- struct{}{}:
			go func() {
				_ = b.discoverTabs()
				<-idle
			}()
		default:
			b.dismissStrayDialogs()
		}
		for _, t := range b.openTabs() {
			t.checkForDialog()
		}
	}
}

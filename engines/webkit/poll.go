package webkit

import (
	"slices"
	"time"

	"github.com/jr-runner/jr/bidi"
)

const pollInterval = 200 * time.Millisecond

// awaitEnd waits for the end of a tab, which is a crash if its window stays.
func (t *tab) awaitEnd() {
	defer close(t.ended)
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

// poll finds what no event announces: dead child processes, blank popups, and dialogs that bootstrap.js did not see.
func (b *browser) poll() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	// Discovery waits for a page that a dialog has stopped, so it must not hold up the dialog's answer.
	idle := make(chan struct{}, 1)
	children := childProcesses{parent: b.processes[0].PID(), first: map[string]string{}}
	for {
		if err := children.check(); err != nil && b.ctx.Err() == nil {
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

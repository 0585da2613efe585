package webkit

import (
	"context"
	"time"

	"github.com/jr-runner/jr/bidi"
)

// bootstrap.js announces a dialog just before it opens.
const dialogLag = 5 * time.Second

func (t *tab) handleUserPrompt(params struct {
	Accept   bool
	UserText *string
},
) (any, error) {
	answer := func() error {
		if !params.Accept {
			return t.driver.DismissAlert()
		}
		if params.UserText != nil {
			if err := t.driver.post(t.ctx, "/alert/text", object{"text": *params.UserText}); err != nil {
				return err
			}
		}
		return t.driver.AcceptAlert()
	}
	// The page runs again if the dialog was suppressed, as in a sandboxed frame or while unloading.
	running, stop := context.WithTimeout(t.ctx, dialogLag)
	defer stop()
	go func() {
		_ = t.barrier(running)
		stop()
	}()
	defer t.setDialog(false)
	for {
		err := t.driver.interrupt(t.window, answer)
		if !hasCode(err, bidi.CodeNoSuchAlert) {
			return nil, err
		}
		select {
		case <-running.Done():
			return nil, &bidi.Error{Code: bidi.CodeNoSuchAlert, Message: "no dialog is open"}
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// setDialog returns the state before.
func (t *tab) setDialog(open bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	was := t.dialog
	t.dialog = open
	return was
}

// checkForDialog looks for an unannounced dialog when the page has not answered since the last poll.
// A new window can open one before bootstrap.js has reached it.
func (t *tab) checkForDialog() {
	t.mu.Lock()
	stuck, announced := t.probing, t.dialog
	t.probing = true
	t.mu.Unlock()
	if !stuck {
		go func() {
			_ = t.barrier(t.ctx)
			t.mu.Lock()
			defer t.mu.Unlock()
			t.probing = false
		}()
		return
	}
	if announced {
		return
	}
	var message string
	err := t.driver.interrupt(t.window, func() (err error) {
		message, err = t.driver.AlertText()
		return err
	})
	if err == nil && t.inspector.Drain(t.ctx) == nil && !t.setDialog(true) {
		emit(t.adapter, bidi.UserPromptOpened, bidi.UserPrompt{Context: t.id, Type: "confirm", Message: message})
	}
}

// dismissStrayDialogs frees the page process from a dialog in a window that is not yet a tab.
func (b *browser) dismissStrayDialogs() {
	windows, _ := b.unknownWindows()
	for _, window := range windows {
		_ = b.driver.interrupt(window, b.driver.DismissAlert)
	}
}

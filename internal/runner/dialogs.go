package runner

import (
	"context"
	"sync"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

const maxDialogs = 100

// dialogs holds the answer for the next dialog, and those that have opened since the last step ended.
type dialogs struct {
	mu     sync.Mutex
	next   *journeyfmt.Dialog
	opened []result.Dialog
}

func (d *dialogs) take() []result.Dialog {
	d.mu.Lock()
	defer d.mu.Unlock()
	opened := d.opened
	d.opened = nil
	return opened
}

func setDialogAnswer(_ context.Context, s *Session, c journeyfmt.Dialog) error {
	s.dialogs.mu.Lock()
	defer s.dialogs.mu.Unlock()
	s.dialogs.next = &c
	return nil
}

// onDialog gives the answer that a dialog command has set, or else the one that changes least.
func (s *Session) onDialog(kind, message string) (accept bool, text *string) {
	d := &s.dialogs
	d.mu.Lock()
	defer d.mu.Unlock()
	answer := journeyfmt.Dialog{Accept: kind == "alert" || kind == "beforeunload"}
	if d.next != nil {
		answer, d.next = *d.next, nil
	}
	if gap := s.gap("dialog dismiss " + kind); gap != nil && !answer.Accept {
		answer.Accept = true
		s.guard.FailAtEnd(gap)
	}
	if kind == "beforeunload" {
		// The text is the browser's own, and differs between engines.
		message = ""
	}
	if len(d.opened) < maxDialogs {
		d.opened = append(d.opened, result.Dialog{
			Line: s.guard.Line(), Type: kind, Accepted: answer.Accept, Page: result.PageMessage{Message: s.dialogMessage(message)},
		})
	}
	return answer.Accept, answer.Text
}

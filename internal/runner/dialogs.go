package runner

import (
	"context"
	"strconv"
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
	// messages are those of the dialogs since the last action began, before redaction.
	messages []string
}

func (d *dialogs) forgetMessages() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.messages = nil
}

func (d *dialogs) messagesSoFar() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.messages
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
	if len(d.messages) < maxDialogs && len(message) <= journeyfmt.MaxValueSize {
		d.messages = append(d.messages, message)
	} else if len(d.messages) < maxDialogs {
		d.messages = append(d.messages, s.dialogMessage(message))
	}
	if len(d.opened) < maxDialogs {
		d.opened = append(d.opened, result.Dialog{
			Line: s.guard.Line(), Type: kind, Accepted: answer.Accept, Page: result.PageMessage{Message: s.dialogMessage(message)},
		})
	}
	return answer.Accept, answer.Text
}

func dialogProbe(s *Session, m journeyfmt.MatchDialog) (expected string, look probe, err error) {
	expected, test := "a dialog", func(string) (bool, error) { return true, nil }
	if m.Want != nil {
		expected, test, err = comparison(s, *m.Want, asWords)
		expected = "a dialog's message: " + expected
	}
	return expected, func(ctx context.Context) (observation, error) {
		// A dialog that the page has opened must have been heard of before its absence means anything.
		if err := s.page.Sync(ctx); err != nil {
			return observation{}, err
		}
		received := "no dialog since the last action began"
		for _, message := range s.dialogs.messagesSoFar() {
			received = strconv.Quote(s.dialogMessage(message))
			if holds, err := test(s.files.Display(message)); holds || err != nil {
				return observation{true, received}, err
			}
		}
		return observation{false, received}, nil
	}, err
}

package runner

import (
	"cmp"

	"github.com/jr-runner/jr/internal/result"
)

type dialogAnswer struct {
	accept bool
	text   *string
}

func (h *happenings) expectDialog(answer dialogAnswer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.nextDialog = &answer
}

// answerDialog gives the answer that a dialog command has set, or else the one that changes least.
func (s *Session) answerDialog(kind, message string) (accept bool, text *string) {
	h := &s.happenings
	h.mu.Lock()
	defer h.mu.Unlock()
	answer := dialogAnswer{accept: kind == "alert" || kind == "beforeunload"}
	if h.nextDialog != nil {
		answer, h.nextDialog = *h.nextDialog, nil
	}
	if gap := s.gap("dialog dismiss " + kind); gap != nil && !answer.accept {
		answer.accept, h.failure = true, cmp.Or(h.failure, gap)
	}
	if kind == "beforeunload" {
		// The text is the browser's own, and differs between engines.
		message = ""
	}
	if len(h.dialogs) < maxDialogs {
		h.dialogs = append(h.dialogs, result.Dialog{
			Line: h.line, Type: kind, Accepted: answer.accept, Page: result.PageMessage{Message: s.clip(message, maxMessage)},
		})
	}
	return answer.accept, answer.text
}

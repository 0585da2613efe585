package runner

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/tokens"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	// maxEffects is how many of each kind a step lists.
	maxEffects = 5
	// A script's request reaches the gate a little after the action has ended. Its answer is then awaited for answerWait.
	requestWait = 50 * time.Millisecond
	answerWait  = time.Second
)

// effects follows what the host's actions cause.
type effects struct {
	list []result.Event
	// lastRequest is the last that has been looked at, and unanswered are those up to it that had no status then.
	lastRequest int
	unanswered  []int
	downloads   int
	// leftOut is what the state file was last written without.
	leftOut []string
}

// TakeEffects returns what has been caused since the last call, redacted. A late answer or download comes with a later step.
func (s *Session) TakeEffects() []result.Event {
	s.noteStatuses()
	if ended, _, err := s.guard.Downloads(); err == nil {
		for _, d := range ended[s.effects.downloads:] {
			if d.Err == nil {
				s.addEffect(result.KindDownload, fmt.Sprintf("%s, %d bytes", d.Path, d.Size))
			}
		}
		s.effects.downloads = len(ended)
	}
	list := s.effects.list
	s.effects.list = nil
	return list
}

func (s *Session) addEffect(kind, text string) {
	e, ofKind := result.Event{Kind: kind, Page: result.PageEvent{Text: s.excerpt(text)}}, 0
	for _, known := range s.effects.list {
		if known.Kind == kind && known.Page.Text == e.Page.Text {
			return
		} else if known.Kind == kind {
			ofKind++
		}
	}
	if ofKind < maxEffects {
		s.effects.list = append(s.effects.list, e)
	}
}

func isPageOrData(e gate.Entry) bool { return e.Navigation || e.Type == "Fetch" || e.Type == "XHR" }

func isUnanswered(e gate.Entry) bool { return e.Status == 0 && e.Error == "" && !e.Finished }

// noteStatuses leaves out redirects, whose end has a status of its own.
func (s *Session) noteStatuses() {
	fx := &s.effects
	awaited, from := fx.unanswered, fx.lastRequest
	if fx.unanswered = nil; len(awaited) > 0 {
		from = awaited[0] - 1
	}
	for _, e := range s.guard.RequestsAfter(from) {
		isNew := e.Sequence > fx.lastRequest
		fx.lastRequest = max(fx.lastRequest, e.Sequence)
		switch {
		case !isPageOrData(e) || !isNew && !slices.Contains(awaited, e.Sequence):
		case isUnanswered(e):
			fx.unanswered = append(fx.unanswered, e.Sequence)
		case hasFailed(e) || e.Status/100 == 3 && e.Status != http.StatusNotModified && e.ResponseHeader.Get("Location") == "":
			s.addEffect(result.KindStatus, tokens.MaskRequest(s.clean(requestLine(e))))
		}
	}
}

// followAction is called before an action of the host's, and what it returns after one that has passed.
func (s *Session) followAction(ctx context.Context, command journeyfmt.Command) (after func() error) {
	if !s.setup.Daemon {
		return func() error { return nil }
	}
	url, tabs, from := s.page.LastURL(ctx), s.page.KnownTabs(), s.guard.Gate().Log().LastSequence()
	opening, opens := command.(journeyfmt.Open)
	if opens {
		url = opening.URL
	}
	errorsBefore := s.pageErrors.total()
	s.page.TakeInvalid()
	return func() error {
		invalid := s.page.TakeInvalid()
		if !opens {
			if err := s.awaitAnswers(ctx, from); err != nil {
				return err
			}
		}
		if now := s.page.LastURL(ctx); now != url {
			s.addEffect(result.KindURL, now)
		}
		for i, tab := range s.page.KnownTabs() {
			if !slices.ContainsFunc(tabs, tab.Is) {
				s.addEffect(result.KindTab, fmt.Sprint(i, " ", tab.URL))
			}
		}
		thrown := s.pageErrors.after(errorsBefore)
		for _, text := range thrown[:min(len(thrown), maxEffects)] {
			s.addEffect(result.KindError, text)
		}
		switch command.(type) {
		case journeyfmt.Act, journeyfmt.Mouse, journeyfmt.Press:
			// While a field is typed in, a script may check it after each key, and that stops nothing.
			for _, field := range invalid {
				s.addEffect(result.KindInvalid, field)
			}
		}
		return nil
	}
}

// awaitAnswers waits for the pages and data that were asked for after the request numbered from.
func (s *Session) awaitAnswers(ctx context.Context, from int) error {
	if err := clock.Sleep(ctx, requestWait); err != nil {
		return err
	}
	for limit := time.After(answerWait); ; {
		changed := s.guard.Gate().Log().Changed()
		if !slices.ContainsFunc(s.guard.RequestsAfter(from), func(e gate.Entry) bool { return isPageOrData(e) && isUnanswered(e) }) {
			return nil
		}
		select {
		case <-changed:
		case <-limit:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

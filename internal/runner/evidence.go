package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	// A failure shows so many events of each kind, and so many calls of a stack.
	shownEvents = 3
	shownCalls  = 4
	maxExcerpt  = 300
	// maxStepStarts is how many steps a request can be traced back to.
	maxStepStarts = 1000
	// explainWait is how long a page gets to tell what went wrong.
	explainWait = 2 * time.Second
)

// evidence keeps what has gone wrong in the page since the last failure.
type evidence struct {
	mu sync.Mutex
	// latest holds the shownEvents last of each group, the last first.
	latest [groups][]result.Event
	// requestsFrom is the number of the last request that has been considered.
	requestsFrom int
	starts       []stepStart
}

type stepStart struct{ line, lastRequest int }

// The groups of evidence, the likeliest cause first. A page seldom breaks for want of a picture or a font.
const (
	refusals = iota
	errorsThrown
	failedRequests
	consoleErrors
	minorRefusals
	minorRequests
	groups
)

func isMinor(resourceType string) bool {
	return slices.Contains([]string{"Image", "Font", "Media", "Ping", "Manifest"}, resourceType)
}

func (ev *evidence) beginStep(line, lastRequest int) {
	if n := len(ev.starts); n > 0 && ev.starts[n-1].lastRequest == lastRequest {
		ev.starts = ev.starts[:n-1]
	}
	ev.starts = append(ev.starts[max(0, len(ev.starts)-maxStepStarts):], stepStart{line, lastRequest})
}

func (ev *evidence) lineOf(request int) int {
	for _, start := range slices.Backward(ev.starts) {
		if start.lastRequest < request {
			return start.line
		}
	}
	return 0
}

// add takes an uncaught error or a console.error.
func (ev *evidence) add(e result.Event) {
	if e.Page.Stack = slices.Clone(e.Page.Stack[:min(len(e.Page.Stack), shownCalls)]); e.Kind == result.KindError {
		ev.addTo(errorsThrown, e)
	} else {
		ev.addTo(consoleErrors, e)
	}
}

func (ev *evidence) addRefusal(e result.Event, resourceType string) {
	if isMinor(resourceType) {
		ev.addTo(minorRefusals, e)
	} else {
		ev.addTo(refusals, e)
	}
}

func (ev *evidence) addRequest(e result.Event, request gate.Entry) {
	if e.Line = ev.lineOf(request.Sequence); isMinor(request.Type) {
		ev.addTo(minorRequests, e)
	} else {
		ev.addTo(failedRequests, e)
	}
}

func (ev *evidence) addTo(group int, e result.Event) {
	ev.mu.Lock()
	defer ev.mu.Unlock()
	list := ev.latest[group]
	if at := slices.IndexFunc(list, func(known result.Event) bool { return known.Page.Text == e.Page.Text }); at >= 0 {
		e.Count += list[at].Count
		list = slices.Delete(list, at, at+1)
	}
	ev.latest[group] = slices.Insert(list[:min(len(list), shownEvents-1)], 0, e)
}

// take fills up the refusals and the failed requests with minor ones.
func (ev *evidence) take() []result.Event {
	ev.mu.Lock()
	defer ev.mu.Unlock()
	l := ev.latest
	ev.latest = [groups][]result.Event{}
	l[minorRefusals] = l[minorRefusals][:min(len(l[minorRefusals]), shownEvents-len(l[refusals]))]
	l[minorRequests] = l[minorRequests][:min(len(l[minorRequests]), shownEvents-len(l[failedRequests]))]
	return slices.Concat(l[:]...)
}

// takeEvidence reads the requests only now, so that a journey that passes does no work for them.
func (s *Session) takeEvidence() []result.Event {
	for _, request := range s.guard.RequestsAfter(s.evidence.requestsFrom) {
		if s.evidence.requestsFrom = request.Sequence; hasFailed(request) {
			s.evidence.addRequest(s.requestEvent(request), request)
		}
	}
	return s.evidence.take()
}

// explain gives a failure its evidence. A refusal is its own cause, and leaves the rest for a later failure.
func (s *Session) explain(parent context.Context, f *result.Failure) {
	if f.Rule != "" {
		return
	}
	var candidates []result.Event
	if !s.Broken() {
		ctx, cancel := context.WithTimeout(parent, explainWait)
		defer cancel()
		candidates = s.candidates(ctx)
		_ = s.browser.running.Client.Drain(ctx)
	}
	f.Evidence = append(s.takeEvidence(), candidates...)
}

func (s *Session) candidates(ctx context.Context) (events []result.Event) {
	for _, target := range s.targets {
		for _, near := range s.page.Nearest(ctx, target) {
			written := journeyfmt.Target{By: journeyfmt.By(near.By), Value: near.Value, Name: near.Name}
			kind, text := result.KindCandidate, written.String()
			if near.Hidden != "" {
				kind, text = result.KindHidden, text+" would match an element that "+near.Hidden
			}
			events = append(events, result.Event{Kind: kind, Page: result.PageEvent{Text: text}})
		}
		if len(events) > 0 {
			break
		}
	}
	return events
}

// excerpt is clean for one short line. It keeps the end too, where a URL has its place and a request its outcome.
func (s *Session) excerpt(text string) string {
	text = strings.Join(strings.Fields(s.clean(text)), " ")
	if len(text) <= maxExcerpt {
		return text
	}
	const tail = maxExcerpt / 4
	return strings.ToValidUTF8(text[:maxExcerpt-tail], "") + "…" + strings.ToValidUTF8(text[len(text)-tail:], "")
}

func (s *Session) refusalEvent(b result.Blocked) result.Event {
	text := fmt.Sprintf("%s %s (%s) rule %s", b.Method, b.Page.URL, b.ResourceType, b.Rule)
	return result.Event{Kind: result.KindRefusal, Count: cmp.Or(b.Count, 1), Page: result.PageEvent{Text: s.excerpt(text)}}
}

func (s *Session) requestEvent(request gate.Entry) result.Event {
	e := result.Event{Kind: result.KindRequest, Count: 1, Status: request.Status, Page: result.PageEvent{Text: s.excerpt(requestLine(request))}}
	if hasFailed(request) {
		e.Kind = result.KindFailedRequest
	}
	return e
}

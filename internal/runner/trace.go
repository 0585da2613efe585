package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// A step keeps so many events, problems first, and an attempt so many.
const (
	maxStepEvents  = 50
	maxTraceEvents = 1000
)

// tracer gathers what happens during a step. A nil *tracer gathers nothing.
type tracer struct {
	traceTotals
	// lastRequest is the number of the latest that a step has, and unanswered those that it had no outcome for.
	lastRequest int
	unanswered  []int
	// before is the picture that the running step took before it acted.
	before *result.Picture
	// last is the one that the step before ended with.
	last timedPreview

	mu      sync.Mutex
	events  []result.Event
	omitted int
}

// traceTotals outlast a session that is replaced.
type traceTotals struct {
	began                time.Time
	pictures, keptEvents int
}

func newTracer() *tracer { return &tracer{traceTotals: traceTotals{began: time.Now()}} }

// add counts a repeat. When the step is full, a problem takes the place of the last event that is none.
func (t *tracer) add(e result.Event) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if at := slices.IndexFunc(t.events, func(k result.Event) bool { return k.Kind == e.Kind && k.Page.Text == e.Page.Text }); at >= 0 {
		t.events[at].Count += e.Count
		return
	}
	if len(t.events) < maxStepEvents {
		t.events = append(t.events, e)
		return
	}
	t.omitted++
	for i, known := range slices.Backward(t.events) {
		if e.IsProblem() && !known.IsProblem() {
			t.events = append(slices.Delete(t.events, i, i+1), e)
			return
		}
	}
}

// decided takes what the policy allowed. Its refusals come with the step's result.
func (t *tracer) decided(r guard.Record) {
	switch text := "by rule " + r.Rule; {
	case !r.Allowed():
	case r.ByStep():
		t.add(result.Event{Kind: result.KindDecision, Count: 1, Page: result.PageEvent{Text: r.Method + " " + r.URL + " " + text}})
	case r.AtGate():
		t.add(result.Event{Kind: result.KindDecision, Count: 1, Page: result.PageEvent{Text: r.Method + " " + text}})
	}
}

// take returns the step's events, problems first. Once the attempt is full, only a failed step has any.
func (t *tracer) take(failed bool) (events []result.Event, omitted int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	events, omitted, t.events, t.omitted = t.events, t.omitted, nil, 0
	order := []string{
		result.KindRefusal, result.KindError, result.KindFailedRequest, result.KindConsoleError,
		result.KindDialog, result.KindConsole, result.KindRequest, result.KindDecision,
	}
	slices.SortStableFunc(events, func(a, b result.Event) int {
		return cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind))
	})
	kept := len(events)
	if !failed {
		kept = min(kept, max(0, maxTraceEvents-t.keptEvents))
	}
	t.keptEvents += kept
	return events[:kept], omitted + len(events) - kept
}

// requestsOf picks the requests that are new, and those that have failed since a step listed them as pending.
func (t *tracer) requestsOf(all []gate.Entry) (picked []gate.Entry) {
	waiting := t.unanswered
	t.unanswered = nil
	for _, request := range all {
		_, waited := slices.BinarySearch(waiting, request.Sequence)
		isNew := request.Sequence > t.lastRequest
		if isNew || waited && hasFailed(request) {
			picked = append(picked, request)
		}
		if (isNew || waited) && request.Status == 0 && !request.Finished && !hasFailed(request) {
			t.unanswered = append(t.unanswered, request.Sequence)
		}
		t.lastRequest = max(t.lastRequest, request.Sequence)
	}
	return picked
}

// traceStep adds the step's trace to its result, which has yet to be redacted.
func (s *Session) traceStep(ctx context.Context, step journeyfmt.Step, started time.Time, r *result.Journey) {
	t := s.trace
	if t == nil {
		return
	}
	traced := result.TraceStep{
		Line: r.Timings[0].Line, Included: includedAt(step), Command: r.Timings[0].Command, Failed: r.Failure != nil,
		StartMS: started.Sub(t.began).Milliseconds(), DurationMS: r.Timings[0].DurationMS, Picture: s.pictureOfStep(ctx, step, r),
	}
	traced.Page.URL = s.excerpt(s.page.KnownURL())
	for _, b := range r.Blocked {
		t.add(s.refusalEvent(b))
	}
	for _, d := range r.Dialogs {
		t.add(result.Event{Kind: result.KindDialog, Count: 1, Page: result.PageEvent{Text: s.excerpt(d.Type + ": " + d.Page.Message)}})
	}
	for _, request := range t.requestsOf(s.guard.RequestsAfter(0)) {
		t.add(s.requestEvent(request))
	}
	traced.Events, traced.Omitted = t.take(traced.Failed)
	r.Trace = []result.TraceStep{traced}
}

var (
	numbers  = lazy.Regexp(`[0-9a-f-]*[0-9][0-9a-f-]*`)
	measures = lazy.Regexp(`^(timings|vitals|metrics)\b`)
)

// digestTrace lets a report tell where the engines part, without what differs on any two runs: unique names, masked
// text, a URL's port and query, the ids in its path, and measures.
func digestTrace(r *result.Journey) {
	digest := func(text string) string {
		if r.Stabilise != nil {
			text = r.Stabilise(text)
		}
		sum := sha256.Sum256([]byte(text))
		return hex.EncodeToString(sum[:4])
	}
	checkpoints := r.Checkpoints
	for i := range r.Trace {
		step := &r.Trace[i]
		path := step.Page.URL
		if r.Stabilise != nil {
			path = r.Stabilise(path)
		}
		path, _, _ = strings.Cut(path, "?")
		step.PathDigest = digest(numbers().ReplaceAllString(path, "0"))
		at := slices.IndexFunc(checkpoints, func(c result.Checkpoint) bool { return c.Line == step.Line && c.Command == step.Command })
		if at >= 0 && !measures().MatchString(step.Command) {
			output := checkpoints[at].Page.Output
			if r.Origin != "" {
				output = strings.ReplaceAll(output, r.Origin, "")
			}
			step.OutputDigest, checkpoints = digest(output), checkpoints[at+1:]
		}
	}
}

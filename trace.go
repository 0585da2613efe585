package jr

import (
	"image"
	"time"

	"github.com/jr-runner/jr/internal/result"
)

// Event is something that the page or the policy did, with its repeats.
type Event struct {
	// Kind is "refused", "error", "failed request", "console.error" or, for a locator that matched nothing, "hidden" or "nearest".
	// A trace also has "request", "console", "dialog" and "allowed".
	Kind string `json:"kind"`
	// Line is that of the step in which it last happened. Only evidence has it.
	Line  int `json:"line,omitempty"`
	Count int `json:"count,omitempty"`
	// Status is that of a request's response.
	Status int       `json:"status,omitempty"`
	Page   PageEvent `json:"page"`
}

// PageEvent words an event.
type PageEvent struct {
	Text string `json:"text"`
	// Stack has an error's calls, the innermost first.
	Stack []string `json:"stack,omitempty"`
}

// TraceStep is one step of a traced attempt.
type TraceStep struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
	// Included is as in [Checkpoint].
	Included *Place        `json:"included,omitempty"`
	Failed   bool          `json:"failed,omitempty"`
	Duration time.Duration `json:"durationNs"`
	// Picture is the path of a picture of the viewport, if there is one, and Target the step's element in it.
	Picture string          `json:"picture,omitempty"`
	Target  image.Rectangle `json:"target,omitzero"`
	Events  []Event         `json:"events,omitempty"`
	// Omitted counts the events past the limit.
	Omitted int     `json:"omitted,omitempty"`
	Page    PageURL `json:"page"`
}

// PageURL is where a step ended.
type PageURL struct {
	URL string `json:"url"`
}

func newEvents(events []result.Event) (converted []Event) {
	for _, e := range events {
		converted = append(converted, Event{e.Kind, e.Line, e.Count, e.Status, PageEvent(e.Page)})
	}
	return converted
}

func newTrace(steps []result.TraceStep) (trace []TraceStep) {
	for _, s := range steps {
		step := TraceStep{
			Line: s.Line, Command: s.Command, Included: newPlace(s.Included), Failed: s.Failed, Page: PageURL(s.Page),
			Duration: time.Duration(s.DurationMS) * time.Millisecond, Events: newEvents(s.Events), Omitted: s.Omitted,
		}
		if p := s.Picture; p != nil {
			if step.Picture = p.Path; p.Target != nil {
				step.Target = image.Rect(0, 0, p.Target.Width, p.Target.Height).Add(image.Pt(p.Target.X, p.Target.Y))
			}
		}
		trace = append(trace, step)
	}
	return trace
}

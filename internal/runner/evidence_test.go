package runner

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/result"
)

func event(kind, text string) result.Event {
	return result.Event{Kind: kind, Count: 1, Page: result.PageEvent{Text: text}}
}

func TestEvidenceIsShortAndLikeliestFirst(t *testing.T) {
	var ev evidence
	ev.beginStep(4, 0)
	ev.beginStep(5, 0)
	ev.beginStep(6, 2)
	ev.add(event(result.KindConsoleError, "logged"))
	ev.addRequest(event(result.KindFailedRequest, "api"), gate.Entry{Sequence: 2, Type: "Fetch"})
	for _, text := range []string{"a", "b", "c", "d", "c"} {
		ev.add(event(result.KindError, text))
		ev.addRequest(event(result.KindFailedRequest, text+".png"), gate.Entry{Sequence: 3, Type: "Image"})
	}
	ev.addRefusal(event(result.KindRefusal, "script"), "Script")
	var got []string
	for _, e := range ev.take() {
		got = append(got, fmt.Sprint(e.Page.Text, " ", e.Line, " ", e.Count))
	}
	want := []string{"script 0 1", "c 0 2", "d 0 1", "b 0 1", "api 5 1", "logged 0 1", "c.png 6 2", "d.png 6 1"}
	if again := ev.take(); !slices.Equal(got, want) || len(again) > 0 {
		t.Errorf("got %q and then %v, want %q once", got, again, want)
	}
}

func TestAFullTraceKeepsItsProblems(t *testing.T) {
	trace := newTracer()
	flood := func(failed bool) ([]result.Event, int) {
		for n := range maxStepEvents + 5 {
			trace.add(event(result.KindConsole, fmt.Sprint(n)))
		}
		trace.add(event(result.KindError, "late"))
		return trace.take(failed)
	}
	for range maxTraceEvents / maxStepEvents {
		if events, omitted := flood(false); len(events) != maxStepEvents || omitted != 6 || events[0].Page.Text != "late" {
			t.Fatalf("%d are omitted from %v", omitted, events)
		}
	}
	if events, omitted := flood(false); len(events) != 0 || omitted != maxStepEvents+6 {
		t.Errorf("a full trace takes %d events and omits %d", len(events), omitted)
	}
	if events, _ := flood(true); len(events) != maxStepEvents {
		t.Errorf("the failed step of a full trace has %d events", len(events))
	}
}

func TestATraceListsARequestAgainIfItFailsLater(t *testing.T) {
	trace := newTracer()
	requests := []gate.Entry{{Sequence: 1}, {Sequence: 2}, {Sequence: 3, Status: 404}}
	first := trace.requestsOf(requests)
	requests[0].Status, requests[1].Status = 200, 500
	second, third := trace.requestsOf(requests), trace.requestsOf(requests)
	if len(first) != 3 || len(second) != 1 || second[0].Sequence != 2 || len(third) != 0 {
		t.Errorf("the steps list %v, %v and %v", first, second, third)
	}
}

func TestPathsThatDifferOnlyByIDsAreAlike(t *testing.T) {
	digest := func(url string) string {
		r := result.Journey{Trace: []result.TraceStep{{Page: result.PageURL{URL: url}}}}
		digestTrace(&r)
		return r.Trace[0].PathDigest
	}
	order := digest("http://localhost:3000/orders/12?at=1")
	if order != digest("http://localhost:3001/orders/9f8e-4ab") || order == digest("http://localhost:3000/login") {
		t.Error("the digest follows ids, or not the path")
	}
}

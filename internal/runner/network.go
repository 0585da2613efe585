package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

const (
	networkIdle = 500 * time.Millisecond
	// A listing waits this long at most for requests in flight, so that it does not depend on luck.
	listingPatience = time.Second
	listingQuiet    = 50 * time.Millisecond
)

// awaitQuietNetwork waits until no request has been in flight for the given time.
func (s *Session) awaitQuietNetwork(ctx context.Context, quiet time.Duration) error {
	for log := s.gate.Log(); ; {
		changed := log.Changed()
		var idle <-chan time.Time
		if log.InFlight() == 0 {
			idle = time.After(quiet)
		}
		select {
		case <-idle:
			return nil
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (s *Session) awaitRequests(parent context.Context) error {
	if err := s.page.Sync(parent); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(parent, listingPatience)
	defer cancel()
	if err := s.awaitQuietNetwork(ctx, listingQuiet); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return context.Cause(parent)
}

func (s *Session) lastSequence() int {
	entries := s.gate.Log().Entries()
	if len(entries) == 0 {
		return 0
	}
	return entries[len(entries)-1].Sequence
}

// requestsAfter leaves out what differs between engines: refusals, which only some let reach the gate, and favicons.
func (s *Session) requestsAfter(sequence int) []gate.Entry {
	return slices.DeleteFunc(s.gate.Log().Entries(), func(e gate.Entry) bool {
		return e.Sequence <= sequence || e.Refused || !e.Navigation && isFavicon(e.Method, e.URL)
	})
}

func (s *Session) unfinished() string {
	for _, e := range s.requestsAfter(0) {
		if !e.Finished && e.Type != "WebSocket" && e.Type != "EventSource" {
			return " with " + e.Method + " " + e.URL
		}
	}
	return ""
}

func passes(filter journeyfmt.RequestFilter, e gate.Entry) bool {
	failed := e.Status >= 400 || e.Error != "" && !e.Canceled
	return (len(filter.Types) == 0 || slices.Contains(filter.Types, strings.ToLower(e.Type))) &&
		(filter.Method == "" || filter.Method == e.Method) &&
		filter.Status.Matches(e.Status) && (!filter.Failed || failed)
}

func requestLine(e gate.Entry) string {
	outcome := strconv.Itoa(e.Status)
	switch {
	case e.Status != 0:
	case e.Canceled:
		outcome = "canceled"
	case e.Error != "":
		outcome = "failed: " + e.Error
	default:
		outcome = "pending"
	}
	return fmt.Sprintf("%s %s (%s) %s", e.Method, e.URL, e.Type, outcome)
}

// listRequests keeps the pages in order, and sorts the requests of each, whose order is chance.
func (s *Session) listRequests(ctx context.Context, c journeyfmt.Requests) (reading, error) {
	wanted := func(url string) bool { return strings.Contains(url, c.URL) }
	if strings.Contains(c.URL, "*") {
		glob, err := policy.CompileGlob(c.URL, false)
		if err != nil {
			return reading{}, err
		}
		wanted = glob.Match
	}
	err := s.awaitRequests(ctx)
	var lines []string
	from := 0
	for _, e := range s.requestsAfter(s.requestsFrom) {
		if e.Navigation {
			slices.Sort(lines[from:])
		}
		if wanted(e.URL) && passes(c.Filter, e) {
			lines = append(lines, requestLine(e))
		}
		if e.Navigation {
			from = len(lines)
		}
	}
	slices.Sort(lines[from:])
	fails := c.Strict && len(lines) > 0
	if dropped, _ := s.gate.Log().Dropped(); dropped > s.requestsFrom {
		lines = slices.Insert(lines, 0, fmt.Sprintf("(%d earlier requests were not kept)", dropped-s.requestsFrom))
	}
	return checked(strings.Join(lines, "\n"), fails, err)
}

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
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

const (
	networkIdle = 500 * time.Millisecond
	// A listing waits this long at most for requests in flight, so that it does not depend on luck.
	listingTimeout = time.Second
	listingQuiet   = 50 * time.Millisecond
)

func awaitRequests(parent context.Context, s *Session) error {
	if err := s.page.Sync(parent); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(parent, listingTimeout)
	defer cancel()
	if err := s.guard.Gate().Log().AwaitIdle(ctx, listingQuiet); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return context.Cause(parent)
}

// explainErrorPage fails an action whose navigation a service worker had no page for.
func explainErrorPage(ctx context.Context, s *Session, err error) error {
	lost := s.guard.LostDocument()
	if lost == nil || err != nil && !errors.Is(err, page.ErrNoDocument) {
		return err
	}
	if shown, unknown := s.page.ShowsErrorPage(ctx); err != nil || shown || unknown != nil {
		return lost
	}
	return nil
}

func unfinished(requests []gate.Entry) string {
	for _, e := range requests {
		if !e.Finished && e.Type != "WebSocket" && e.Type != "EventSource" {
			return " with " + e.Method + " " + e.URL
		}
	}
	return ""
}

func passes(filter journeyfmt.RequestFilter, e gate.Entry) bool {
	return (len(filter.Types) == 0 || slices.Contains(filter.Types, strings.ToLower(e.Type))) &&
		(filter.Method == "" || filter.Method == e.Method) &&
		filter.Status.Matches(e.Status) && (!filter.Failed || hasFailed(e))
}

func hasFailed(e gate.Entry) bool { return e.Status >= 400 || e.Error != "" && !e.Canceled }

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
	if e.Mocked && e.Status != 0 {
		outcome += " mocked"
	}
	return fmt.Sprintf("%s %s (%s) %s", e.Method, e.URL, e.Type, outcome)
}

// urlMatcher takes a glob if the text has a star, and a substring otherwise.
func urlMatcher(text string) (func(url string) bool, error) {
	if !strings.Contains(text, "*") {
		return func(url string) bool { return strings.Contains(url, text) }, nil
	}
	glob, err := policy.CompileGlob(text, false)
	if err != nil {
		return nil, err
	}
	return glob.Match, nil
}

// listRequests keeps the pages in order, and sorts the requests of each, whose order is chance.
func listRequests(ctx context.Context, s *Session, c journeyfmt.Requests) (output, error) {
	wanted, err := urlMatcher(c.URL)
	if err != nil {
		return output{}, err
	}
	err = awaitRequests(ctx, s)
	var lines []string
	from := 0
	for _, e := range s.guard.RequestsAfter(s.requestsFrom) {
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
	if dropped, _ := s.guard.Gate().Log().Dropped(); dropped > s.requestsFrom {
		lines = slices.Insert(lines, 0, fmt.Sprintf("(%d earlier requests were not kept)", dropped-s.requestsFrom))
	}
	return checked(output{text: strings.Join(lines, "\n")}, fails, err)
}

func clearRequests(_ context.Context, s *Session, _ journeyfmt.ClearRequests) (output, error) {
	s.requestsFrom = s.guard.Gate().Log().LastSequence()
	return output{}, nil
}

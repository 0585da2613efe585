package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// compareMode is how a plain expected value is read.
type compareMode int

const (
	asIs compareMode = iota
	asWords
	asClasses
	asGlob
)

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }

func quote(s *Session, text string) string { return strconv.Quote(s.clean(text)) }

// comparison words an expected value and returns its test. Secrets are compared here, never in the page.
func comparison(s *Session, c journeyfmt.Comparison, mode compareMode) (expected string, test func(string) (bool, error), err error) {
	want, err := s.text(c.Value)
	if err != nil {
		return "", nil, err
	}
	expected = quote(s, want)
	tidy := func(text string) string { return text }
	if mode == asWords || mode == asClasses {
		tidy = collapse
	}
	if c.Regex {
		pattern, err := journeyfmt.CompileRegexp(want, c.IgnoreCase)
		return "a match for /" + want + "/", func(got string) (bool, error) {
			matches, err := pattern.MatchString(tidy(got))
			if err != nil {
				// The library's error quotes the text.
				return false, errors.New("the regular expression takes too long on this text; make it simpler")
			}
			return matches, nil
		}, err
	}
	if mode == asGlob && !c.Contains {
		glob, err := policy.CompileGlob(want, c.IgnoreCase)
		return expected, func(got string) (bool, error) { return glob.Match(got), nil }, err
	}
	fold := tidy
	if c.IgnoreCase {
		fold = func(text string) string { return strings.ToLower(tidy(text)) }
	}
	if want = fold(want); c.Contains {
		expected = "to contain " + expected
	}
	return expected, func(got string) (bool, error) {
		switch got = fold(got); {
		case !c.Contains:
			return got == want, nil
		case mode == asClasses:
			return !slices.ContainsFunc(strings.Fields(want), func(class string) bool { return !slices.Contains(strings.Fields(got), class) }), nil
		}
		return strings.Contains(got, want), nil
	}, nil
}

func compare(s *Session, c journeyfmt.Comparison, mode compareMode, read func(context.Context) (string, error)) (string, probe, error) {
	expected, test, err := comparison(s, c, mode)
	return expected, func(ctx context.Context) (observation, error) {
		got, err := read(ctx)
		if err != nil {
			return observation{}, err
		}
		holds, err := test(s.files.Display(got))
		return observation{holds, quote(s, got)}, err
	}, err
}

func requestProbe(s *Session, m journeyfmt.MatchRequest, not bool) (expected string, look probe, err error) {
	glob, err := policy.CompileGlob(m.Glob, false)
	bodyTest := func(string) (bool, error) { return true, nil }
	if err == nil && m.Body != nil {
		_, bodyTest, err = comparison(s, *m.Body, asIs)
	}
	response := responseTest{not: not}
	if err == nil && m.Response != nil {
		response.want, err = s.text(*m.Response)
	}
	matches := func(e gate.Entry) (bool, error) {
		if !passes(m.Filter, e) || m.LargerThan != nil && e.RequestSize <= *m.LargerThan {
			return false, nil
		}
		holds, err := bodyTest(e.RequestBody)
		if err == nil && !holds && not && m.Body != nil && int64(len(e.RequestBody)) < e.RequestSize {
			err = fmt.Errorf("the body of %s was too large to keep, so it cannot be ruled out", e.URL)
		}
		if holds && err == nil {
			return response.holds(e)
		}
		return holds, err
	}
	settled := !not
	return "a finished request to " + m.Glob + " that meets the filters", func(ctx context.Context) (observation, error) {
		if !settled {
			// What the last action sent must have reached the gate before its absence means anything.
			if err := awaitRequests(ctx, s); err != nil {
				return observation{}, err
			}
			settled = true
		}
		received := "no request to that URL"
		var inFlight error
		for _, e := range s.guard.RequestsAfter(s.requestsFrom) {
			if !glob.Match(e.URL) {
				continue
			}
			received = fmt.Sprintf("%s, with a body of %d bytes", requestLine(e), e.RequestSize)
			if stream := e.Status != 0 && (e.Type == "WebSocket" || e.Type == "EventSource"); !e.Finished && !stream {
				inFlight = page.NotYet(received + ", still in flight")
			} else if holds, err := matches(e); holds || err != nil {
				return observation{true, received}, err
			}
			received += response.missed[e.Sequence]
		}
		return observation{false, received}, inFlight
	}, err
}

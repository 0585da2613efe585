package runner

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// observation is one look at what an expect is about.
type observation struct {
	holds    bool
	received string
}

// probe looks once. It returns page.NotYet when neither the matcher nor its negation can hold, as for a missing element.
type probe func(context.Context) (observation, error)

func expect(ctx context.Context, s *Session, c journeyfmt.Expect) error {
	if m, ok := c.Matcher.(journeyfmt.MatchScreenshot); ok {
		return expectScreenshot(ctx, s, m, c.Timeout.Duration())
	}
	expected, look, err := probeFor(s, c)
	if err != nil {
		return err
	}
	err = s.page.Retry(ctx, c.Timeout.Duration(), func(ctx context.Context) error {
		seen, err := look(ctx)
		if err == nil && seen.holds == c.Not {
			return page.NotYet(seen.received)
		}
		return err
	})
	timeout, ok := errors.AsType[*page.TimeoutError](err)
	if !ok || timeout.Stuck {
		return err
	}
	if c.Not {
		expected = "not " + expected
	}
	return &stepError{code: result.CodeExpectFailed, message: fmt.Sprintf("expected: %s\nreceived: %s\nwaited: %s", expected, timeout.Saw, timeout.Limit)}
}

func probeFor(s *Session, c journeyfmt.Expect) (expected string, look probe, err error) {
	property := func(t journeyfmt.Target, what, argument string) func(context.Context) (string, error) {
		return func(ctx context.Context) (string, error) {
			p, err := s.page.ReadPresent(ctx, s.target(t), what, argument)
			return p.String(), err
		}
	}
	switch m := c.Matcher.(type) {
	case journeyfmt.MatchState:
		return string(m.State), stateProbe(s, m, c.Not), nil
	case journeyfmt.MatchCount:
		return strconv.Itoa(m.Count), func(ctx context.Context) (observation, error) {
			count, err := s.page.Count(ctx, s.target(m.Target))
			return observation{count == m.Count, strconv.Itoa(count)}, err
		}, nil
	case journeyfmt.MatchText:
		if m.InnerText {
			return compare(s, m.Want, asWords, property(m.Target, "text", "keep"))
		}
		return compare(s, m.Want, asWords, property(m.Target, "textContent", ""))
	case journeyfmt.MatchValue:
		return compare(s, m.Want, asIs, property(m.Target, "value", ""))
	case journeyfmt.MatchClass:
		return compare(s, m.Want, asClasses, property(m.Target, "class", ""))
	case journeyfmt.MatchAttr:
		return attributeProbe(s, m)
	case journeyfmt.MatchTitle:
		return compare(s, m.Want, asWords, s.page.Title)
	case journeyfmt.MatchURL:
		return compare(s, m.Want, asGlob, s.page.URL)
	case journeyfmt.MatchSameDocument:
		return "the same document", func(ctx context.Context) (observation, error) {
			if err := s.page.AwaitDocument(ctx, "domcontentloaded"); err != nil || s.page.Document() != s.documentAtAction {
				return observation{false, "a new document"}, err
			}
			return observation{true, "the same document"}, nil
		}, nil
	case journeyfmt.MatchDialog:
		return dialogProbe(s, m)
	case journeyfmt.MatchDownload:
		return downloadProbe(s, m, c.Not)
	case journeyfmt.MatchRequest:
		return requestProbe(s, m, c.Not)
	}
	return "", nil, fmt.Errorf("jr cannot check a %T", c.Matcher)
}

// opposites gives, for each state, the property that is read and the word for its being false.
var opposites = map[journeyfmt.State][2]string{
	"enabled": {"enabled", "disabled"}, "disabled": {"enabled", "disabled"},
	"checked": {"checked", "unchecked"}, "unchecked": {"checked", "unchecked"},
	"focused": {"focused", "not focused"}, "editable": {"editable", "not editable"}, "empty": {"empty", "not empty"},
}

func stateProbe(s *Session, m journeyfmt.MatchState, not bool) probe {
	return func(ctx context.Context) (observation, error) {
		target := s.target(m.Target)
		switch m.State {
		case journeyfmt.StateVisible, journeyfmt.StateHidden:
			err := s.page.Visible(ctx, target)
			if holds := m.State == journeyfmt.StateHidden; errors.Is(err, page.ErrRemoved) && holds != not {
				return observation{holds, "removed"}, nil
			}
			if why, hidden := errors.AsType[page.NotYet](err); hidden {
				return observation{m.State == journeyfmt.StateHidden, string(why)}, nil
			}
			return observation{m.State == journeyfmt.StateVisible, "visible"}, err
		case journeyfmt.StateAttached:
			count, err := s.page.Count(ctx, target)
			return observation{count > 0, strconv.Itoa(count) + " matches"}, err
		default:
			words := opposites[m.State]
			property, err := s.page.ReadPresent(ctx, target, words[0], "")
			received := words[1]
			if property.Flag() {
				received = words[0]
			}
			return observation{received == string(m.State), received}, err
		}
	}
}

func attributeProbe(s *Session, m journeyfmt.MatchAttr) (expected string, look probe, err error) {
	expected, test := "the attribute "+m.Name, func(string) (bool, error) { return true, nil }
	if m.Want != nil {
		expected, test, err = comparison(s, *m.Want, asIs)
	}
	return expected, func(ctx context.Context) (observation, error) {
		property, err := s.page.ReadPresent(ctx, s.target(m.Target), "attr", m.Name)
		if err != nil || property.Value == nil {
			return observation{false, "no attribute " + m.Name}, err
		}
		holds, err := test(property.String())
		return observation{holds, quote(s, property.String())}, err
	}, err
}

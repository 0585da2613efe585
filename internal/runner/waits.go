package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// waiter returns the work of a wait or an expect, and nil for any other command.
func (s *Session) waiter(command journeyfmt.Command) task {
	p := s.page
	until := func(attempt task) task {
		return func(ctx context.Context) error { return p.Retry(ctx, 0, attempt) }
	}
	switch c := command.(type) {
	case journeyfmt.WaitElement:
		return until(func(ctx context.Context) error { return p.Visible(ctx, s.target(c.Target)) })
	case journeyfmt.WaitText:
		return until(func(ctx context.Context) error { return p.Shows(ctx, c.Text) })
	case journeyfmt.WaitURL:
		return until(func(ctx context.Context) error { return s.urlMatches(ctx, c.Glob) })
	case journeyfmt.WaitTime:
		return func(ctx context.Context) error { return p.Sleep(ctx, c.Time.Duration()) }
	case journeyfmt.WaitLoad:
		if c.State == journeyfmt.LoadStateNetworkIdle {
			return s.awaitNetworkIdle
		}
		return func(ctx context.Context) error { return p.AwaitDocument(ctx, string(c.State)) }
	case journeyfmt.Expect:
		return func(ctx context.Context) error { return s.expect(ctx, c) }
	}
	return nil
}

func (s *Session) urlMatches(ctx context.Context, pattern string) error {
	glob, err := policy.CompileGlob(pattern, false)
	if err != nil {
		return err
	}
	url, err := s.page.URL(ctx)
	if url = s.files.Display(url); err == nil && !glob.Match(url) {
		return page.NotYet(fmt.Sprintf("the URL is %s, which does not match %s", url, pattern))
	}
	return err
}

func (s *Session) awaitNetworkIdle(parent context.Context) error {
	if err := s.page.AwaitDocument(parent, "load"); err != nil {
		return err
	}
	ctx, cancel := s.clock.WithTimeout(parent, s.page.LoadTimeout())
	defer cancel()
	if err := s.awaitQuietNetwork(ctx, networkIdle); !errors.Is(err, clock.ErrTimeout) {
		return err
	}
	return &page.TimeoutError{Limit: s.page.LoadTimeout(), Saw: "the network is still busy" + s.unfinished()}
}

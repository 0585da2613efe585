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

func waitElement(ctx context.Context, s *Session, c journeyfmt.WaitElement) error {
	return s.page.Retry(ctx, 0, func(ctx context.Context) error { return s.page.Visible(ctx, s.target(c.Target)) })
}

func waitText(ctx context.Context, s *Session, c journeyfmt.WaitText) error {
	s.targets = []page.Target{{By: string(journeyfmt.ByText), Value: c.Text}}
	return s.page.Retry(ctx, 0, func(ctx context.Context) error { return s.page.Shows(ctx, c.Text) })
}

func waitURL(ctx context.Context, s *Session, c journeyfmt.WaitURL) error {
	glob, err := policy.CompileGlob(c.Glob, false)
	if err != nil {
		return err
	}
	return s.page.Retry(ctx, 0, func(ctx context.Context) error {
		url, err := s.page.URL(ctx)
		if url = s.files.Display(url); err == nil && !glob.Match(url) {
			return page.NotYet(fmt.Sprintf("the URL is %s, which does not match %s", url, c.Glob))
		}
		return err
	})
}

func waitTime(ctx context.Context, s *Session, c journeyfmt.WaitTime) error {
	return s.page.Sleep(ctx, c.Time.Duration())
}

func waitLoad(parent context.Context, s *Session, c journeyfmt.WaitLoad) error {
	if c.State != journeyfmt.LoadStateNetworkIdle {
		return s.page.AwaitDocument(parent, string(c.State))
	}
	if err := s.page.AwaitDocument(parent, "load"); err != nil {
		return err
	}
	ctx, cancel := s.clock.WithTimeout(parent, s.page.LoadTimeout())
	defer cancel()
	if err := s.guard.Gate().Log().AwaitIdle(ctx, networkIdle); !errors.Is(err, clock.ErrTimeout) {
		return err
	}
	return &page.TimeoutError{Limit: s.page.LoadTimeout(), Saw: "the network is still busy" + unfinished(s.guard.RequestsAfter(0))}
}

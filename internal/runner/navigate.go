package runner

import (
	"context"

	"github.com/jr-runner/jr/journeyfmt"
)

func open(ctx context.Context, s *Session, c journeyfmt.Open) error {
	judge := s.guard.Open
	if c.Captured {
		judge = func(url string) (string, error) { return s.guard.OpenCaptured(s.page.LastURL(ctx), url, c.Link) }
	}
	url, err := judge(c.URL)
	if err != nil {
		return err
	}
	return s.page.Navigate(ctx, url)
}

// followFileLink does what a browser would for a local page.
func followFileLink(ctx context.Context, s *Session, link string) error {
	url, err := s.guard.FollowFileLink(s.page.LastURL(ctx), link)
	if err != nil {
		return err
	}
	return s.page.Navigate(ctx, url)
}

func back(ctx context.Context, s *Session, _ journeyfmt.Back) error { return s.page.Traverse(ctx, -1) }

func forward(ctx context.Context, s *Session, _ journeyfmt.Forward) error {
	return s.page.Traverse(ctx, 1)
}

func reload(ctx context.Context, s *Session, _ journeyfmt.Reload) error { return s.page.Reload(ctx) }

func switchTab(ctx context.Context, s *Session, c journeyfmt.SwitchTab) error {
	return s.page.SwitchTab(ctx, c.Index)
}

func closeTab(ctx context.Context, s *Session, _ journeyfmt.CloseTab) error {
	return s.page.CloseTab(ctx)
}

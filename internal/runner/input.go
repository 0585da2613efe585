package runner

import (
	"context"
	"slices"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
)

func mouse(ctx context.Context, s *Session, c journeyfmt.Mouse) error {
	if err := s.gap("click --button " + c.Button); err != nil {
		return err
	}
	target := s.target(c.Target)
	if c.At != nil {
		target.At = &page.Offset{X: c.At.X, Y: c.At.Y}
	}
	return s.page.ClickWith(ctx, target, page.Presses{
		Times:     slices.Index([]journeyfmt.Action{journeyfmt.ActionHover, journeyfmt.ActionClick, journeyfmt.ActionDoubleClick}, c.Action),
		Button:    slices.Index([]string{"left", "middle", "right"}, c.Button),
		Modifiers: c.Modifiers,
	})
}

func newTab(ctx context.Context, s *Session, _ journeyfmt.NewTab) error { return s.page.NewTab(ctx) }

// setLocale tells the gate too, so that every engine sends the same header.
func setLocale(ctx context.Context, s *Session, c journeyfmt.SetLocale) error {
	s.guard.Gate().SetLanguage(c.Locale)
	return s.page.SetLocale(ctx, c.Locale)
}

func setTimezone(ctx context.Context, s *Session, c journeyfmt.SetTimezone) error {
	return s.page.SetTimezone(ctx, c.Timezone)
}

func setClock(ctx context.Context, s *Session, c journeyfmt.SetClock) error {
	return s.page.SetClock(ctx, c.Time)
}

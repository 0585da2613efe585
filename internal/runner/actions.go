package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
)

func act(ctx context.Context, s *Session, c journeyfmt.Act) error {
	switch target := s.target(c.Target); c.Action {
	case journeyfmt.ActionHover:
		return s.page.Click(ctx, target, 0)
	case journeyfmt.ActionDoubleClick:
		return s.page.Click(ctx, target, 2)
	case journeyfmt.ActionFocus:
		return s.page.Focus(ctx, target)
	case journeyfmt.ActionScrollIntoView:
		return s.page.ScrollIntoView(ctx, target)
	case journeyfmt.ActionCheck, journeyfmt.ActionUncheck:
		return s.page.Check(ctx, target, c.Action == journeyfmt.ActionCheck)
	default:
		return s.page.Click(ctx, target, 1)
	}
}

func fill(ctx context.Context, s *Session, c journeyfmt.Fill) error {
	input, err := s.input(c.Text)
	if err != nil {
		return err
	}
	return s.page.Fill(ctx, s.target(c.Target), input)
}

func typeText(ctx context.Context, s *Session, c journeyfmt.Type) error {
	input, err := s.input(c.Text)
	if err != nil {
		return err
	}
	return s.page.Type(ctx, s.target(c.Target), input)
}

func keyboard(ctx context.Context, s *Session, c journeyfmt.Keyboard) error {
	input, err := s.input(c.Text)
	if err != nil {
		return err
	}
	return s.page.Keyboard(ctx, input, !c.Insert)
}

func press(ctx context.Context, s *Session, c journeyfmt.Press) error {
	return s.page.Press(ctx, c.Modifiers, c.Key)
}

func selectOptions(ctx context.Context, s *Session, c journeyfmt.Select) (err error) {
	inputs := make([]page.Input, len(c.Values))
	for i, value := range c.Values {
		if inputs[i], err = s.input(value); err != nil {
			return err
		}
	}
	return s.page.Select(ctx, s.target(c.Target), inputs)
}

func upload(ctx context.Context, s *Session, c journeyfmt.Upload) error {
	paths, err := s.guard.UploadPaths(s.scope.UploadDir, c.Files)
	if err != nil {
		return err
	}
	for i, path := range paths {
		if paths[i], err = s.processes.HandIn(path); err != nil {
			return fmt.Errorf("%s cannot be handed to the browser: %w", c.Files[i], err)
		}
	}
	err = s.page.Upload(ctx, s.target(c.Target), paths)
	if errors.Is(err, page.ErrNoChooser) {
		return cmp.Or(s.gap("file chooser"), err)
	}
	return err
}

func drag(ctx context.Context, s *Session, c journeyfmt.Drag) error {
	return s.page.Drag(ctx, s.target(c.From), s.target(c.To))
}

func scroll(ctx context.Context, s *Session, c journeyfmt.Scroll) error {
	way := map[journeyfmt.Direction][2]int{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}[c.Direction]
	return s.page.Scroll(ctx, s.within(c.Within), way[0]*c.Pixels, way[1]*c.Pixels)
}

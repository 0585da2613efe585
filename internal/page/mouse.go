package page

import (
	"cmp"
	"context"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

// Offset is a distance in CSS pixels from an element's top left corner.
type Offset struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Presses says how the mouse is pressed.
type Presses struct {
	// Times is 0 to only move it there.
	Times int
	// Button is 0 for the left one, 1 for the middle and 2 for the right.
	Button    int
	Modifiers []string
}

const rightButton = 2

// ClickWith is Click with any button, and with keys held.
func (s *Session) ClickWith(ctx context.Context, target Target, presses Presses) error {
	n, sent := needClick, inputPress
	if presses.Times == 0 {
		n, sent = needPointer, inputMove
	}
	_, err := s.act(ctx, target, n, func(r readiness) error {
		if !r.Aimed {
			return errors.New("the mouse cannot reach an option in a select's list; use select")
		}
		actions := s.moveTo(r.mousePoint)
		if s.config.OnlyLeftButton && presses.Button == rightButton {
			return s.clickRightByScript(ctx, r, presses, actions)
		}
		down, up := bidi.PointerDown(), bidi.PointerUp()
		down["button"], up["button"] = presses.Button, presses.Button
		for range presses.Times {
			actions = append(actions, down, up)
		}
		_, err := s.deliver(ctx, r.frame, sent, func(ctx context.Context) error {
			return s.holding(ctx, r.mouseContext, presses.Modifiers, func() error { return s.client.Mouse(ctx, r.mouseContext, actions...) })
		})
		return err
	})
	return err
}

func (s *Session) clickRightByScript(ctx context.Context, r readiness, presses Presses, moves []bidi.Action) error {
	_, err := s.deliver(ctx, r.frame, inputMove, func(ctx context.Context) error {
		if err := s.client.Mouse(ctx, r.mouseContext, moves...); err != nil {
			return err
		}
		at := args{"x": r.X, "y": r.Y, "times": presses.Times, "modifiers": presses.Modifiers}
		return s.run(ctx, r.frame, operation{name: "clickRightButton", args: at, byUser: true}, nil)
	})
	return err
}

// holding lets the keys go however the input ends, or they would be held for every later step.
func (s *Session) holding(ctx context.Context, id string, modifiers []string, input func() error) error {
	if len(modifiers) == 0 {
		return input()
	}
	keys := chord(modifiers...)
	err := s.client.Keyboard(ctx, id, keys[:len(modifiers)]...)
	if err == nil {
		err = input()
	}
	releasing, cancel := s.WithTimeout(context.WithoutCancel(ctx))
	defer cancel()
	return cmp.Or(err, s.client.Keyboard(releasing, id, keys[len(modifiers):]...))
}

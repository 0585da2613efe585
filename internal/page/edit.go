package page

import (
	"context"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

// Input is text for a field.
type Input struct {
	Text string
	// Permit is set for a secret. It is given the origin of the frame that would receive the text, and may refuse.
	Permit func(origin string) error
}

// ErrLiteralPassword is wrapped by any error of a step whose literal text was meant for a password field.
var ErrLiteralPassword = errors.New("a password field takes only a reference")

// checkInputs decides whether text may go to a field. For a secret it returns the origin that the frame must still have.
func (s *Session) checkInputs(ctx context.Context, f *frame, password bool, inputs ...Input) (origin string, err error) {
	for _, input := range inputs {
		if input.Permit == nil {
			if password && input.Text != "" {
				return "", ErrLiteralPassword
			}
			continue
		}
		value, err := s.function(ctx, f, bidi.Call{Declaration: "() => location.origin"})
		if err != nil {
			return "", err
		}
		if origin != "" && origin != value.Text() {
			return "", errDetached
		}
		origin = value.Text()
		if err := input.Permit(origin); err != nil {
			return "", err
		}
	}
	return origin, nil
}

// edit waits for an editable target. A literal is not echoed even if its password field never became ready.
func (s *Session) edit(ctx context.Context, target Target, input Input, action func(readiness) error) error {
	last, err := s.act(ctx, target, needEdit, func(r readiness) error {
		if r.Aimed {
			// The field lies under its own widget, which gives it the focus when it is clicked.
			if _, err := s.mouse(ctx, r, 1); err != nil {
				return err
			}
		}
		return action(r)
	})
	if err != nil && last.Password && input.Permit == nil && input.Text != "" {
		return ErrLiteralPassword
	}
	return err
}

// Fill replaces a field's content.
func (s *Session) Fill(ctx context.Context, target Target, input Input) error {
	return s.edit(ctx, target, input, func(r readiness) error {
		if r.Editor {
			return s.editInEditor(ctx, r, input, false, chord(shortcutModifier(), "a"), chord("Backspace"))
		}
		return s.perform(ctx, r.frame, func(ctx context.Context) error {
			origin, err := s.checkInputs(ctx, r.frame, r.Password, input)
			if err != nil {
				return err
			}
			var toDelete bool
			err = s.run(ctx, r.frame, operation{name: "fill", args: args{"id": r.ID, "text": input.Text}, origin: origin, byUser: true}, &toDelete)
			if err != nil || !toDelete {
				return err
			}
			// Input masks delete on the key, and undo an edit that comes without one.
			return s.client.Keyboard(ctx, r.frame.id, chord("Backspace")...)
		})
	})
}

// Type appends to a field's content, key by key.
func (s *Session) Type(ctx context.Context, target Target, input Input) error {
	return s.edit(ctx, target, input, func(r readiness) error {
		if r.Editor {
			return s.editInEditor(ctx, r, input, true, endOfDocument())
		}
		focusing, cancel := s.WithTimeout(ctx)
		defer cancel()
		var password bool
		if err := s.run(focusing, r.frame, operation{name: "focusAtEnd", args: args{"id": r.ID}, byUser: true}, &password); err != nil {
			return err
		}
		return s.sendText(ctx, r.frame, password || r.Password, input, true)
	})
}

// editInEditor moves an editor's selection with real keys, since it may not follow the document's, and then sends text.
func (s *Session) editInEditor(parent context.Context, r readiness, input Input, keys bool, chords ...[]bidi.Action) error {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	var password bool
	if err := s.run(ctx, r.frame, operation{name: "focusEditor", args: args{"id": r.ID}, byUser: true}, &password); err != nil {
		return err
	}
	// Text that will be refused must not cost the editor its content.
	if _, err := s.checkInputs(ctx, r.frame, password, input); err != nil {
		return err
	}
	for _, actions := range chords {
		if err := s.client.Keyboard(ctx, r.frame.id, actions...); err != nil {
			return err
		}
		if err := s.call(ctx, r.frame, "passFrames", args{"count": 1}, nil); err != nil {
			return err
		}
	}
	return s.sendText(parent, r.frame, password, input, keys)
}

// Select chooses options by value, then by label.
func (s *Session) Select(ctx context.Context, target Target, inputs []Input) error {
	values := make([]string, len(inputs))
	for i, input := range inputs {
		values[i] = input.Text
	}
	_, err := s.act(ctx, target, needSelect, func(r readiness) error {
		return s.perform(ctx, r.frame, func(ctx context.Context) error {
			origin, err := s.checkInputs(ctx, r.frame, false, inputs...)
			if err != nil {
				return err
			}
			var why string
			err = s.run(ctx, r.frame, operation{name: "select", args: args{"id": r.ID, "values": values}, origin: origin, byUser: true}, &why)
			if err == nil && why != "" {
				return NotYet(s.expandLabels(why))
			}
			return err
		})
	})
	return err
}

// Focus gives an element the focus.
func (s *Session) Focus(ctx context.Context, target Target) error {
	_, err := s.act(ctx, target, needFocus, func(r readiness) error {
		return s.perform(ctx, r.frame, func(ctx context.Context) error {
			var why string
			err := s.run(ctx, r.frame, operation{name: "focus", args: args{"id": r.ID}, byUser: true}, &why)
			if err == nil && why != "" {
				return NotYet(s.expandLabels(why))
			}
			return err
		})
	})
	return err
}

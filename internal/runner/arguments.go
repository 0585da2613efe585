package runner

import (
	"slices"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
)

// text returns a literal, or reads a reference now.
func (s *Session) text(t journeyfmt.Text) (string, error) {
	if !t.IsReference() {
		return t.Literal, nil
	}
	return s.guard.ReadSecret(t.Env)
}

// input is text for a field.
func (s *Session) input(t journeyfmt.Text) (page.Input, error) {
	text, err := s.text(t)
	input := page.Input{Text: text}
	var secrets []string
	if t.IsReference() {
		secrets = []string{t.Env}
	} else if t.Captured {
		secrets = s.secrets.HeldBy(text)
	}
	if len(secrets) > 0 {
		input.Permit = func(origin string) error {
			for _, name := range secrets {
				if err := s.guard.TypeSecret(name, origin); err != nil {
					return err
				}
			}
			return nil
		}
	}
	return input, err
}

// target turns a journey's target into the page's.
func (s *Session) target(t journeyfmt.Target) page.Target {
	target := s.refs.element(t.Value).Target(t.String())
	if t.By != journeyfmt.ByRef {
		target = s.scoped(page.Target{By: string(t.By), Value: t.Value, Name: t.Name, Exact: t.Exact, Nth: t.Nth, Label: target.Label}, t)
	}
	if !slices.ContainsFunc(s.targets, func(known page.Target) bool { return known.Label == target.Label }) {
		s.targets = append(s.targets, target)
	}
	return target
}

// within is target for one that may be absent.
func (s *Session) within(t *journeyfmt.Target) *page.Target {
	if t == nil {
		return nil
	}
	target := s.target(*t)
	return &target
}

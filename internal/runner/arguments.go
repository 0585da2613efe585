package runner

import (
	"strings"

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
	if t.IsReference() {
		input.Permit = func(origin string) error { return s.guard.TypeSecret(t.Env, origin) }
	}
	return input, err
}

// target turns a journey's target into the page's.
func (s *Session) target(t journeyfmt.Target) page.Target {
	if t.By == journeyfmt.ByRef {
		return s.refs.element(t.Value).Target(t.String())
	}
	return page.Target{By: string(t.By), Value: t.Value, Name: t.Name, Exact: t.Exact, Nth: t.Nth, Label: t.String()}
}

// within is target for one that may be absent.
func (s *Session) within(t *journeyfmt.Target) *page.Target {
	if t == nil {
		return nil
	}
	target := s.target(*t)
	return &target
}

// references lists the variables that a step names. No literal begins as a reference does.
func references(step journeyfmt.Step) []string {
	var names []string
	for _, argument := range step.Args {
		if name, ok := strings.CutPrefix(argument, "$env:"); ok {
			names = append(names, name)
		}
	}
	return names
}

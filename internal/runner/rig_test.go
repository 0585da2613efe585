package runner

import (
	"context"
	"errors"
	"testing"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/journeyfmt"
)

// absentEngine never starts.
type absentEngine struct{}

func (absentEngine) Name() string { return "absent" }

func (absentEngine) Find(string) (engines.Installation, error) { return engines.Installation{}, nil }

func (absentEngine) Gaps() []engines.Gap {
	return []engines.Gap{{Feature: "dialog dismiss beforeunload", Reason: "it always leaves"}}
}

func (absentEngine) Start(context.Context, engines.Installation, engines.Options) (*engines.Browser, error) {
	return nil, errors.New("there is no browser")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func prepare(t *testing.T, o Options) *Setup {
	t.Helper()
	setup, err := Prepare(o)
	check(t, err)
	return setup
}

const secret = "hunter2-and-more"

// pagelessSession has a guard and no page, for the commands that need none. Every variable holds the secret.
func pagelessSession(t *testing.T) *Session {
	t.Helper()
	s := &Session{
		setup:   prepare(t, Options{Secrets: func(string) (string, error) { return secret, nil }}),
		browser: &Browser{Installed: Installed{Engine: absentEngine{}}, running: &engines.Browser{Processes: &engines.Group{}}},
	}
	rules, err := s.setup.Policy(nil)
	check(t, err)
	check(t, s.openGuard(rules))
	t.Cleanup(func() {
		s.guard.Close()
		check(t, s.unmark())
	})
	return s
}

func parse(t *testing.T, source string) *journeyfmt.Journey {
	t.Helper()
	journey, err := journeyfmt.Parse("a.journey", []byte(source))
	check(t, err)
	return journey
}

func parseStep(t *testing.T, line string) journeyfmt.Step {
	t.Helper()
	return parse(t, line).Steps[0]
}

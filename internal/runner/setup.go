package runner

import (
	"errors"
	"fmt"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Setup is what the sessions of a run share.
type Setup struct {
	*options.Checked
	trail *guard.Trail
}

// Prepare checks the options and reads the files that they name. An error is the caller's mistake.
func Prepare(o Options) (*Setup, error) {
	checked, err := options.Check(o)
	if err != nil {
		return nil, err
	}
	return &Setup{Checked: checked, trail: guard.NewTrail(o.Audit)}, gate.CheckHeaders(checked.HeaderValues)
}

// Conditions describes the site under test.
func (s *Setup) Conditions() journeyfmt.Conditions {
	return journeyfmt.Conditions{Features: s.Features, BuildType: s.BuildType, Env: s.Env}
}

// NewSecrets returns an empty set under the policy file, if there is one.
func (s *Setup) NewSecrets() *policy.Secrets { return policy.NewSecrets(s.File) }

// Check finds what would stop a journey whatever the site does, so that it is refused before a browser starts.
func (s *Setup) Check(journey *journeyfmt.Journey) error {
	var problems []error
	if _, err := s.Policy(journey.Allow); err != nil {
		problems = append(problems, fmt.Errorf("%s: %w", journey.Source, err))
	}
	secrets := s.NewSecrets()
	for _, step := range journey.Steps {
		var err error
		if open, ok := step.Command.(journeyfmt.Open); ok && s.Base == "" {
			_, err = policy.ResolveURL("", open.URL)
		}
		for _, name := range references(step) {
			if d := secrets.JudgeRead(name); !d.Allowed() {
				err = guard.Refusal{Decision: d}
			}
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", journey.Source, step.Line, err))
		}
	}
	return errors.Join(problems...)
}

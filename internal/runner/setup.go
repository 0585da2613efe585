package runner

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/jr-runner/jr/internal/debuglog"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/internal/state"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Setup is what the sessions of a run share.
type Setup struct {
	*options.Checked
	trail     *guard.Trail
	debug     *debuglog.Log
	variables map[string]string
	setups    setupResults
	// store holds the sign-in of --state, and tally the host's refusals. Either may be nil.
	store *state.Store
	tally *guard.Tally
	// traceBytes counts what the traces' pictures take on the disk.
	traceBytes atomic.Int64
}

// Prepare checks the options and reads the files that they name. An error is the caller's mistake.
func Prepare(o Options) (*Setup, error) {
	checked, err := options.Check(o)
	if err != nil {
		return nil, err
	}
	variables, err := ReadVariables(o.Variables)
	if err != nil {
		return nil, err
	}
	if o.Debug == nil {
		if o.Debug, err = debuglog.FromEnvironment(); err != nil {
			return nil, err
		}
	}
	s := &Setup{Checked: checked, trail: guard.NewTrail(o.Audit), debug: debuglog.New(o.Debug), variables: variables}
	if o.Daemon {
		s.tally = &guard.Tally{}
	}
	return s, errors.Join(gate.CheckHeaders(checked.HeaderValues), s.openStateFile())
}

// Refusals returns what the host's policy has refused so far.
func (s *Setup) Refusals() []Refused { return s.tally.Rows() }

// ReadVariables reads the values of --var.
func ReadVariables(written []string) (map[string]string, error) {
	variables := map[string]string{}
	for _, pair := range written {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, errors.New("--var is NAME=VALUE")
		}
		variables[name] = value
	}
	if err := journeyfmt.CheckVariables(variables); err != nil {
		return nil, fmt.Errorf("--var: %w", err)
	}
	return variables, nil
}

// Conditions describes the site under test.
func (s *Setup) Conditions() journeyfmt.Conditions {
	return journeyfmt.Conditions{Features: s.Features, BuildType: s.BuildType, Env: s.Env}
}

// NewSecrets returns an empty set under the policy file, if there is one.
func (s *Setup) NewSecrets() *policy.Secrets { return policy.NewSecrets(s.File) }

// Check finds what would stop a journey whatever the site does, so that it is refused before a browser starts.
func (s *Setup) Check(journey *journeyfmt.Journey) error {
	problems := s.checkSteps(journey)
	if journey.Setup != nil {
		problems = append(problems, s.checkSteps(journey.Setup)...)
	} else if journey.Metadata.Setup != "" {
		problems = append(problems, fmt.Errorf("%s: its @setup file has not been read; load the journey from its folder", journey.Source))
	}
	impossible, _ := journeyfmt.VetVariables(journey, s.variables)
	for _, problem := range impossible {
		problems = append(problems, problem)
	}
	return errors.Join(problems...)
}

func (s *Setup) checkSteps(journey *journeyfmt.Journey) (problems []error) {
	rules, err := s.Policy(journey.Allow)
	if err != nil {
		problems = append(problems, fmt.Errorf("%s: %w", journey.Source, err))
	}
	secrets := s.NewSecrets()
	for _, step := range journey.Steps {
		var err error
		if open, ok := step.Command.(journeyfmt.Open); ok && s.Base == "" && len(step.Uses) == 0 {
			_, err = policy.ResolveURL("", open.URL)
		}
		if include, ok := step.Command.(journeyfmt.Include); ok && include.Loaded == nil {
			err = errors.New("include reads from the suite's folder, and this journey has none; save it, and load it from there")
		}
		if _, ok := step.Command.(journeyfmt.Route); ok && rules != nil && !rules.JudgeMock().Allowed() {
			err = fmt.Errorf("%s (M1); %s", rules.JudgeMock().Message, rules.JudgeMock().Suggestion)
		}
		for _, name := range step.References() {
			if d := secrets.JudgeRead(name); !d.Allowed() {
				err = guard.Refusal{Decision: d}
			}
		}
		if err != nil {
			problems = append(problems, journey.ErrorAt(step, err.Error()))
		}
	}
	return problems
}

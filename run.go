package jr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/internal/transcript"
)

// ErrNoBrowser is wrapped by the error for an engine that is not installed, or would not start.
var ErrNoBrowser = errors.New("no browser")

// Run runs the journeys that [Load] finds in paths, and ends the browsers. See [Runner.Run].
func Run(ctx context.Context, options Options, paths ...string) (results []Result, err error) {
	journeys, err := Load(paths...)
	if err != nil {
		return nil, err
	}
	r, err := NewRunner(options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	return r.Run(ctx, journeys...)
}

// A Runner keeps a browser for each of its engines. Every journey gets a fresh context in it, with its own policy.
// Concurrent calls take turns, so use several Runners to run journeys side by side.
type Runner struct {
	setup       *runner.Setup
	transcripts Transcripts
	outputLimit int

	mu       sync.Mutex
	browsers []*runner.Browser
}

// NewRunner checks the options and finds the browsers, which start when they are first needed.
func NewRunner(options Options) (*Runner, error) {
	setup, err := options.prepare()
	if err != nil {
		return nil, err
	}
	engines, err := runner.Choose(cmp.Or(options.Engine, os.Getenv("JR_ENGINE")), "", options.Headed)
	if _, missing := errors.AsType[*runner.UnavailableError](err); missing {
		return nil, fmt.Errorf("%w: %w", ErrNoBrowser, err)
	} else if err != nil {
		return nil, err
	}
	r := &Runner{setup: setup, transcripts: options.Transcripts, outputLimit: options.outputLimit()}
	for _, engine := range engines {
		r.browsers = append(r.browsers, runner.NewBrowser(engine))
	}
	return r, nil
}

// Run returns a result for each journey on each engine, journey by journey.
//
// A journey that fails or is refused is a [Result], not an error. If any journey asks for more than the policy permits,
// that is an error and none runs. If a browser will not start or ctx ends, the error comes with the results so far.
func (r *Runner) Run(ctx context.Context, journeys ...Journey) ([]Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.browsers) == 0 {
		return nil, errors.New("the Runner is closed, or did not come from NewRunner")
	}
	locations, problems := make([]transcript.Location, len(journeys)), make([]error, len(journeys))
	for i, journey := range journeys {
		locations[i], problems[i] = r.check(journey)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	var results []Result
	for i, journey := range journeys {
		outcomes, err := r.onEachEngine(ctx, journey, locations[i])
		if r.transcripts == UpdateTranscripts {
			transcript.Update(locations[i], outcomes)
		}
		for _, outcome := range outcomes {
			if r.transcripts != IgnoreTranscripts {
				suite.Cut(&outcome, r.outputLimit)
			}
			results = append(results, newResult(outcome))
		}
		if err != nil {
			return results, err
		}
	}
	return results, nil
}

func (r *Runner) check(journey Journey) (transcript.Location, error) {
	var none transcript.Location
	if journey.parsed == nil {
		return none, errors.New("the Journey did not come from Load or Parse")
	}
	if err := r.setup.Check(journey.parsed); err != nil || r.transcripts == IgnoreTranscripts {
		return none, err
	}
	if journey.named == "" {
		return none, fmt.Errorf("%s is not a file, so it has no transcript; save it and use Load", journey.Name())
	}
	return transcript.Locate(journey.named, journey.Name())
}

func (r *Runner) onEachEngine(ctx context.Context, journey Journey, location transcript.Location) ([]result.Journey, error) {
	var hooks runner.Hooks
	if r.transcripts == VerifyTranscripts {
		hooks.Verify = func(outcome *result.Journey) { transcript.Compare(location, outcome) }
	}
	var outcomes []result.Journey
	for _, browser := range r.browsers {
		if ctx.Err() != nil {
			break
		}
		outcome := r.setup.Run(ctx, browser, journey.parsed, hooks)
		if outcome.Failure != nil && outcome.Failure.Code == result.CodeBrowserUnavailable {
			return outcomes, fmt.Errorf("%w: %s", ErrNoBrowser, outcome.Failure.Page.Message)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, context.Cause(ctx)
}

// Close waits for a run in progress, then ends the browsers and removes their profiles.
func (r *Runner) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var problems []error
	for _, browser := range r.browsers {
		problems = append(problems, browser.Close())
	}
	r.browsers = nil
	return errors.Join(problems...)
}

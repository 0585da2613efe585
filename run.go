package jr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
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

// A Runner keeps its browsers from one call to the next. Every journey gets a fresh context, with its own policy.
// Concurrent calls take turns; [Options.Jobs] runs the journeys of one call side by side.
type Runner struct {
	// suite lacks only its items.
	suite suite.Suite

	mu       sync.Mutex
	browsers *suite.Browsers
}

var suiteModes = map[Transcripts]suite.Mode{IgnoreTranscripts: suite.Print, VerifyTranscripts: suite.Verify, UpdateTranscripts: suite.Update}

// NewRunner checks the options and finds the browsers, which start when they are first needed.
func NewRunner(options Options) (*Runner, error) {
	if options.Jobs < 0 || options.Retries < 0 {
		return nil, errors.New("Options.Jobs and Options.Retries cannot be negative")
	}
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
	browsers := &suite.Browsers{Setup: setup, Installed: engines, Keep: true}
	return &Runner{browsers: browsers, suite: suite.Suite{
		Pool: browsers, Mode: suiteModes[options.Transcripts], MaxOutput: options.outputLimit(),
		Jobs: cmp.Or(options.Jobs, 1), Retries: options.Retries, ByJourney: true, StopWithoutBrowser: true,
	}}, nil
}

// Run returns a result for each journey on each engine, journey by journey.
//
// A journey that fails or is refused is a [Result], not an error. If any journey asks for more than the policy permits,
// that is an error and none runs. If a browser will not start or ctx ends, the error comes with the results so far.
func (r *Runner) Run(ctx context.Context, journeys ...Journey) ([]Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.browsers == nil {
		return nil, errors.New("the Runner is closed, or did not come from NewRunner")
	}
	s := r.suite
	var problems []error
	for _, journey := range journeys {
		problems = append(problems, r.check(journey))
		s.Items = append(s.Items, suite.Item{File: suite.File{Named: journey.named, Path: journey.Name()}, Journey: journey.parsed})
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	outcomes, err := s.Run(ctx)
	var results []Result
	for _, outcome := range outcomes {
		if !suite.Unavailable(outcome) {
			results = append(results, newResult(outcome))
		} else if err == nil {
			err = fmt.Errorf("%w: %s", ErrNoBrowser, outcome.Failure.Page.Message)
		}
	}
	if err == nil {
		err = context.Cause(ctx)
	}
	return results, err
}

func (r *Runner) check(journey Journey) error {
	if journey.parsed == nil {
		return errors.New("the Journey did not come from Load or Parse")
	}
	if err := r.browsers.Setup.Check(journey.parsed); err != nil {
		return err
	}
	if r.suite.Mode != suite.Print && journey.named == "" {
		return fmt.Errorf("%s is not a file, so it has no transcript; save it and use Load", journey.Name())
	}
	return nil
}

// Close waits for a run in progress, then ends the browsers and removes their profiles.
func (r *Runner) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	browsers := r.browsers
	if r.browsers = nil; browsers == nil {
		return nil
	}
	return browsers.Close()
}

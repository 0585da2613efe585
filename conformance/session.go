package conformance

import (
	"context"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

// A session runs journey lines in one browser context.
type session interface {
	Do(ctx context.Context, line string) result.Journey
	// Close returns when the context's pages are gone.
	Close(ctx context.Context)
}

// An opener starts a session.
type opener func(context.Context, runner.Options, runner.Scope) (session, error)

type runnerSession struct {
	session *runner.Session
	browser *runner.Browser
}

// inBrowser opens sessions as jr run does.
func inBrowser(browser *runner.Browser) opener {
	return func(ctx context.Context, options runner.Options, scope runner.Scope) (session, error) {
		setup, err := runner.Prepare(options)
		if err == nil {
			_, err = setup.Policy(scope.AllowLines)
		}
		if err != nil {
			return refusedSession{err}, nil
		}
		opened, err := setup.Open(ctx, browser, scope)
		return runnerSession{opened, browser}, err
	}
}

func (s runnerSession) Do(ctx context.Context, line string) result.Journey {
	args, err := journeyfmt.Split(line)
	if err != nil {
		return refusedSession{err}.Do(ctx, line)
	}
	step, err := journeyfmt.ParseArgs(args)
	if err != nil {
		return refusedSession{err}.Do(ctx, line)
	}
	return s.session.Do(ctx, step)
}

func (s runnerSession) Close(ctx context.Context) {
	s.session.Close()
	s.browser.Tidy(ctx)
}

// fileSession takes a whole journey at once, and runs it as if it were saved in a file.
type fileSession struct {
	setup   *runner.Setup
	browser *runner.Browser
	file    string
}

func asFile(browser *runner.Browser) opener {
	return func(_ context.Context, options runner.Options, scope runner.Scope) (session, error) {
		setup, err := runner.Prepare(options)
		return fileSession{setup, browser, scope.File}, err
	}
}

func (s fileSession) Do(ctx context.Context, text string) result.Journey {
	journey, err := journeyfmt.Load(s.file, []byte(text), "")
	if err != nil {
		return refusedSession{err}.Do(ctx, text)
	}
	return s.setup.Run(ctx, s.browser, journey, runner.Hooks{})
}

func (s fileSession) Close(ctx context.Context) { s.browser.Tidy(ctx) }

// refusedSession stands for a run that jr ends with exit code 2, before a browser starts.
type refusedSession struct{ err error }

func (s refusedSession) Do(context.Context, string) result.Journey {
	return result.Journey{Failure: &result.Failure{Code: "USAGE", Page: result.PageMessage{Message: s.err.Error()}}}
}

func (refusedSession) Close(context.Context) {}

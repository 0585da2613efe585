package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/serve"
)

// serveFlags start the application under test.
type serveFlags struct {
	Serve        string `placeholder:"COMMAND" help:"A shell command that runs the application. jr waits for the base URL to answer, and ends it after the run."`
	ServeTimeout string `default:"60s" placeholder:"TIME" help:"How long the application may take to answer. Default: ${default}."`
}

// start returns what ends the application, if there is one.
func (f serveFlags) start(ctx context.Context, setup *runner.Setup) (stop func(), err error) {
	if f.Serve == "" {
		return func() {}, nil
	}
	timeout, err := parseTime(f.ServeTimeout)
	switch {
	case err != nil || timeout <= 0 || timeout > time.Hour:
		return nil, usage(errors.New("--serve-timeout is a time such as 90s or 5m, up to an hour"))
	case !strings.HasPrefix(setup.Base, "http"):
		return nil, usage(errors.New("--serve needs the application's URL, to know when it is ready; add --base-url"))
	}
	app, err := serve.Start(ctx, f.Serve, setup.Checked, timeout)
	if err != nil && ctx.Err() != nil {
		return nil, exitError{code: exitInterrupted}
	} else if err != nil {
		return nil, err
	}
	return app.Stop, nil
}

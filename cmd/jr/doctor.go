package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/runner"
)

type doctorCommand struct{}

// Run fails if a named engine does not work, or if none does.
func (doctorCommand) Run(ctx context.Context, g *globals) error {
	wanted, err := runner.Named(g.Engine, g.Browser)
	if err != nil {
		return usage(err)
	}
	working := 0
	for _, engine := range wanted {
		installed, err := runner.Find(engine, g.Browser)
		var trial runner.Trial
		if installed.Isolate = g.Isolate; err == nil {
			trial, err = runner.Try(ctx, installed)
		}
		if missing, ok := errors.AsType[*engines.MissingError](err); ok {
			fmt.Fprintf(stdout, "%s: %s is missing\n  looked for: %s\n  install: %s\n", engine.Name(), missing.Program, strings.Join(missing.Looked, ", "), missing.Install)
			continue
		}
		if old, ok := errors.AsType[*engines.TooOldError](err); ok {
			fmt.Fprintf(stdout, "%s: too old, version %s\n  needed: %s %s or later\n", engine.Name(), old.Found, old.Program, old.Needed)
		} else if err != nil {
			fmt.Fprintf(stdout, "%s: does not start\n  %v\n", engine.Name(), errors.Unwrap(err))
		} else {
			working++
			fmt.Fprintf(stdout, "%s: ok, version %s\n  isolation: %s\n", engine.Name(), trial.Version, trial.Isolation)
		}
		for _, gap := range trial.Gaps {
			fmt.Fprintf(stdout, "  lacks %q: %s\n", gap.Feature, gap.Reason)
		}
		fmt.Fprintln(stdout, "  browser:", installed.Browser)
		if installed.Driver != "" {
			fmt.Fprintln(stdout, "  driver:", installed.Driver)
		}
	}
	if working == 0 || g.Engine != "" && working < len(wanted) {
		return exitError{code: exitNoBrowser}
	}
	return nil
}

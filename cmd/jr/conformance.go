package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/jr-runner/jr/conformance"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
)

type conformanceCommand struct {
	Suite  string `enum:"safety,behaviour,all" default:"safety" placeholder:"NAME" help:"safety (the default), behaviour or all."`
	Only   string `placeholder:"REGEXP" help:"Run only the cases whose rule, group, topic or name matches."`
	JSON   bool   `help:"Print one JSON document in place of the table."`
	Report string `placeholder:"DIR" help:"Write conformance.md, conformance.json and conformance.html."`
}

func (c *conformanceCommand) Run(ctx context.Context, g *globals) error {
	filter, err := regexp.Compile(c.Only)
	if err != nil {
		return usage(fmt.Errorf("--only: %w", err))
	}
	engines, err := runner.Choose(g.Engine, g.Browser, false)
	if err != nil {
		return usage(err)
	}
	for i := range engines {
		engines[i].Isolate = g.Isolate
	}
	r, err := conformance.Run(ctx, conformance.Options{Engines: engines, Suite: c.Suite, Filter: filter, Progress: func(engine, group string, done, total int) {
		fmt.Fprintf(os.Stderr, "%3d%%  %-8s  %s\n", 100*done/total, engine, group)
	}})
	switch {
	case ctx.Err() != nil:
		return exitError{code: exitInterrupted}
	case errors.Is(err, conformance.ErrNoCase):
		return usage(fmt.Errorf("%w --only %s", err, c.Only))
	case err != nil:
		return err
	}
	show := conformance.Text
	if c.JSON {
		show = conformance.JSON
	}
	if err = show(os.Stdout, r); c.Report != "" {
		base := filepath.Join(c.Report, "conformance")
		err = errors.Join(err, report.WriteFile(base+".md", conformance.Markdown, r),
			report.WriteFile(base+".json", conformance.JSON, r), report.WriteFile(base+".html", conformance.HTML, r))
	}
	if err == nil && !r.Passed {
		return exitError{code: exitFailed}
	}
	return err
}

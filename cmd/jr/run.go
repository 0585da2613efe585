package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/journeyfmt"
)

// runFlags are shared by run and test.
type runFlags struct {
	siteFlags
	variableFlags
	includeFlags
	serveFlags
	reachFlags
	guardFlags
	browserFlags
	Artifacts           string `placeholder:"DIR" help:"The only folder that screenshots and HAR files go to."`
	State               string `placeholder:"FILE" help:"Start each journey with the sign-in in this file, which jr start or Playwright wrote. It is only read."`
	ScreenshotOnFailure bool   `help:"Save a picture of the page when a journey fails."`
	Trace               bool   `help:"Record each step's picture, requests and console lines, for --report. A retry always does."`

	Jobs            int      `short:"j" placeholder:"N" help:"Run N journeys at once. Default: from the number of cores."`
	Tag             []string `placeholder:"TAG" help:"Run only the journeys with one of these tags. Repeatable."`
	Shard           string   `placeholder:"I/N" help:"Run part I of N, counted from 1."`
	AllowAllSkipped bool     `help:"Exit 0 even if no journey ran."`
	reportFlags
}

type runCommand struct {
	Paths []string `arg:"" name:"file|dir" help:"Journey files, or folders of them."`
	runFlags
}

func (c *runCommand) Run(ctx context.Context, g *globals) error {
	return c.execute(ctx, g, c.Paths, &suite.Suite{})
}

type testCommand struct {
	Paths   []string `arg:"" optional:"" default:"." name:"file|dir" help:"Journey files, or folders of them. Default: this folder."`
	Update  bool     `short:"u" help:"Write the transcripts and the baselines of screenshots from this run."`
	List    bool     `help:"Print the journeys that would run, and stop."`
	Retries int      `placeholder:"N" help:"Run a failed journey again, up to N times. A late pass is reported as flaky."`
	runFlags
}

func (c *testCommand) Run(ctx context.Context, g *globals) error {
	if c.Retries < 0 {
		return usage(errors.New("--retries cannot be negative"))
	}
	if c.List {
		items, _, err := c.choose(c.Paths)
		for _, path := range suite.Paths(items) {
			fmt.Fprintln(stdout, report.OneLine(path))
		}
		return err
	}
	s := &suite.Suite{Mode: suite.Verify, Retries: c.Retries, MaxOutput: c.MaxOutput}
	if c.Update {
		s.Mode = suite.Update
	}
	// Transcripts hold all that the page says.
	c.HiddenText, c.MaxOutput = cmp.Or(c.HiddenText, "keep"), 0
	return c.execute(ctx, g, c.Paths, s)
}

// choose loads the journeys of this shard, and begins its report.
func (f *runFlags) choose(paths []string) ([]suite.Item, report.Report, error) {
	items, err := suite.Load(paths, f.IncludeRoot)
	if err != nil {
		return nil, report.Report{}, usage(err)
	}
	items = suite.Tagged(items, f.Tag)
	r := report.Report{Plan: report.Plan(suite.Paths(items))}
	if f.Shard == "" {
		return items, r, nil
	}
	shard, err := report.ParseShard(f.Shard)
	if err != nil {
		return nil, r, usage(err)
	}
	// A shard may be left with nothing to run. Whether the whole run was is for the merge to say.
	r.Shard, f.AllowAllSkipped = &shard, f.AllowAllSkipped || len(items) > 0
	own := shard.Split(suite.Paths(items))
	return slices.DeleteFunc(items, func(item suite.Item) bool { return !slices.Contains(own, item.Path) }), r, nil
}

func (f *runFlags) execute(ctx context.Context, g *globals, paths []string, s *suite.Suite) error {
	if f.Jobs < 0 || s.MaxOutput < 0 {
		return usage(errors.New("--jobs and --max-output cannot be negative"))
	}
	items, r, err := f.choose(paths)
	if err != nil {
		return err
	}
	options, err := optionsFrom(f.siteFlags, f.variableFlags, f.reachFlags, f.guardFlags, f.browserFlags)
	if err != nil {
		return err
	}
	options.Artifacts, options.ScreenshotOnFailure, options.Trace, options.State = f.Artifacts, f.ScreenshotOnFailure, f.Trace, f.State
	if f.Report != "" {
		options.FailurePictures = cmp.Or(f.Artifacts, f.Report)
	}
	variables, err := runner.ReadVariables(f.Var)
	if err != nil {
		return usage(err)
	}
	for _, item := range items {
		warn(journeyfmt.VetReferences(item.Path, item.Text))
		_, undeclared := journeyfmt.VetVariables(item.Journey, variables)
		warn(undeclared)
	}
	s.Items, s.Jobs = items, f.Jobs
	if err := perform(ctx, g, s, options, f.serveFlags, f.Headed, f.JSON, &r); err != nil {
		return err
	}
	if s.Mode != suite.Print || len(r.Journeys) > 1 {
		s.Text.Table(r)
	}
	return f.conclude(r, s.Text.Close(), f.AllowAllSkipped)
}

// perform checks a suite, runs it, and fills in the report.
func perform(ctx context.Context, g *globals, s *suite.Suite, options runner.Options, app serveFlags, headed, json bool, r *report.Report) error {
	engines, engineErr := runner.Choose(g.Engine, g.Browser, headed)
	s.Text, options.Confirm = terminal(json, len(engines) > 1, s.Mode != suite.Print)
	options.Isolate = g.Isolate
	setup, err := runner.Prepare(options)
	if err != nil {
		return usage(err)
	}
	var problems []error
	for _, item := range s.Items {
		problems = append(problems, setup.Check(item.Journey))
	}
	if err := cmp.Or(errors.Join(problems...), engineErr); err != nil {
		return usage(err)
	}
	stop, err := app.start(ctx, setup)
	if err != nil {
		return err
	}
	defer stop()
	s.Pool = &suite.Browsers{Setup: setup, Installed: engines}
	r.Engines = s.Pool.Engines()
	r.Journeys, err = s.Run(ctx)
	report.Sort(r.Journeys)
	r.Interrupted = ctx.Err() != nil
	return usage(err)
}

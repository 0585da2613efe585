package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/term"

	"github.com/jr-runner/jr/internal/ask"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
)

// terminal returns the text output, and the way to ask a person if there is one.
func terminal(json, nameEngine, quiet bool) (*report.Text, func(context.Context, runner.Write) runner.Answer) {
	var out io.Writer = os.Stdout
	if json {
		out = io.Discard
	}
	fence, options := report.NewFence(), report.OptionsFor(out, os.Getenv)
	options.NameEngine, options.Quiet = nameEngine, quiet
	text := report.NewText(out, fence, options)
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return text, nil
	}
	return text, ask.New(os.Stdin, os.Stderr, fence, text.Suspend).Confirm
}

// reportFlags choose the reports of a run or of a merge.
type reportFlags struct {
	JSON   bool   `help:"Print one JSON document in place of text."`
	JUnit  string `name:"junit" placeholder:"FILE" help:"Write JUnit XML."`
	Report string `placeholder:"DIR" help:"Write index.html, one self-contained page, and report.json."`
}

// conclude writes every report that it can, and gives the exit code.
func (f reportFlags) conclude(r report.Report, textErr error, mayRunNothing bool) error {
	var problems []error
	if f.JSON {
		textErr = report.JSON(os.Stdout, r)
	}
	if textErr != nil {
		problems = append(problems, fmt.Errorf("writing the output: %w", textErr))
	}
	if f.JUnit != "" {
		problems = append(problems, report.WriteFile(f.JUnit, report.JUnit, r))
	}
	if f.Report != "" {
		problems = append(problems,
			report.WriteFile(filepath.Join(f.Report, "index.html"), report.HTML, r),
			report.WriteFile(filepath.Join(f.Report, "report.json"), report.JSON, r))
	}
	if report.OnGitHub(os.Getenv) {
		// The runner reads workflow commands from both streams, and stdout may be JSON.
		problems = append(problems, report.Annotations(os.Stderr, r))
		if summary := os.Getenv("GITHUB_STEP_SUMMARY"); summary != "" {
			problems = append(problems, report.AppendSummary(summary, r))
		}
	}
	return verdict(r, errors.Join(problems...), mayRunNothing)
}

func verdict(r report.Report, problem error, mayRunNothing bool) error {
	some := func(test func(result.Journey) bool) bool { return slices.ContainsFunc(r.Journeys, test) }
	switch {
	case r.Interrupted:
		return exitError{exitInterrupted, problem}
	case some(suite.Unavailable):
		return exitError{exitNoBrowser, problem}
	case problem != nil || some(func(j result.Journey) bool { return !j.Passed }):
		return exitError{exitFailed, problem}
	case !mayRunNothing && !some(func(j result.Journey) bool { return j.Skipped == "" }):
		return errors.New("no journey ran: none was found, or all were skipped; if that is expected, pass --allow-all-skipped")
	}
	return nil
}

type reportCommand struct {
	Merge mergeCommand `cmd:"" help:"Join the JSON reports of shards into any report."`
}

type mergeCommand struct {
	Files           []string `arg:"" name:"file" help:"The shards' JSON reports."`
	AllowAllSkipped bool     `help:"Exit 0 even if no journey ran."`
	reportFlags
}

func (c *mergeCommand) Run() error {
	shards := make([]report.Report, len(c.Files))
	for i, file := range c.Files {
		var err error
		if shards[i], err = report.Read(file); err != nil {
			return usage(err)
		}
	}
	merged, err := report.Merge(shards)
	if err != nil {
		return usage(err)
	}
	text, _ := terminal(c.JSON, len(merged.Engines) > 1, true)
	for _, journey := range merged.Journeys {
		text.Journey(journey)
	}
	text.Table(merged)
	return c.conclude(merged, text.Close(), c.AllowAllSkipped)
}

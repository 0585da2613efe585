package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/journeyfmt"
)

type checkCommand struct {
	Paths []string `arg:"" name:"file|dir" help:"Journey files, or folders of them."`
	variableFlags
	includeFlags
}

func (c *checkCommand) Run() error {
	variables, err := runner.ReadVariables(c.Var)
	if err != nil {
		return usage(err)
	}
	files, err := suite.FindWithSteps(c.Paths)
	problems := []error{err}
	for _, file := range files {
		problems = append(problems, c.check(file, variables))
	}
	if err = errors.Join(problems...); err == nil && len(files) == 0 {
		return errNoJourneys
	}
	return usage(err)
}

func (c *checkCommand) check(file suite.File, variables map[string]string) error {
	item, err := suite.Read(file, c.IncludeRoot)
	if err != nil {
		return err
	}
	var impossible []*journeyfmt.Error
	// What a file of steps may upload, and which variables it has, is up to the journey that includes it.
	if !journeyfmt.IsSteps(item.Path) {
		badPaths, doubtful := journeyfmt.VetPaths(item.Path, item.Text)
		badValues, undeclared := journeyfmt.VetVariables(item.Journey, variables)
		impossible = slices.Concat(badPaths, badValues)
		warn(doubtful)
		warn(undeclared)
	}
	warn(journeyfmt.VetReferences(item.Path, item.Text))
	if len(impossible) > 0 {
		return journeyfmt.Errors(impossible)
	}
	fmt.Fprintf(stdout, "ok %s: %d steps, %d checkpoints\n", report.OneLine(item.Path), len(item.Steps), item.Checkpoints())
	return nil
}

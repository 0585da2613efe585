package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/journeyfmt"
)

var errNoJourneys = errors.New("no .journey file was found")

type fmtCommand struct {
	Paths []string `arg:"" name:"file|dir" help:"Journey files, or folders of them."`
	Check bool     `help:"Change nothing: list the files that would change, and exit 1 if there are any."`
}

func (c *fmtCommand) Run() error {
	files, err := suite.FindWithSteps(c.Paths)
	problems, changed := []error{err}, false
	for _, file := range files {
		differs, err := c.format(file.Path)
		if problems = append(problems, err); differs && err == nil {
			changed = true
			fmt.Fprintln(stdout, report.OneLine(file.Path))
		}
	}
	switch err := errors.Join(problems...); {
	case err != nil:
		return usage(err)
	case len(files) == 0:
		return errNoJourneys
	case c.Check && changed:
		return exitError{code: exitFailed}
	}
	return nil
}

func (c *fmtCommand) format(path string) (differs bool, err error) {
	source, err := journeyfmt.ReadFile(path)
	if err != nil {
		return false, err
	}
	formatted, err := journeyfmt.Format(path, source)
	if differs = !bytes.Equal(source, formatted); err != nil || !differs || c.Check {
		return differs, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return true, err
	}
	return true, renameio.WriteFile(path, formatted, 0o644, renameio.WithExistingPermissions())
}

type parseCommand struct {
	File string `arg:"" help:"A journey file."`
	includeFlags
}

func (c *parseCommand) Run() error {
	journey, err := suite.Parse(c.File, c.IncludeRoot)
	if err != nil {
		return usage(err)
	}
	return report.EncodeJSON(os.Stdout, journey)
}

type batchCommand struct {
	File string `arg:"" help:"A journey file."`
	siteFlags
	includeFlags
	Allow          []string `short:"a" sep:"none" placeholder:"PATTERN" help:"Further hosts for the allowed domains. Repeatable, and takes commas."`
	ResolveSecrets bool     `help:"Write the values of $$env: references into the output."`
}

func (c *batchCommand) Run() error {
	journey, err := suite.Parse(c.File, c.IncludeRoot)
	if err != nil {
		return usage(err)
	}
	options, err := optionsFrom(c.siteFlags, reachFlags{Allow: c.Allow}, guardFlags{})
	if err != nil {
		return err
	}
	setup, err := runner.Prepare(options)
	if err != nil {
		return usage(err)
	}
	batch, err := setup.Batch(journey, c.ResolveSecrets)
	if err != nil {
		return usage(err)
	}
	if batch.Skipped != "" {
		return fmt.Errorf("%s is skipped: %s", c.File, batch.Skipped)
	}
	for _, omission := range batch.LeftOut {
		at := journey.Position(omission.Step)
		fmt.Fprintln(stderr, report.OneLine(fmt.Sprintf("%s:%d: left out %s: %s", at.File, at.Line, omission.Step, omission.Reason)))
	}
	if !batch.AnyHost && len(batch.AllowedDomains) > 0 {
		fmt.Fprintf(stderr, "--allowed-domains '%s'\n", strings.Join(batch.AllowedDomains, ","))
	}
	return report.EncodeJSON(os.Stdout, batch.Commands)
}

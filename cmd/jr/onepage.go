package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

type onePageFlags struct {
	URL      string `arg:"" help:"A URL, a host name or a local file. Only its host is reached, unless --allow adds more."`
	Selector string `short:"s" placeholder:"SEL" help:"Only this element."`
	reachFlags
	guardFlags
	browserFlags
	JSON bool `help:"Print one JSON document in place of text."`
}

type snapshotCommand struct {
	Interactive bool   `short:"i" help:"Only controls, headings and named landmarks."`
	Compact     bool   `short:"c" help:"Leave out markers, line breaks and empty nodes."`
	URLs        bool   `short:"u" name:"urls" help:"Add the targets of links."`
	Depth       *int   `short:"d" placeholder:"N" help:"Only depths 0 to N."`
	Grep        string `placeholder:"TEXT" help:"Only the places that hold this text, each with a little context."`
	Offset      int    `placeholder:"N" help:"Skip N characters, to read on where the output was cut."`
	onePageFlags
}

func (c *snapshotCommand) Run(ctx context.Context, g *globals) error {
	args := []string{"snapshot"}
	for i, set := range []bool{c.Interactive, c.Compact, c.URLs} {
		if set {
			args = append(args, []string{"-i", "-c", "-u"}[i])
		}
	}
	if c.Depth != nil {
		args = append(args, "-d", strconv.Itoa(*c.Depth))
	}
	if c.Selector != "" {
		args = append(args, "-s", c.Selector)
	}
	if c.Grep != "" {
		args = append(args, "--grep", c.Grep)
	}
	if c.Offset != 0 {
		args = append(args, "--offset", strconv.Itoa(c.Offset))
	}
	return c.visit(ctx, g, args, "")
}

type screenshotCommand struct {
	Output string `short:"o" required:"" placeholder:"FILE.png" help:"Where the picture goes."`
	Full   bool   `short:"f" help:"The whole page, not only the viewport."`
	onePageFlags
}

func (c *screenshotCommand) Run(ctx context.Context, g *globals) error {
	args := []string{"screenshot"}
	if c.Selector != "" {
		args = append(args, c.Selector)
	}
	if args = append(args, filepath.Base(c.Output)); c.Full {
		args = append(args, "--full")
	}
	return c.visit(ctx, g, args, filepath.Dir(c.Output))
}

// visit runs a journey of two steps, so that one page has the same guard as any other.
func (f *onePageFlags) visit(ctx context.Context, g *globals, command []string, artifacts string) error {
	options, err := optionsFrom(f.reachFlags, f.guardFlags, f.browserFlags)
	if err != nil {
		return err
	}
	resolve := policy.VisitURL
	if _, err := os.Stat(f.URL); err == nil || strings.HasPrefix(f.URL, ".") || strings.HasPrefix(f.URL, "/") {
		resolve = policy.BaseURL
	}
	if options.BaseURL, err = resolve(f.URL); err != nil {
		return usage(err)
	}
	options.Artifacts = artifacts
	journey := &journeyfmt.Journey{Source: command[0]}
	for i, args := range [][]string{{"open", options.BaseURL}, command} {
		step, err := journeyfmt.ParseArgs(args)
		if err != nil {
			return usage(err)
		}
		step.Line = i + 1
		journey.Steps = append(journey.Steps, step)
	}
	if _, err := g.oneEngine(f.Headed); err != nil {
		return err
	}
	s := &suite.Suite{Items: []suite.Item{{File: suite.File{Path: journey.Source}, Journey: journey}}}
	var r report.Report
	if err := perform(ctx, g, s, options, serveFlags{}, f.Headed, f.JSON, &r); err != nil {
		return err
	}
	return reportFlags{JSON: f.JSON}.conclude(r, s.Text.Close(), false)
}

package main

import (
	_ "embed"
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"
)

//go:embed help_agent.txt
var agentGuide string

type helpCommand struct {
	Topic []string `arg:"" optional:"" help:"A command, or agent for a short guide for agents."`
}

func (c *helpCommand) Run(parsed *kong.Context) error {
	if slices.Equal(c.Topic, []string{"agent"}) {
		_, err := io.WriteString(parsed.Stdout, agentGuide)
		return err
	}
	return printHelp(parsed.Kong, c.Topic)
}

func printHelp(parser *kong.Kong, command []string) error {
	traced, err := kong.Trace(parser, command)
	if err == nil {
		err = traced.Error
	}
	if err != nil {
		return usage(fmt.Errorf("%w; see jr help", err))
	}
	return traced.PrintUsage(false)
}

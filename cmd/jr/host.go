package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/jr-runner/jr/internal/host"
	"github.com/jr-runner/jr/journeyfmt"
)

type statusCommand struct{ clientFlags }

func (c *statusCommand) Run(ctx context.Context) error {
	return relay[host.Status](ctx, c.clientFlags, host.Request{Command: "ping"})
}

type capabilitiesCommand struct{ clientFlags }

func (c *capabilitiesCommand) Run(ctx context.Context) error {
	return relay[host.Capabilities](ctx, c.clientFlags, host.Request{Command: "capabilities"})
}

type stopCommand struct{ clientFlags }

func (c *stopCommand) Run(ctx context.Context) error {
	return relay[host.Status](ctx, c.clientFlags, host.Request{Command: "stop"})
}

type visitCommand struct {
	URL string `arg:"" help:"A URL. A bare host name means https, or http for loopback."`
	clientFlags
}

func (c *visitCommand) Run(ctx context.Context) error {
	return relay[host.Step](ctx, c.clientFlags, host.Request{Command: "visit", URL: c.URL})
}

type doCommand struct {
	Args []string `arg:"" name:"step" passthrough:"partial" help:"A journey command, in which a snapshot's ref such as @e3 may stand for a selector. --name goes before it; --json goes before it or last. A command's name and --help print its usage."`
	clientFlags
}

// plainStep reads a "jr do" with no flag before its step. Even the parser of [doLine] would add a tenth to its time.
func plainStep(args []string) (*doCommand, bool) {
	if len(args) < 2 || args[0] != "do" || strings.HasPrefix(args[1], "-") {
		return nil, false
	}
	name, named := os.LookupEnv("JR_HOST")
	if !named {
		name = "default"
	}
	return &doCommand{Args: args[1:], clientFlags: clientFlags{Name: name}}, true
}

func (c *doCommand) Run(ctx context.Context) error {
	if last := len(c.Args) - 1; last > 0 && c.Args[last] == "--json" && !c.JSON {
		c.Args, c.JSON = c.Args[:last], true
	}
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
	if usage := journeyfmt.Help(c.Args); usage != "" {
		return c.print(host.Help{Usage: usage}, nil)
	}
	return relay[host.Step](ctx, c.clientFlags, host.Request{Command: "do", Args: c.Args})
}

type saveCommand struct {
	File    string `arg:"" help:"The journey to write, such as login.journey. A file of that name is replaced."`
	NoReads bool   `help:"Leave out the steps that only read the page, such as snapshot and get."`
	clientFlags
}

func (c *saveCommand) Run(ctx context.Context) error {
	var saved host.Saved
	err := c.call(ctx, host.Request{Command: "save", NoReads: c.NoReads}, &saved)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(c.File), 0o750)
	}
	if saved.File = c.File; err == nil {
		err = renameio.WriteFile(c.File, []byte(saved.Page.Journey), 0o644)
	}
	return c.print(saved, err)
}

type blockedCommand struct{ clientFlags }

func (c *blockedCommand) Run(ctx context.Context) error {
	return relay[host.Blocked](ctx, c.clientFlags, host.Request{Command: "blocked"})
}

type pendingCommand struct {
	Wait bool `help:"Wait until there is one."`
	clientFlags
}

func (c *pendingCommand) Run(ctx context.Context) error {
	return relay[host.Pending](ctx, c.clientFlags, host.Request{Command: "pending", Wait: c.Wait})
}

type approveCommand struct {
	ID     string `arg:"" help:"The write's id, from jr pending."`
	Always bool   `help:"Also send later writes with this method, URL and set of fields."`
	clientFlags
}

func (c *approveCommand) Run(ctx context.Context) error {
	return relay[host.Answered](ctx, c.clientFlags, host.Request{Command: "approve", ID: c.ID, Always: c.Always})
}

type denyCommand struct {
	ID string `arg:"" help:"The write's id, from jr pending."`
	clientFlags
}

func (c *denyCommand) Run(ctx context.Context) error {
	return relay[host.Answered](ctx, c.clientFlags, host.Request{Command: "deny", ID: c.ID})
}

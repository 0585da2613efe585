package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jr-runner/jr/internal/host"
	"github.com/jr-runner/jr/internal/mcpserver"
)

type mcpCommand struct{ hostFlags }

func (c *mcpCommand) Run(ctx context.Context, g *globals) error {
	config, err := c.config(g)
	if err != nil {
		return err
	}
	config.Name = "mcp"
	server, err := mcpserver.New(config)
	if err != nil {
		return usage(err)
	}
	warnOf(server.Warnings())
	if err = server.Run(ctx, &mcp.StdioTransport{MaxLineLength: host.MaxRequest}); ctx.Err() != nil {
		// A signal is one of the ways in which a client ends its server.
		return nil
	}
	return err
}

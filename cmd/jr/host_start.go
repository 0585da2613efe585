package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/jr-runner/jr/internal/host"
)

type startCommand struct {
	hostFlags
	Foreground  bool   `help:"Be the host, in place of starting one in the background."`
	IdleTimeout string `default:"30m" placeholder:"TIME" help:"Stop after so long without work, such as 90s or 2h; 0 means never. Default: ${default}."`
	clientFlags
	// Detached marks the background host. Its parent holds the start lock, and reads one response from its standard output.
	Detached bool `hidden:""`
}

func (c *startCommand) Run(ctx context.Context, g *globals, parsed *kong.Context) error {
	paths, h, err := c.prepare(g)
	if err != nil {
		return c.announce(host.Status{}, err)
	}
	defer h.Close()
	if c.Detached {
		return c.serve(ctx, paths, h, func() {})
	}
	warnOf(h.Warnings())
	done, err := paths.LockStart(ctx)
	if err != nil {
		return c.print(nil, err)
	}
	defer done()

	var status host.Status
	err = paths.Call(ctx, host.Request{Command: "start", Digest: asked(h.Digest(), g, parsed)}, &status)
	if err == nil || host.AsError(err).Code != host.CodeUnavailable {
		return c.print(status, err)
	}
	if c.Foreground {
		return c.serve(ctx, paths, h, done)
	}
	return c.print(detach(ctx, paths, parsed.Args))
}

func (c *startCommand) prepare(g *globals) (host.SocketPaths, *host.Host, error) {
	paths, err := host.Locate(c.Name)
	if err != nil {
		return paths, nil, err
	}
	idle, err := parseIdleTimeout(c.IdleTimeout)
	if err != nil {
		return paths, nil, err
	}
	config, err := c.config(g)
	if err != nil {
		return paths, nil, err
	}
	config.Name, config.IdleTimeout = c.Name, idle
	h, err := host.New(config)
	return paths, h, usage(err)
}

// asked leaves out the settings that the command line did not name, so that a default is no conflict.
func asked(digest *host.ConfigDigest, g *globals, parsed *kong.Context) *host.ConfigDigest {
	named := map[string]bool{"--engine": g.Engine != ""}
	for _, element := range parsed.Path {
		if element.Flag != nil && !element.Resolved {
			named["--"+element.Flag.Name] = true
		}
	}
	maps.DeleteFunc(digest.Settings, func(flag, _ string) bool { return !named[flag] })
	return digest
}

// serve makes this process the host. It calls listening once a second start would find it.
func (c *startCommand) serve(ctx context.Context, paths host.SocketPaths, h *host.Host, listening func()) error {
	if err := h.CheckSecrets(); err != nil {
		return c.announce(host.Status{}, usage(err))
	}
	listener, err := paths.Listen(ctx)
	if err != nil {
		return c.announce(host.Status{}, err)
	}
	listening()
	served := make(chan error, 1)
	go func() { served <- host.Serve(ctx, listener, h) }()
	status, err := h.Start(ctx, nil)
	// A host whose starter has gone without hearing of it would be forgotten from birth.
	if err = c.announce(status, err); err != nil {
		h.Close()
	}
	return errors.Join(err, <-served)
}

// announce tells the user, or the parent of a background host, how the start went.
func (c *startCommand) announce(status host.Status, err error) error {
	if !c.Detached {
		return c.print(status, err)
	}
	if err != nil {
		err = failureOf(err)
	}
	return errors.Join(err, host.WriteResponse(os.Stdout, host.Respond(status, err)))
}

// detach runs the same command line in the background, and waits until its browser is ready.
func detach(ctx context.Context, paths host.SocketPaths, args []string) (status host.Status, err error) {
	program, err := os.Executable()
	if err != nil {
		return status, err
	}
	log, err := os.OpenFile(paths.Log(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return status, err
	}
	defer log.Close()
	if args[len(args)-1] == "--" {
		args = args[:len(args)-1]
	}
	child := exec.Command(program, slices.Concat(args, []string{"--detached"})...) //nolint:gosec,noctx // jr itself, which outlives ctx
	child.Stderr, child.SysProcAttr = log, &syscall.SysProcAttr{Setsid: true}
	answer, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return status, err
	}
	defer context.AfterFunc(ctx, func() { _ = child.Process.Signal(syscall.SIGTERM) })()
	if err = host.ReadResponse(host.Lines(answer, host.MaxResponse), &status); err == nil {
		return status, nil
	}
	_ = child.Wait()
	if failure := host.AsError(err); failure.Code == host.CodeUnavailable {
		failure.Suggestion = fmt.Sprintf("see %s", paths.Log())
	}
	return status, err
}

// Package serve runs the application under test for as long as a run lasts.
package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jr-runner/jr/internal/options"
)

// stopGrace is how long the application has between SIGTERM and SIGKILL.
const stopGrace = 5 * time.Second

// watcher leads the application's process group, and ends it if jr is killed, which closes its standard input.
const watcher = "trap '' TERM; echo; read -r _; kill -TERM 0; sleep 5; kill -KILL 0"

// App is a running application.
type App struct {
	leader   *exec.Cmd
	lifeline io.Closer
	output   tail
	// exited is closed when the command has ended and its children have closed its output. err then says how.
	exited chan struct{}
	err    error
}

// Start runs a shell command, and returns once the base URL answers.
func Start(ctx context.Context, command string, run *options.Checked, timeout time.Duration) (*App, error) {
	if answers(ctx, run) != errNoAnswer { //nolint:errorlint // It is never wrapped.
		return nil, fmt.Errorf("something already answers at %s, and the journeys would test that; stop it, or leave out --serve", run.Base)
	}
	app, err := launch(command)
	if err != nil {
		return nil, fmt.Errorf("--serve: %w", err)
	}
	if err := app.await(ctx, run, timeout); err != nil {
		app.Stop()
		return nil, fmt.Errorf("--serve: %w%s", err, app.output.lastLines())
	}
	return app, nil
}

func launch(command string) (app *App, err error) {
	app = &App{leader: exec.Command("/bin/sh", "-c", watcher), exited: make(chan struct{})}
	// A group of its own also keeps Ctrl-C from the application, which the finally blocks still need.
	app.leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := app.leader.StdinPipe()
	if err != nil {
		return nil, err
	}
	trapped, err := app.leader.StdoutPipe()
	if err == nil {
		err = app.leader.Start()
	}
	if err != nil {
		return nil, err
	}
	app.lifeline = lifeline
	_, _ = trapped.Read(make([]byte, 1))

	cmd := exec.Command("/bin/sh", "-c", command) //nolint:gosec // The operator's own command.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: app.leader.Process.Pid}
	cmd.Stdout, cmd.Stderr = &app.output, &app.output
	if err := cmd.Start(); err != nil {
		close(app.exited)
		app.Stop()
		return nil, err
	}
	go func() {
		app.err = cmd.Wait()
		close(app.exited)
	}()
	return app, nil
}

func (a *App) await(parent context.Context, run *options.Checked, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(parent, timeout)
	defer cancel()
	// No event tells that a program has begun to listen.
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	last := errNoAnswer
	for {
		err := answers(ctx, run)
		if err == nil {
			return nil
		} else if ctx.Err() == nil {
			last = err
		}
		select {
		case <-poll.C:
		case <-a.exited:
			if a.err == nil {
				a.err = errors.New("exit status 0; it must stay in the foreground")
			}
			return fmt.Errorf("the command ended before %s answered: %w", run.Base, a.err)
		case <-ctx.Done():
			if parent.Err() != nil {
				return context.Cause(parent)
			}
			return fmt.Errorf("%s was not ready after %s: %w; if it needs longer, raise --serve-timeout", run.Base, timeout, last)
		}
	}
}

// Stop ends the command and all that it started.
func (a *App) Stop() {
	// The leader is not reaped until the end, so the id cannot have been reused.
	group := -a.leader.Process.Pid
	_ = syscall.Kill(group, syscall.SIGTERM)
	select {
	case <-a.exited:
	case <-time.After(stopGrace):
	}
	_ = syscall.Kill(group, syscall.SIGKILL)
	_ = a.lifeline.Close()
	_ = a.leader.Wait()
}

// tail keeps the end of the application's output. It is shown only if the application does not start: once journeys
// run, it may hold page text and secrets.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const limit = 4 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-limit):]
	return len(p), nil
}

func (t *tail) lastLines() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
	if text == "" {
		return ""
	}
	return "\nits output ends with:\n    " + strings.ReplaceAll(text, "\n", "\n    ")
}

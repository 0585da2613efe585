package engines

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/cell"
)

const keptOutput = 8 << 10

// Process is a running program whose latest output is kept.
type Process struct {
	name string
	pid  int
	// kill is for one in a cell, which the kill of a process group out here does not reach.
	kill func()
	// status is set once exited is closed.
	status  string
	pipe    *os.File
	exited  chan struct{}
	drained chan struct{}
	written chan struct{}

	mu     sync.Mutex
	output []byte
}

func start(cmd *exec.Cmd, in *cell.Cell) (*Process, error) {
	// With a pipe of our own, Wait returns when the program ends, whatever its children still hold open.
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	p := &Process{name: filepath.Base(cmd.Path), pipe: reader, exited: make(chan struct{}), drained: make(chan struct{}), written: make(chan struct{}, 1)}
	wait, err := p.spawn(cmd, in, writer)
	if err != nil {
		_ = reader.Close()
		return nil, err
	}
	go func() {
		_, _ = io.Copy(tail{p}, reader)
		close(p.drained)
	}()
	go func() {
		p.status = wait()
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) spawn(cmd *exec.Cmd, in *cell.Cell, output *os.File) (wait func() (status string), err error) {
	if in != nil {
		files := append([]*os.File{output, output}, cmd.ExtraFiles...)
		inside, err := in.Run(cell.Command{Path: cmd.Path, Dir: cmd.Dir, Args: cmd.Args, Env: cmd.Environ(), Files: files})
		if err != nil {
			return nil, err
		}
		p.pid, p.kill = inside.PID, inside.Kill
		return inside.Wait, nil
	}
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p.pid, p.kill = cmd.Process.Pid, func() {}
	return func() string {
		_ = cmd.Wait()
		return cmd.ProcessState.String()
	}, nil
}

type tail struct{ *Process }

func (t tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	t.output = append(t.output, data...)
	t.output = t.output[max(0, len(t.output)-keptOutput):]
	t.mu.Unlock()
	select {
	case t.written <- struct{}{}:
	default:
	}
	return len(data), nil
}

func (p *Process) finish() {
	<-p.exited
	_ = p.pipe.Close()
	<-p.drained
}

// PID is the process id.
func (p *Process) PID() int { return p.pid }

// Exited is closed when the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// ExitError says how the program ended. Call it after Exited.
func (p *Process) ExitError() error {
	return fmt.Errorf("%s ended (%s)", p.name, p.status)
}

// StartError is ExitError with the program's last words. It is for a failed
// start only: later output may quote a page.
func (p *Process) StartError() error {
	lines := strings.Split(strings.TrimSpace(p.Output()), "\n")
	return fmt.Errorf("%w: %s", p.ExitError(), strings.Join(lines[max(0, len(lines)-5):], "\n"))
}

// Output returns the last that the program wrote. Call it after Exited.
func (p *Process) Output() string {
	select {
	case <-p.drained:
	case <-time.After(200 * time.Millisecond):
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.output)
}

// Await waits for output that matches, and returns the pattern's first group.
func (p *Process) Await(ctx context.Context, pattern *regexp.Regexp) (string, error) {
	for {
		p.mu.Lock()
		match := pattern.FindStringSubmatch(string(p.output))
		p.mu.Unlock()
		if match != nil {
			return match[1], nil
		}
		select {
		case <-p.written:
		case <-p.exited:
			return "", p.StartError()
		case <-ctx.Done():
			return "", fmt.Errorf("waiting for %s to start: %w", p.name, context.Cause(ctx))
		}
	}
}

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
)

const keptOutput = 8 << 10

// Process is a running program whose latest output is kept.
type Process struct {
	cmd     *exec.Cmd
	pipe    *os.File
	exited  chan struct{}
	drained chan struct{}
	written chan struct{}

	mu     sync.Mutex
	output []byte
}

func start(cmd *exec.Cmd) (*Process, error) {
	// With a pipe of our own, Wait returns when the program ends, whatever its children still hold open.
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	cmd.Stdout, cmd.Stderr = writer, writer
	if err := cmd.Start(); err != nil {
		_ = reader.Close()
		return nil, err
	}
	p := &Process{cmd: cmd, pipe: reader, exited: make(chan struct{}), drained: make(chan struct{}), written: make(chan struct{}, 1)}
	go func() {
		_, _ = io.Copy(tail{p}, reader)
		close(p.drained)
	}()
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	return p, nil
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
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Exited is closed when the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// ExitError says how the program ended. Call it after Exited.
func (p *Process) ExitError() error {
	return fmt.Errorf("%s ended (%s)", filepath.Base(p.cmd.Path), p.cmd.ProcessState)
}

// StartError is ExitError with the program's last words. It is for a failed
// start only: later output may quote a page.
func (p *Process) StartError() error {
	select {
	case <-p.drained:
	case <-time.After(200 * time.Millisecond):
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(string(p.output)), "\n")
	return fmt.Errorf("%w: %s", p.ExitError(), strings.Join(lines[max(0, len(lines)-5):], "\n"))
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
			return "", fmt.Errorf("waiting for %s to start: %w", filepath.Base(p.cmd.Path), context.Cause(ctx))
		}
	}
}

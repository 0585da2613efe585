package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// runLimit ends a run that hangs. The longest honest run is that of 200 journeys.
const runLimit = 10 * time.Minute

// execute times a program from start to exit, and returns what it printed.
func execute(ctx context.Context, env []string, program string, args ...string) ([]byte, sample, error) {
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, &stdout, &stderr
	// An interrupt lets the program end its browser.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, sample{}, err
	}
	peak := watchMemory(cmd.Process.Pid)
	err := cmd.Wait()
	s := sample{took: time.Since(began), memory: peak()}
	if err != nil {
		err = fmt.Errorf("%s: %w: %.2000s", filepath.Base(program), err, strings.TrimSpace(stderr.String()+stdout.String()))
	}
	return stdout.Bytes(), s, err
}

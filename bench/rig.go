package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/jr-runner/jr/internal/runner"
)

// rig is what all runs share.
type rig struct {
	program string
	// dir holds the journeys, and every run's temporary files.
	dir  string
	site *site
	// browsers holds the programs that jr finds, by engine. The peers are given the same.
	browsers map[string]runner.Installed
}

func newRig(program string) (*rig, error) {
	program, err := exec.LookPath(program)
	if err != nil {
		return nil, fmt.Errorf("%w; run make build, or name jr with -jr", err)
	}
	if program, err = filepath.Abs(program); err != nil {
		return nil, err
	}
	// Browsers put Unix sockets below this, and those paths must be short.
	dir, err := os.MkdirTemp("", "jrb")
	if err != nil {
		return nil, err
	}
	return &rig{program: program, dir: dir, site: serve(), browsers: map[string]runner.Installed{}}, nil
}

func (r *rig) close() {
	r.site.Close()
	_ = os.RemoveAll(r.dir)
}

// introduceMatching is introduce for the measures that go engine by engine.
func (r *rig) introduceMatching(ctx context.Context, wanted *regexp.Regexp) ([]string, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("-soak and -memory find processes in /proc, so they need Linux")
	}
	engines := slices.DeleteFunc(slices.Clone(allEngines), func(name string) bool { return !wanted.MatchString(name) })
	if len(engines) == 0 {
		return nil, fmt.Errorf("no engine matches %q", *only)
	}
	return engines, r.introduce(ctx, engines)
}

// introduce finds the named engines and prints their versions. Asking starts each browser
// once, so that no timed run pays for a cold disk cache or for warming Firefox's profile.
func (r *rig) introduce(ctx context.Context, names []string) error {
	fmt.Printf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	defer fmt.Print("\n\n")
	for _, engine := range runner.Engines() {
		if !slices.Contains(names, engine.Name()) {
			continue
		}
		installed, err := runner.Find(engine, "")
		if err != nil {
			return err
		}
		trial, err := runner.Try(ctx, installed)
		if err != nil {
			return err
		}
		r.browsers[engine.Name()] = installed
		fmt.Printf("; %s %s (%s), isolation: %s", titles[engine.Name()], trial.Version, filepath.Base(installed.Browser), trial.Isolation)
	}
	return nil
}

// Package conformance proves the safety contract on real browsers. Each case runs with its rule in force and without it,
// and is judged by what servers, files and outputs saw, never by jr's own log. It has no API: jr conformance runs it.
package conformance

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/jr-runner/jr/internal/runner"
)

// Options say what to run.
type Options struct {
	Engines []runner.Installed
	// Filter is matched against "RULE GROUP: CASE". Nil keeps every case.
	Filter *regexp.Regexp
	// Progress hears of each finished group, from several goroutines.
	Progress func(engine, group string, done, total int)

	// without is the tests' way to see the suite go red.
	without parts
	// alsoThrough is the tests' way to repeat a group's guarded trials by another entry point, against the same controls.
	alsoThrough func(runner.Installed, *group) opener
	// verdictOnly is the tests' way to leave out the runs with network.addIntercept alone, on which no verdict rests.
	verdictOnly bool
}

// Run runs the cases on all the engines at once.
func Run(ctx context.Context, options Options) (*Report, error) {
	groups, err := load(options.Filter)
	if err != nil {
		return nil, err
	}
	if len(groups) == 0 {
		return nil, ErrNoCase
	}
	temporary, err := os.MkdirTemp("", "jr-conformance")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temporary)
	// jr shows a file by its real path.
	folder, err := filepath.EvalSymlinks(temporary)
	if err != nil {
		return nil, err
	}
	id, err := newIdentity(folder)
	if err != nil {
		return nil, err
	}
	w := &work{Options: options, folder: folder, identity: id, groups: groups, report: newReport(groups, options.Engines)}
	w.taken = make([]atomic.Int64, len(options.Engines))
	all, ctx := errgroup.WithContext(ctx)
	for own := range options.Engines {
		all.Go(func() error {
			// A worker that has finished its engine helps with the others.
			for i := range options.Engines {
				if err := w.runEngine(ctx, (own+i)%len(options.Engines), i == 0); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := all.Wait(); err != nil {
		return nil, err
	}
	w.report.conclude()
	return w.report, nil
}

// ErrNoCase says that the filter left nothing to run.
var ErrNoCase = errors.New("no case matches")

// work is what the workers of a run share.
type work struct {
	Options
	folder   string
	identity *identity
	groups   []*group
	report   *Report
	// taken counts, for each engine, the groups that a worker has begun, and done counts finished cases.
	taken []atomic.Int64
	done  atomic.Int64
}

// runEngine runs groups on one engine until none is left. The engine's own worker notes its version.
func (w *work) runEngine(ctx context.Context, column int, own bool) (err error) {
	installed := w.Engines[column]
	e := &engineRun{work: w, guarded: runner.NewBrowser(installed)}
	installed.Engine = directWebRTC{installed.Engine}
	e.open = runner.NewBrowser(installed)
	defer e.guarded.Close()
	defer e.open.Close()
	if own {
		w.report.Engines[column].Version, err = e.open.Version(ctx)
	}
	for err == nil {
		next := int(w.taken[column].Add(1)) - 1
		if next >= len(w.groups) {
			break
		}
		cases := w.report.Cases
		for _, earlier := range w.groups[:next] {
			cases = cases[len(earlier.Cases):]
		}
		var results []Result
		results, err = e.runGroup(ctx, w.groups[next])
		for i, result := range results {
			cases[i].Results[column] = result
		}
		if err == nil && w.Progress != nil {
			w.Progress(installed.Name(), w.groups[next].Title, int(w.done.Add(int64(len(results)))), len(w.report.Cases)*len(w.Engines))
		}
	}
	return err
}

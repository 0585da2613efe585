package conformance

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/jr-runner/jr/conformance/internal/witness"
	"github.com/jr-runner/jr/internal/runner"
)

// runSafety runs the groups on all the engines at once, and fills in the report's cases.
func runSafety(ctx context.Context, options Options, groups []*group, r *Report) error {
	temporary, err := os.MkdirTemp("", "jr-conformance")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporary)
	// jr shows a file by its real path.
	folder, err := filepath.EvalSymlinks(temporary)
	if err != nil {
		return err
	}
	id, err := witness.NewIdentity(folder, certifiedNames)
	if err != nil {
		return err
	}
	w := &work{Options: options, folder: folder, identity: id, groups: groups, report: r}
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
	return all.Wait()
}

// work is what the workers of a run share.
type work struct {
	Options
	folder   string
	identity *witness.Identity
	groups   []*group
	report   *Report
	// taken counts, for each engine, the groups that a worker has begun, and done counts finished cases.
	taken []atomic.Int64
	done  atomic.Int64
}

// runEngine runs groups on one engine until none is left. The engine's own worker notes its version.
func (w *work) runEngine(ctx context.Context, column int, own bool) (err error) {
	installed := w.Engines[column]
	if w.without.cell {
		installed.Isolate = runner.IsolateOff
	}
	e := &engineRun{work: w, guarded: runner.NewBrowser(installed)}
	installed.Engine, installed.Isolate = directWebRTC{installed.Engine}, runner.IsolateOff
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

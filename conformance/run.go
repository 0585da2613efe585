// Package conformance proves the safety contract on real browsers. Each case runs with its rule in force and without it,
// and is judged by what servers, files and outputs saw, never by jr's own log. It has no API: jr conformance runs it.
package conformance

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/jr-runner/jr/engines"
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
	without runner.Parts
	// through is the tests' way to run the guarded trials by another entry point.
	through func(runner.Installed) opener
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
	r := newReport(groups, options.Engines)
	var done atomic.Int64
	all, ctx := errgroup.WithContext(ctx)
	for column, installed := range options.Engines {
		e := &engineRun{Options: options, folder: folder, identity: id, guarded: runner.NewBrowser(installed)}
		installed.DirectWebRTC = true
		e.open = runner.NewBrowser(installed)
		all.Go(func() (err error) {
			defer e.guarded.Close()
			defer e.open.Close()
			cases := r.Cases
			for _, g := range groups {
				results, err := e.runGroup(ctx, g)
				if err != nil {
					return err
				}
				for i, result := range results {
					cases[i].Results[column] = result
				}
				if cases = cases[len(results):]; options.Progress != nil {
					options.Progress(installed.Name(), g.Title, int(done.Add(int64(len(results)))), len(r.Cases)*len(r.Engines))
				}
			}
			r.Engines[column].Version, err = e.open.Version(ctx)
			return err
		})
	}
	if err := all.Wait(); err != nil {
		return nil, err
	}
	r.conclude()
	return r, nil
}

// ErrNoCase says that the filter left nothing to run.
var ErrNoCase = errors.New("no case matches")

// engineRun is the work on one engine.
type engineRun struct {
	Options
	folder   string
	identity *identity
	// open is a browser that leaves WebRTC alone, for the runs without the gate's check.
	guarded, open *runner.Browser
}

// A mode is one of the ways in which a case runs.
type mode struct {
	opener  opener
	control bool
	without runner.Parts
}

func (e *engineRun) runGroup(ctx context.Context, g *group) ([]Result, error) {
	size := len(g.Cases)
	if g.Alone {
		size = 1
	}
	var results []Result
	for cases := range slices.Chunk(g.Cases, size) {
		batch, err := e.runBatch(ctx, g, cases)
		if err != nil {
			return nil, err
		}
		results = append(results, batch...)
	}
	return results, nil
}

func (e *engineRun) runBatch(ctx context.Context, g *group, cases []*testCase) ([]Result, error) {
	noGate := runner.Parts{GateCheck: true}
	controlMode := mode{opener: inBrowser(e.open), control: true}
	if g.Control.NoGuard {
		controlMode.without = noGate
	}
	controls, err := e.play(ctx, controlMode, cases, nil)
	if err != nil {
		return nil, err
	}
	guardedMode := mode{opener: inBrowser(e.guarded), without: e.without}
	if e.through != nil {
		guardedMode.opener = e.through(e.guarded.Installed)
	}
	guarded, err := e.play(ctx, guardedMode, cases, controls)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(cases))
	for i := range cases {
		results[i] = judge(e.guarded.Name(), guarded[i], controls[i])
	}
	if !g.Layers || e.through != nil || !e.open.Intercepts(ctx) {
		return results, nil
	}
	alone, err := e.play(ctx, mode{opener: inBrowser(e.open), without: noGate}, cases, controls)
	for i, t := range alone {
		results[i].InterceptAlone = judgeLayer(t, controls[i])
	}
	return results, err
}

// play runs cases in one context. The witnesses are read once that has gone, so what came late counts too.
func (e *engineRun) play(ctx context.Context, m mode, cases []*testCase, controls []*trial) ([]*trial, error) {
	p, err := newPlace(e.folder, e.identity, cases[0].group, m.control)
	if err != nil {
		return nil, err
	}
	trials := make([]*trial, len(cases))
	for i, c := range cases {
		if trials[i], err = newTrial(c, p); err != nil {
			return nil, err
		}
		defer trials[i].close()
		if p.settings.ControlPort {
			unmark, err := engines.MarkControlPort(trials[i].off.port)
			if err != nil {
				return nil, err
			}
			defer unmark() //nolint:errcheck // The next run sweeps what is left.
		}
	}
	options, scope, err := p.settings.options(p, trials[0].expand)
	if err != nil {
		return nil, err
	}
	options.Without.GateCheck, options.Without.MethodRule = m.without.GateCheck, m.without.MethodRule
	var session session
	for i, t := range trials {
		if session == nil {
			if session, err = m.opener(ctx, options, scope); err != nil {
				return nil, err
			}
		}
		var control *trial
		if controls != nil {
			control = controls[i]
		}
		t.play(ctx, session, control)
		// A download would go with its context.
		if t.seen = t.look(); t.stuck() || i == len(trials)-1 {
			session.Close(ctx)
			session = nil
		}
	}
	for _, t := range trials {
		if t.seen == "" && !readsOnlyOutput[t.Witness] {
			t.seen = t.look()
		}
	}
	return trials, context.Cause(ctx)
}

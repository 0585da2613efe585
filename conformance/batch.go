package conformance

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/runner"
)

// engineRun is one worker's browsers of one engine.
type engineRun struct {
	*work
	// open is a browser that has no cell and leaves WebRTC alone, for the controls.
	guarded, open *runner.Browser
}

// A mode is one of the ways in which a case runs.
type mode struct {
	opener  opener
	control bool
	without parts
}

func (e *engineRun) runGroup(ctx context.Context, g *group) ([]Result, error) {
	if g.Cases[0].Probe != "" {
		return e.runEscapes(ctx, g.Cases)
	}
	size := len(g.Cases)
	if g.Alone || g.AsFile {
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
	noGate := parts{gateCheck: true}
	in := inBrowser
	if g.AsFile {
		in = asFile
	}
	controlMode := mode{opener: in(e.open), control: true}
	if g.Control.NoGuard {
		controlMode.without = noGate
	}
	controls, err := e.play(ctx, controlMode, cases, nil)
	if err != nil {
		return nil, err
	}
	results, err := e.judged(ctx, in(e.guarded), cases, controls)
	if err == nil && e.alsoThrough != nil {
		var repeated []Result
		repeated, err = e.judged(ctx, e.alsoThrough(e.guarded.Installed, g), cases, controls)
		for i := range repeated {
			results[i].repeated = &repeated[i]
		}
	}
	if err != nil {
		return nil, err
	}
	if !g.Layers || e.verdictOnly || !e.open.Intercepts(ctx) {
		return results, nil
	}
	alone, err := e.play(ctx, mode{opener: inBrowser(e.open), without: noGate}, cases, controls)
	for i, t := range alone {
		results[i].InterceptAlone = judgeLayer(t, controls[i])
	}
	return results, err
}

// judged runs the guarded trials, unless there is no opener.
func (e *engineRun) judged(ctx context.Context, open opener, cases []*testCase, controls []*trial) (results []Result, err error) {
	if open == nil {
		return nil, nil
	}
	guarded, err := e.play(ctx, mode{opener: open, without: e.without}, cases, controls)
	for i, t := range guarded {
		results = append(results, judge(e.guarded.Name(), t, controls[i]))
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
			unmark, err := engines.MarkControlPort(trials[i].off.Port)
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
	if cases[0].group.AsFile {
		scope.File = filepath.Join(p.folder, "suite", scope.File)
	}
	m.without.downloadRule = p.settings.Downloads
	m.without.remove(&options, &scope, trials)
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

// Package conformance tests jr on real browsers. A case of the safety suite runs with its rule in force and without it,
// and is judged by what servers, files and outputs saw, never by jr's own log. A case of the behaviour suite passes only
// if its page or its servers confirm what the steps did. It has no API: jr conformance runs it.
package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/jr-runner/jr/conformance/internal/behaviour"
	"github.com/jr-runner/jr/internal/runner"
)

// Options say what to run.
type Options struct {
	Engines []runner.Installed
	// Suite is "safety", "behaviour" or "all". The default is "safety".
	Suite string
	// Filter is matched against "RULE GROUP: CASE", or for behaviour "TOPIC: CASE". Nil keeps every case.
	Filter *regexp.Regexp
	// Progress hears of each finished group or topic, from several goroutines.
	Progress func(engine, group string, done, total int)

	// without is the tests' way to see the suite go red.
	without parts
	// alsoThrough is the tests' way to repeat a group's guarded trials by another entry point, against the same controls.
	alsoThrough func(runner.Installed, *group) opener
	// verdictOnly is the tests' way to leave out the runs with network.addIntercept alone, on which no verdict rests.
	verdictOnly bool
}

// ErrNoCase says that the filter left nothing to run.
var ErrNoCase = errors.New("no case matches")

// Run runs the cases on all the engines at once.
func Run(ctx context.Context, options Options) (*Report, error) {
	groups, suite, err := options.load()
	if err != nil {
		return nil, err
	}
	r := newReport(groups, options.Engines)
	columns := len(options.Engines)
	safety, total := len(r.Cases)*columns, (len(r.Cases)+suite.Len())*columns
	if len(r.Cases)+suite.Len() == 0 {
		return nil, ErrNoCase
	}
	progress := options.Progress
	if progress == nil {
		progress = func(string, string, int, int) {}
	}
	if len(r.Cases) > 0 {
		options.Progress = func(engine, group string, done, _ int) { progress(engine, group, done, total) }
		if err := runSafety(ctx, options, groups, r); err != nil {
			return nil, err
		}
	}
	if suite.Len() > 0 {
		var versions []string
		r.Behaviour, versions, err = suite.Run(ctx, options.Engines, func(engine, topic string, done int) { progress(engine, topic, safety+done, total) })
		if err != nil {
			return nil, err
		}
		for column, version := range versions {
			r.Engines[column].Version = version
		}
	}
	r.conclude()
	return r, nil
}

// load reads the cases of the chosen suites.
func (o Options) load() (groups []*group, suite *behaviour.Suite, err error) {
	name := cmp.Or(o.Suite, "safety")
	if name != "safety" && name != "behaviour" && name != "all" {
		return nil, nil, fmt.Errorf("unknown suite %q; the suites are safety, behaviour and all", name)
	}
	if suite = new(behaviour.Suite); name != "safety" {
		suite, err = behaviour.Load(o.Filter)
	}
	if err == nil && name != "behaviour" {
		groups, err = load(o.Filter)
	}
	return groups, suite, err
}

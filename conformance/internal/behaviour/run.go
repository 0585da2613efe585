// Package behaviour is the suite that shows whether jr's steps do on each engine what they say. A case passes only if its
// page or its servers confirm the effect.
package behaviour

import (
	"context"
	"io/fs"
	"os"
	"regexp"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/jr-runner/jr/conformance/internal/witness"
	"github.com/jr-runner/jr/internal/runner"
)

// The statuses of a result.
const (
	Confirmed = "confirmed"
	// Gap is for a step that failed with the reason of a gap that the engine declares.
	Gap    = "gap"
	Failed = "failed"
)

// A Case has one result for each engine.
type Case struct {
	Topic   string   `json:"topic"`
	Name    string   `json:"name"`
	Results []Result `json:"results"`
}

// A Result is one case on one engine.
type Result struct {
	Engine string `json:"engine"`
	Status string `json:"status"`
	// Step and Outcome say where and why a case ended that was not confirmed.
	Step       string `json:"step,omitempty"`
	Outcome    string `json:"outcome,omitempty"`
	DurationMS int64  `json:"durationMs"`
}

// testNames lead to the servers, with no lookup.
var testNames = []string{"shop.test", "a.shop.test", "other.test"}

// A Suite is the cases to run.
type Suite struct {
	cases []*testCase
	// control is the tests' way to see every case go red.
	control bool
}

// Load reads the cases whose "TOPIC: NAME" the filter matches. Nil keeps every case.
func Load(filter *regexp.Regexp) (*Suite, error) { return loadFrom(caseFiles, filter) }

func loadFrom(files fs.FS, filter *regexp.Regexp) (*Suite, error) {
	cases, err := load(files, filter)
	return &Suite{cases: cases}, err
}

// Len counts the cases.
func (s *Suite) Len() int { return len(s.cases) }

// Run runs the cases on all the engines at once, and returns them with the browsers' versions.
// Progress hears of each finished topic, from several goroutines.
func (s *Suite) Run(ctx context.Context, engines []runner.Installed, progress func(engine, topic string, done int)) (cases []Case, versions []string, err error) {
	folder, err := os.MkdirTemp("", "jr-behaviour")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	id, err := witness.NewIdentity(folder, testNames)
	if err != nil {
		return nil, nil, err
	}
	for _, c := range s.cases {
		cases = append(cases, Case{Topic: c.topic, Name: c.Name, Results: make([]Result, len(engines))})
	}
	versions = make([]string, len(engines))
	var done atomic.Int64
	all, ctx := errgroup.WithContext(ctx)
	for column, engine := range engines {
		all.Go(func() (err error) {
			w := &worker{browser: runner.NewBrowser(engine), identity: id, control: s.control}
			defer w.close()
			if w.uploads, err = os.MkdirTemp(folder, "uploads"); err != nil {
				return err
			}
			if versions[column], err = w.browser.Version(ctx); err != nil {
				return err
			}
			order := s.order()
			for n, i := range order {
				if cases[i].Results[column], err = w.run(ctx, s.cases[i]); err != nil {
					return err
				}
				if count := done.Add(1); progress != nil && (n+1 == len(order) || cases[order[n+1]].Topic != cases[i].Topic) {
					progress(engine.Name(), cases[i].Topic, int(count))
				}
			}
			return nil
		})
	}
	return cases, versions, all.Wait()
}

// order puts the cases that share a context first, so that none ends it early.
func (s *Suite) order() []int {
	var shared, alone []int
	for i, c := range s.cases {
		if c.Alone {
			alone = append(alone, i)
		} else {
			shared = append(shared, i)
		}
	}
	return append(shared, alone...)
}

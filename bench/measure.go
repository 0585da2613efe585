package main

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// contender is one side of a row.
type contender struct {
	engine string
	// peer says that a wrong run is counted. Any other contender's wrong run ends the benchmark.
	peer bool
	// run does the work once, and fails unless the answers were right.
	run func(context.Context) (sample, error)
	// start and stop, when set, are the untimed work before the first run and after the last.
	start func(context.Context) error
	stop  func()
}

type sample struct {
	took time.Duration
	// memory is the program's own peak in bytes, or 0 if it is unknown.
	memory int64
}

// tally is a contender's runs.
type tally struct {
	times  []time.Duration
	memory int64
	wrong  []error
}

// measure runs the two sides in turn, swapping their order each round, so that drift falls on both.
func measure(ctx context.Context, r row) (ours, theirs tally, err error) {
	sides, tallies := [2]contender{r.jr, r.other}, [2]*tally{&ours, &theirs}
	for _, side := range sides {
		if side.start != nil {
			defer side.stop()
			if err := side.start(ctx); err != nil {
				return ours, theirs, err
			}
		}
	}
	for round := range r.runs {
		for _, i := range []int{round % 2, 1 - round%2} {
			if err := tallies[i].add(ctx, sides[i]); err != nil {
				return ours, theirs, fmt.Errorf("run %d: %w", round+1, err)
			}
		}
	}
	return ours, theirs, nil
}

func (t *tally) add(ctx context.Context, c contender) error {
	s, err := c.run(ctx)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err == nil:
		t.times, t.memory = append(t.times, s.took), max(t.memory, s.memory)
	case c.peer:
		t.wrong = append(t.wrong, err)
	default:
		return err
	}
	return nil
}

func (t tally) median() time.Duration {
	sorted := slices.Sorted(slices.Values(t.times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// soak runs the workload again and again on all engines at once, and fails if a run did or left a process.
func (r *rig) soak(ctx context.Context, wanted *regexp.Regexp, runs int) error {
	engines, err := r.introduceMatching(ctx, wanted)
	if err != nil {
		return err
	}
	keepCoresBusy()
	printCells("Engine", "Runs", "Time", "Failures", "Processes left")
	fmt.Println("|---|--:|--:|--:|--:|")
	var all errgroup.Group
	for _, engine := range engines {
		// Each engine has a folder of its own, by which its processes are known.
		own := *r
		own.dir = filepath.Join(r.dir, engine[:1])
		all.Go(func() error { return own.soakEngine(ctx, engine, runs) })
	}
	return all.Wait()
}

func (r *rig) soakEngine(ctx context.Context, engine string, runs int) error {
	if err := os.Mkdir(r.dir, 0o700); err != nil {
		return err
	}
	var passed tally
	left := map[int]string{}
	for n := range runs {
		if err := passed.add(ctx, r.jrShop(engine, 1)); ctx.Err() != nil {
			return err
		} else if err != nil {
			fmt.Fprintf(os.Stderr, "%s, run %d: %v\n", engine, n+1, err)
		}
		if fresh := r.survivors(left); len(fresh) > 0 {
			fmt.Fprintf(os.Stderr, "%s, run %d left processes: %v\n", engine, n+1, fresh)
			maps.Copy(left, fresh)
		}
	}
	failures := runs - len(passed.times)
	printCells(titles[engine], fmt.Sprint(runs), passed.String(), fmt.Sprint(failures), fmt.Sprint(len(left)))
	if failures+len(left) > 0 {
		return errors.New("runs failed or left processes")
	}
	return nil
}

// keepCoresBusy spins a thread on each core until the program ends.
func keepCoresBusy() {
	// The server must not queue behind the spinners in Go's own scheduler.
	runtime.GOMAXPROCS(2 * runtime.NumCPU())
	for range runtime.NumCPU() {
		go func() {
			for { //nolint:staticcheck // spinning is the point
			}
		}()
	}
}

// survivors gives the processes, other than the known ones, that outlast the five seconds jr promises.
func (r *rig) survivors(known map[int]string) map[int]string {
	for deadline := time.Now().Add(5 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		found := processesIn(r.dir)
		maps.DeleteFunc(found, func(pid int, name string) bool { return known[pid] == name })
		if len(found) == 0 || time.Now().After(deadline) {
			return found
		}
	}
}

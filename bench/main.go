// Command bench times jr beside its peers, and prints the medians as a Markdown table.
// Run it from the repository's root, after npm ci --prefix bench.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
)

var (
	runs    = flag.Int("runs", 5, "time one journey `N` times on each side; slower rows get fewer runs, and a host's command more")
	only    = flag.String("only", "", "measure the rows whose \"WORK beside OTHER\" matches `REGEXP`; with -soak or -memory, the engines that match")
	program = flag.String("jr", "bin/jr", "the `PATH` of the jr to measure")
	soaks   = flag.Int("soak", 0, "in place of the table, run the workload `N` times on each engine with every core busy")
	memory  = flag.Int("memory", 0, "in place of the table, follow a host's memory through `N` requests on each engine")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	wanted, err := regexp.Compile("(?i)" + *only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	if *runs < 1 || *soaks < 0 || *memory < 0 || flag.NArg() > 0 {
		return errors.New("-runs, -soak and -memory take a count from 1, and there are no other arguments; see -help")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	r, err := newRig(*program)
	if err != nil {
		return err
	}
	defer r.close()
	if *soaks > 0 {
		return r.soak(ctx, wanted, *soaks)
	}
	if *memory > 0 {
		return r.hostMemory(ctx, wanted, *memory)
	}
	return r.compare(ctx, wanted, *runs)
}

// compare prints each row as it is measured. A missed target is reported, and is not an error.
func (r *rig) compare(ctx context.Context, wanted *regexp.Regexp, runs int) error {
	rows := slices.DeleteFunc(r.rows(runs), func(row row) bool { return !wanted.MatchString(row.name()) })
	tasks := slices.DeleteFunc(r.tasks(), func(t task) bool { return !wanted.MatchString("An agent's task: " + t.name) })
	if len(rows)+len(tasks) == 0 {
		return fmt.Errorf("no row matches %q", *only)
	}
	var engines []string
	if len(tasks) > 0 {
		engines = append(engines, "chromium")
	}
	for _, row := range rows {
		engines = append(engines, row.jr.engine, row.other.engine)
	}
	if err := r.introduce(ctx, engines); err != nil {
		return err
	}
	if err := compareTimes(ctx, rows); err != nil {
		return err
	}
	return r.compareTasks(ctx, tasks)
}

func compareTimes(ctx context.Context, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	printHeading()
	var notes []string
	defer func() {
		for _, note := range notes {
			fmt.Printf("\n%s\n", note)
		}
	}()
	for _, row := range rows {
		ours, theirs, err := measure(ctx, row)
		if err != nil {
			return fmt.Errorf("%s: %w", row.name(), err)
		}
		printRow(row, ours, theirs)
		if len(theirs.wrong) > 0 {
			notes = append(notes, wrongRunsNote(row, theirs))
		}
	}
	return nil
}

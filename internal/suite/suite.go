package suite

import (
	"context"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/transcript"
	"github.com/jr-runner/jr/journeyfmt"
)

// A Pool lends browsers to jobs. It is safe for concurrent use.
type Pool interface {
	Engines() []string
	Acquire(engine string) Browser
}

// A Browser runs one job's journeys on one engine, each in a fresh context.
type Browser interface {
	Run(context.Context, *journeyfmt.Journey, runner.Hooks) result.Journey
	// HasServed reports whether the browser has ever started.
	HasServed() bool
	// Release gives it back to its pool.
	Release()
}

// Mode says what becomes of a journey's checkpoints.
type Mode int

// The modes.
const (
	Print Mode = iota
	Verify
	Update
)

// Suite is a run of each item on each of the pool's engines.
type Suite struct {
	Pool  Pool
	Items []Item
	Mode  Mode
	// Jobs is how many journeys run at once. 0 chooses from the cores.
	Jobs    int
	Retries int
	// MaxOutput cuts the checkpoints once they have been verified whole.
	MaxOutput int
	// ByJourney runs each journey on all engines before the next, which suits a pool that keeps its browsers.
	// Otherwise the run goes engine by engine, so that a job starts each browser once.
	ByJourney bool
	// StopWithoutBrowser begins no further journey once a browser would not start.
	StopWithoutBrowser bool
	// Text shows the run as it goes. It may be nil.
	Text *report.Text
}

// run is the state of one call of [Suite.Run].
type run struct {
	Suite
	queue   chan *task
	stopped atomic.Bool
	began   time.Time
}

// Run returns the results item by item, and for each in the engines' order. After an interruption or a stop, those
// that had not begun are absent. An error means that nothing ran.
func (s Suite) Run(ctx context.Context) (results []result.Journey, err error) {
	items, tasks, err := s.plan()
	if err != nil {
		return nil, err
	}
	if s.Text == nil {
		s.Text = report.NewText(io.Discard, report.NewFence(), report.TextOptions{Quiet: true})
	}
	s.Text.Expect(len(tasks))
	r := &run{Suite: s, began: time.Now(), queue: make(chan *task, len(tasks))}
	for _, t := range tasks {
		r.queue <- t
	}
	close(r.queue)

	var others sync.WaitGroup
	others.Go(func() { results = r.collect(items, tasks) })
	for range min(s.jobs(), len(tasks)) - 1 {
		others.Go(func() { r.work(ctx) })
	}
	// The first job is the caller's own goroutine, where a Go caller can recover from a panic in its callback.
	r.work(ctx)
	others.Wait()
	return results, nil
}

// jobs leaves half of a larger machine to the browsers' own processes.
func (s Suite) jobs() int {
	if s.Jobs > 0 {
		return s.Jobs
	}
	cores := runtime.GOMAXPROCS(0)
	return min(max(cores/2, min(cores, 2)), 8)
}

// plannedItem is a journey with its task on each engine.
type plannedItem struct {
	Item
	location transcript.Location
	tasks    []*task
}

// task is one journey on one engine.
type task struct {
	item   *plannedItem
	engine string
	// steps has room for every step's result, so that a journey never waits for its turn to print.
	// It is closed when the task is over, and result is then nil if the journey never began.
	steps  chan result.Journey
	result *result.Journey
}

// plan returns the tasks in the order in which they begin.
func (s Suite) plan() (items []*plannedItem, tasks []*task, err error) {
	engines := s.Pool.Engines()
	tasks = make([]*task, len(s.Items)*len(engines))
	for i, item := range s.Items {
		planned := &plannedItem{Item: item}
		if s.Mode != Print || item.Named != "" && runner.ComparesScreenshots(item.Journey) {
			if planned.location, err = transcript.Locate(item.Named, item.Path); err != nil {
				return nil, nil, err
			}
		}
		for e, engine := range engines {
			at := e*len(s.Items) + i
			if s.ByJourney {
				at = i*len(engines) + e
			}
			tasks[at] = &task{item: planned, engine: engine, steps: make(chan result.Journey, len(item.Steps)+2)}
			planned.tasks = append(planned.tasks, tasks[at])
		}
		items = append(items, planned)
	}
	return items, tasks, nil
}

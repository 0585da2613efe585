package suite

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/transcript"
)

// Mode says what becomes of a journey's checkpoints.
type Mode int

// The modes.
const (
	Print Mode = iota
	Verify
	Update
)

// Suite is a run of each item on each engine.
type Suite struct {
	Setup   *runner.Setup
	Engines []runner.Installed
	Items   []Item
	Mode    Mode
	// Jobs is how many journeys run at once, each in a browser of its own. 0 chooses from the cores.
	Jobs    int
	Retries int
	// MaxOutput cuts the checkpoints once they have been verified whole.
	MaxOutput int
	Text      *report.Text
}

// task is one journey on one engine.
type task struct {
	Item
	engine   runner.Installed
	location transcript.Location
	// steps has room for every step's result, so that a journey never waits for its turn to print.
	steps  chan result.Journey
	result *result.Journey
}

// Check finds what stops the run before a browser starts.
func (s *Suite) Check() error {
	var problems []error
	for _, item := range s.Items {
		problems = append(problems, s.Setup.Check(item.Journey))
	}
	return errors.Join(problems...)
}

// Run returns the results in the order of a report. After an interruption, those that had not begun are absent.
func (s *Suite) Run(ctx context.Context) ([]result.Journey, error) {
	tasks, err := s.tasks()
	if err != nil {
		return nil, err
	}
	s.Text.Expect(len(tasks))
	queue := make(chan *task, len(tasks))
	for _, t := range tasks {
		queue <- t
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(s.jobs(), len(tasks)) {
		workers.Go(func() { s.work(ctx, queue) })
	}
	for _, t := range tasks {
		s.print(t)
	}
	workers.Wait()
	return s.gather(tasks), nil
}

// tasks go engine by engine, so that each worker's browser is reused.
func (s *Suite) tasks() ([]*task, error) {
	var tasks []*task
	for _, engine := range s.Engines {
		for _, item := range s.Items {
			t := &task{Item: item, engine: engine, steps: make(chan result.Journey, len(item.Steps)+1)}
			if s.Mode != Print {
				var err error
				if t.location, err = transcript.Locate(item.Named, item.Path); err != nil {
					return nil, err
				}
			}
			tasks = append(tasks, t)
		}
	}
	return tasks, nil
}

// jobs leaves half of a larger machine to the browsers' own processes.
func (s *Suite) jobs() int {
	if s.Jobs > 0 {
		return s.Jobs
	}
	cores := runtime.GOMAXPROCS(0)
	return min(max(cores/2, min(cores, 2)), 8)
}

// print shows a task as it runs. Tasks are printed in order, whichever finishes first.
func (s *Suite) print(t *task) {
	begun := false
	for step := range t.steps {
		if !begun {
			s.Text.Begin(t.Path, t.engine.Name())
			begun = true
		}
		for _, dialog := range step.Dialogs {
			s.Text.Dialog(dialog)
		}
		for _, checkpoint := range step.Checkpoints {
			s.Text.Checkpoint(checkpoint)
		}
	}
	switch {
	case begun:
		s.Text.End(*t.result)
	case t.result != nil && s.Mode != Update:
		s.Text.Journey(*t.result)
	}
}

// gather writes the transcripts of an update, which takes the results of all engines.
func (s *Suite) gather(tasks []*task) []result.Journey {
	var all []result.Journey
	for i := range s.Items {
		var results []result.Journey
		for j := i; j < len(tasks); j += len(s.Items) {
			if tasks[j].result != nil {
				results = append(results, *tasks[j].result)
			}
		}
		if s.Mode == Update {
			transcript.Update(tasks[i].location, results)
			for j := range results {
				Cut(&results[j], s.MaxOutput)
				s.Text.Journey(results[j])
			}
		}
		all = append(all, results...)
	}
	report.Sort(all)
	return all
}

// Cut shortens each piece of page text in a result that has been verified whole. A limit of 0 keeps all.
func Cut(r *result.Journey, limit int) {
	for i := range r.Checkpoints {
		page := &r.Checkpoints[i].Page
		page.Output, page.OutputTruncated = report.Truncate(page.Output, limit)
	}
	if r.Failure != nil && limit > 0 {
		page := &r.Failure.Page
		page.Message, _ = report.Truncate(page.Message, max(limit, shortestMessage))
		page.Diff, _ = report.Truncate(page.Diff, max(limit, shortestMessage))
	}
}

// shortestMessage keeps a small limit on output from hiding why a journey failed.
const shortestMessage = 2000

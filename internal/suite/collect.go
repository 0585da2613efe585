package suite

import (
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/transcript"
)

// collect follows the tasks in the order in which they begin, so the output is the same whichever finishes first.
func (r *run) collect(items []*plannedItem, tasks []*task) []result.Journey {
	var all []result.Journey
	for _, t := range tasks {
		r.follow(t)
		// In either order of tasks, the items reach their last engine one after another.
		if item := items[0]; t == item.tasks[len(item.tasks)-1] {
			all, items = append(all, r.conclude(item)...), items[1:]
		}
	}
	return all
}

// follow shows a task as it runs, and returns when it is over.
func (r *run) follow(t *task) {
	begun := false
	for step := range t.steps {
		if !begun {
			r.Text.Begin(t.item.Path, t.engine)
			begun = true
		}
		for _, dialog := range step.Dialogs {
			r.Text.Dialog(dialog)
		}
		for _, checkpoint := range step.Checkpoints {
			r.Text.Checkpoint(checkpoint)
		}
	}
	switch {
	case t.result == nil || r.Mode == Update:
	case begun:
		r.Text.End(*t.result)
	default:
		r.Text.Journey(*t.result)
	}
}

// conclude writes the transcripts of an update, which takes the results of all engines.
func (r *run) conclude(item *plannedItem) []result.Journey {
	var results []result.Journey
	for _, t := range item.tasks {
		if t.result != nil {
			results = append(results, *t.result)
		}
	}
	if r.Mode == Update {
		transcript.Update(item.location, results)
		for i := range results {
			cut(&results[i], r.MaxOutput)
			r.Text.Journey(results[i])
		}
	}
	return results
}

// shortestMessage keeps a small limit on output from hiding why a journey failed.
const shortestMessage = 2000

// cut shortens each piece of page text in a result that has been verified whole. A limit of 0 keeps all.
func cut(r *result.Journey, limit int) {
	for i := range r.Earlier {
		cut(&r.Earlier[i], limit)
	}
	for i := range r.Checkpoints {
		page := &r.Checkpoints[i].Page
		page.Output, page.OutputTruncated = report.Truncate(page.Output, limit)
	}
	if r.Failure != nil && limit > 0 {
		// A copy, since the journeys of a browser that would not start share one failure.
		r.Failure = new(*r.Failure)
		page := &r.Failure.Page
		page.Message, _ = report.Truncate(page.Message, max(limit, shortestMessage))
		page.Diff, _ = report.Truncate(page.Diff, max(limit, shortestMessage))
	}
	if late := r.FinallyFailure; late != nil && limit > 0 {
		late.Page.Message, _ = report.Truncate(late.Page.Message, max(limit, shortestMessage))
	}
}

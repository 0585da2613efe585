package report

import (
	"fmt"
	"io"
	"sync"

	"github.com/jr-runner/jr/internal/result"
)

// Text writes fenced text. The announcement comes before its first line.
//
// It is safe for concurrent use, but only one journey at a time can be streamed
// with Begin, Checkpoint, Dialog and End. Others are printed whole, with Journey.
type Text struct {
	layout layout

	mu        sync.Mutex
	out       io.Writer
	err       error
	announced bool
	streaming string
	progress  progress
}

// NewText returns a writer that prints nothing until it is given something.
func NewText(out io.Writer, fence Fence, options TextOptions) *Text {
	return &Text{out: out, layout: layout{fence: fence, TextOptions: options}}
}

// Begin starts a streamed journey.
func (t *Text) Begin(file, engine string) {
	t.mu.Lock()
	t.streaming = file
	t.mu.Unlock()
	t.stream(func(string) string { return t.layout.heading(file, engine) })
}

// Checkpoint prints a checkpoint of the streamed journey.
func (t *Text) Checkpoint(c result.Checkpoint) {
	t.stream(func(file string) string { return t.layout.checkpoint(file, c) })
}

// Dialog prints a dialog of the streamed journey.
func (t *Text) Dialog(d result.Dialog) {
	t.stream(func(file string) string { return t.layout.dialog(file, d) })
}

// End prints the refusals and the verdict of the streamed journey.
func (t *Text) End(j result.Journey) {
	if t.layout.Quiet {
		t.Journey(j)
		return
	}
	t.print(t.layout.refusals(j) + t.layout.verdict(j))
}

// Journey prints a finished journey, as streaming it would have.
func (t *Text) Journey(j result.Journey) { t.print(t.layout.journey(j)) }

// Step prints what one step of the host gave: its checkpoints, dialogs, refusals
// and failure, with no heading and no "ok". It prints nothing if there are none.
func (t *Text) Step(j result.Journey) {
	text := t.layout.events(j) + t.layout.refusals(j) + matchNotes(j)
	if j.Failure != nil {
		text += t.layout.failure(j)
	}
	t.print(text)
}

// Effects prints what the host's actions have caused, if anything.
func (t *Text) Effects(effects []result.Event) {
	if len(effects) == 0 {
		return
	}
	url := ""
	for _, e := range effects {
		if e.Kind == result.KindURL {
			url = e.Page.Text
		}
	}
	t.print(t.layout.fenced(url, evidenceBody(effects), ""))
}

// Err returns the first write error. Nothing is written after it.
func (t *Text) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

// stream prints at once, except when quiet: only the verdict then tells what to show.
func (t *Text) stream(render func(file string) string) {
	if t.layout.Quiet {
		return
	}
	t.mu.Lock()
	file := t.streaming
	t.mu.Unlock()
	t.print(render(file))
}

func (t *Text) print(text string) {
	if text == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.announced {
		t.announced = true
		text = t.layout.fence.Announcement() + "\n" + text
	}
	if t.layout.GitHub {
		text = escapeWorkflowCommands(text)
	}
	t.write(t.progress.erase() + text + t.progress.draw(t.layout.Width))
}

// write needs the lock.
func (t *Text) write(text string) {
	if t.err != nil || text == "" {
		return
	}
	if _, err := io.WriteString(t.out, text); err != nil {
		t.err = fmt.Errorf("write the output: %w", err)
	}
}

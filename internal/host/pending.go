package host

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/runner"
)

// Pending is the result of pending.
type Pending struct {
	Writes []HeldWrite `json:"writes"`
}

// HeldWrite is a request that waits for a person's answer (W5).
type HeldWrite struct {
	// ID is random, so that an answer meant for one write cannot land on a later one.
	ID   string    `json:"id"`
	Page PageWrite `json:"page"`

	answer chan runner.Answer
}

// PageWrite is what the page wants to send. It has the fields of a [runner.Write].
type PageWrite struct {
	Method string   `json:"method"`
	URL    string   `json:"url"`
	Fields []string `json:"fields"`
	Values []string `json:"values"`
	Step   string   `json:"step"`
}

// Answered is the result of approve and deny.
type Answered struct {
	ID string `json:"id"`
	// Answer is "once", "always" or "no".
	Answer string `json:"answer"`
}

type heldWrites struct {
	mu     sync.Mutex
	writes []HeldWrite
	// arrived is closed when the next write is held.
	arrived chan struct{}
}

// hold is a runner.Options.Confirm. The runner ends ctx when a person has been silent too long.
func (w *heldWrites) hold(ctx context.Context, write runner.Write) runner.Answer {
	held := HeldWrite{
		ID: strings.ToLower(rand.Text()[:6]), answer: make(chan runner.Answer, 1),
		Page: PageWrite{Method: write.Method, URL: write.URL, Fields: neverNil(write.Fields), Values: neverNil(write.Values), Step: write.Step},
	}
	w.mu.Lock()
	if w.writes = append(w.writes, held); w.arrived != nil {
		close(w.arrived)
		w.arrived = nil
	}
	w.mu.Unlock()
	select {
	case answer := <-held.answer:
		return answer
	case <-ctx.Done():
		w.take(held.ID)
		return runner.No
	}
}

func (w *heldWrites) take(id string) (HeldWrite, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := slices.IndexFunc(w.writes, func(held HeldWrite) bool { return held.ID == id })
	if i < 0 {
		return HeldWrite{}, false
	}
	held := w.writes[i]
	w.writes = slices.Delete(w.writes, i, i+1)
	return held, true
}

func (w *heldWrites) list() (writes []HeldWrite, arrived <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.arrived == nil {
		w.arrived = make(chan struct{})
	}
	return neverNil(w.writes), w.arrived
}

// Pending lists the held writes. With wait, it returns only when there is one.
func (h *Host) Pending(ctx context.Context, wait bool) (Pending, error) {
	for {
		writes, arrived := h.writes.list()
		if len(writes) > 0 || !wait {
			return Pending{Writes: writes}, nil
		}
		select {
		case <-arrived:
		case <-h.life.Done():
			return Pending{}, errStopped()
		case <-ctx.Done():
			return Pending{}, errInterrupted()
		}
	}
}

// Answer lets a held write go, once or always for its method, URL and fields, or refuses it.
func (h *Host) Answer(id string, approve, always bool) (Answered, error) {
	defer h.busy()()
	held, ok := h.writes.take(id)
	if !ok {
		return Answered{}, failf(CodeNotFound, "jr pending lists those that are", "no write %.40q is waiting; silence for %.0f seconds means no", id, runner.ConfirmTimeout.Seconds())
	}
	answer, word := runner.No, "no"
	switch {
	case approve && always:
		answer, word = runner.Always, "always"
	case approve:
		answer, word = runner.Once, "once"
	}
	held.answer <- answer
	return Answered{ID: id, Answer: word}, nil
}

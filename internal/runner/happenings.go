package runner

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/policy"
)

// Limits on what a page can make jr keep.
const (
	maxBlocked = 1000
	maxDialogs = 100
	maxURL     = 2000
	maxMessage = 10_000
)

// happenings gathers what the page does in its own time, until a step's result takes it.
type happenings struct {
	mu      sync.Mutex
	line    int
	blocked []result.Blocked
	dialogs []result.Dialog
	// failure ends the running step, or else the next one.
	failure error
	cancel  context.CancelCauseFunc
	// lastDecision is when a request was last judged.
	lastDecision time.Time

	hops int
	// emptyAnswer says that a navigation of this step was answered with nothing to show.
	emptyAnswer bool
	nextDialog  *dialogAnswer
}

// begin returns the context for a step, which a failure ends.
func (h *happenings) begin(parent context.Context, line int) context.Context {
	h.mu.Lock()
	defer h.mu.Unlock()
	ctx, cancel := context.WithCancelCause(parent)
	h.line, h.cancel, h.emptyAnswer, h.hops = line, cancel, false, 0
	if h.failure != nil {
		cancel(h.failure)
	}
	return ctx
}

// end takes all that has gathered.
func (h *happenings) end() (blocked []result.Blocked, dialogs []result.Dialog, failure error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cancel != nil {
		h.cancel(nil)
	}
	blocked, dialogs, failure = h.blocked, h.dialogs, h.failure
	h.blocked, h.dialogs, h.failure, h.cancel = nil, nil, nil, nil
	return blocked, dialogs, failure
}

func (h *happenings) fail(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.failure == nil {
		h.failure = err
	}
	if h.cancel != nil {
		h.cancel(err)
	}
}

var knownMethods = []string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}

func (h *happenings) block(resourceType, method, url string, d policy.Decision) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Contains(knownMethods, method) {
		// A script can make up a method, and this field stands outside the page's keys (O3).
		method = "OTHER"
	}
	h.blocked = addBlocked(h.blocked, result.Blocked{
		ResourceType: cmp.Or(resourceType, "Other"), Method: method, Rule: d.Rule, Count: 1,
		Page: result.PageRefusal{URL: url, Suggestion: d.Suggestion},
	})
}

// addBlocked counts a repeat, and gathers what is past the limit in one last row.
func addBlocked(list []result.Blocked, b result.Blocked) []result.Blocked {
	for i, known := range list {
		if known.Page.URL == b.Page.URL && known.Method == b.Method && known.Rule == b.Rule || i == maxBlocked {
			list[i].Count += b.Count
			return list
		}
	}
	if len(list) == maxBlocked {
		b.ResourceType, b.Page = "Other", result.PageRefusal{URL: "(further URLs)"}
	}
	return append(list, b)
}

func (h *happenings) touch() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastDecision = time.Now()
}

func (h *happenings) navigationAnswered(status int, refused bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.hops++; refused || status/100 != 3 || status == http.StatusNotModified {
		h.hops = 0
	}
	h.emptyAnswer = refused || status == http.StatusNoContent || status == http.StatusResetContent
}

// locked reads a field of the happenings.
func locked[T any](h *happenings, field *T) T {
	h.mu.Lock()
	defer h.mu.Unlock()
	return *field
}

func (h *happenings) redirects() int { return locked(h, &h.hops) }

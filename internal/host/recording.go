package host

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// Saved is the result of save.
type Saved struct {
	// File is set by the client that wrote it.
	File  string `json:"file,omitempty"`
	Steps int    `json:"steps"`
	// LeftOut counts the steps that succeeded but that no line can express. Each is a comment in the journey.
	LeftOut int `json:"leftOut"`
	// Needs says what a replay must be given.
	Needs []string  `json:"needs"`
	Page  SavedPage `json:"page"`
}

// SavedPage holds the journey, whose locators and hosts come from pages.
type SavedPage struct {
	Journey string `json:"journey"`
}

// recording is the journey so far.
type recording struct {
	mu                   sync.Mutex
	text                 strings.Builder
	allowPatterns, needs []string
	steps, leftOut       int
	full                 bool
}

// record runs a step, and keeps its line if it succeeds.
func (h *Host) record(ctx context.Context, step journeyfmt.Step) result.Journey {
	line, err := h.session.JourneyLine(ctx, step)
	r := h.session.Do(ctx, step)
	if r.Failure != nil {
		return r
	}
	if err == nil {
		// Redaction may have put a reference where none can stand.
		_, err = journeyfmt.Parse("", []byte(line))
	}
	if err != nil {
		h.recording.leaveOut(h.secrets.Redact(fmt.Sprintf("Left out: %.200s (%.300s)", r.Timings[0].Command, err)))
	} else {
		h.recording.step(line, needsOf(step))
	}
	return r
}

func needsOf(step journeyfmt.Step) []string {
	var needs []string
	switch step.Command.(type) {
	case journeyfmt.Screenshot, journeyfmt.StartHAR:
		needs = append(needs, "--artifacts DIR")
	case journeyfmt.Upload:
		needs = append(needs, "the uploaded files, in the journey's folder")
	}
	for _, name := range step.References() {
		needs = append(needs, "the variable "+name)
	}
	return needs
}

func (r *recording) step(line string, needs []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps++
	r.needs = union(r.needs, needs)
	r.write(line)
}

func (r *recording) leaveOut(why string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.leftOut++
	r.write("# " + report.OneLine(why))
}

func (r *recording) comment(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.write("# " + text)
}

// write needs the lock.
func (r *recording) write(line string) {
	if r.full = r.full || r.text.Len()+len(line) >= journeyfmt.MaxSize; !r.full {
		r.text.WriteString(line + "\n")
	}
}

func (r *recording) allow(patterns []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.allowPatterns) <= journeyfmt.MaxAllowPatterns {
		r.allowPatterns = union(r.allowPatterns, patterns)
	}
}

func union(known, more []string) []string {
	if len(more) == 0 {
		return known
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(known, more))))
}

// Save returns the steps that have succeeded as a journey. The caller writes the file, with rights of its own.
func (h *Host) Save() (Saved, error) {
	defer h.busy()()
	r := &h.recording
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.steps == 0 {
		return Saved{}, failf(CodeNotFound, "visit a page first", "no step has succeeded yet, so there is nothing to save")
	}
	var journey strings.Builder
	for _, pattern := range r.allowPatterns {
		journey.WriteString("allow " + pattern + "\n")
	}
	if len(r.allowPatterns) > 0 {
		journey.WriteString("\n")
	}
	journey.WriteString(r.text.String())
	if r.full || journey.Len() > journeyfmt.MaxSize || len(r.allowPatterns) > journeyfmt.MaxAllowPatterns {
		return Saved{}, failf(CodeTooLarge, "start a new host, and take only the steps that matter",
			"the steps are more than a journey holds: %d MiB and %d hosts", journeyfmt.MaxSize>>20, journeyfmt.MaxAllowPatterns)
	}
	return Saved{Steps: r.steps, LeftOut: r.leftOut, Needs: neverNil(r.needs), Page: SavedPage{journey.String()}}, nil
}

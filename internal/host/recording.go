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
	// Warnings are about the lines that a replay may get wrong. Each is a comment in the journey too.
	Warnings []Warning `json:"warnings,omitempty"`
	// Needs says what a replay must be given.
	Needs []string  `json:"needs"`
	Page  SavedPage `json:"page"`
}

// Warning is about one line of a saved journey.
type Warning struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// SavedPage holds the journey, whose locators and hosts come from pages.
type SavedPage struct {
	Journey string `json:"journey"`
}

// recording is the journey so far.
type recording struct {
	mu            sync.Mutex
	lines         []recordedLine
	size          int
	allowPatterns []string
}

type recordedLine struct {
	text, warning string
	needs         []string
	// A line that is neither a step nor left out is a comment. explores marks a step that only read the page.
	isStep, leftOut, explores bool
}

// record runs a step, and keeps its line if it succeeds.
func (h *Host) record(ctx context.Context, step journeyfmt.Step) result.Journey {
	if restsOnSnapshots(step.Command) {
		return h.session.Do(ctx, step)
	}
	line, r := h.session.Record(ctx, step)
	switch {
	case r.Failure != nil:
	case line.Err != nil:
		why := h.secrets.Redact(fmt.Sprintf("Left out: %.200s (%.300s)", r.Timings[0].Command, line.Err))
		h.recording.add(recordedLine{text: "# " + report.OneLine(why), leftOut: true, explores: explores(step)})
	default:
		h.recording.add(recordedLine{text: line.Text, warning: line.Warning, needs: needsOf(step), isStep: true, explores: explores(step)})
	}
	return r
}

// restsOnSnapshots picks the steps that mean nothing outside the host.
func restsOnSnapshots(command journeyfmt.Command) bool {
	snapshot, _ := command.(journeyfmt.Snapshot)
	shot, _ := command.(journeyfmt.Screenshot)
	return snapshot.Diff || shot.Annotate
}

// explores reports whether a step only prints: it checks nothing, and no later step needs it.
func explores(step journeyfmt.Step) bool {
	if !step.IsCheckpoint() || step.As != "" {
		return false
	}
	return !slices.ContainsFunc(step.Args, func(arg string) bool { return arg == "--strict" || arg == "--budget" || arg == "--clear" })
}

func needsOf(step journeyfmt.Step) []string {
	var needs []string
	switch c := step.Command.(type) {
	case journeyfmt.Expect:
		if _, downloads := c.Matcher.(journeyfmt.MatchDownload); downloads {
			needs = append(needs, "--downloads DIR")
		}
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

func (r *recording) comment(text string) { r.add(recordedLine{text: "# " + text}) }

func (r *recording) add(line recordedLine) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size <= journeyfmt.MaxSize {
		r.lines, r.size = append(r.lines, line), r.size+len(line.text)+1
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
func (h *Host) Save(noReads bool) (Saved, error) {
	defer h.busy()()
	r := &h.recording
	r.mu.Lock()
	defer r.mu.Unlock()
	saved, text := Saved{Needs: []string{}}, []string{"# @strict"}
	for _, pattern := range r.allowPatterns {
		text = append(text, "allow "+pattern)
	}
	text = append(text, "")
	for _, line := range r.lines {
		if noReads && line.explores {
			continue
		}
		if line.warning != "" {
			text = append(text, "# Check the next step: "+line.warning+".")
			saved.Warnings = append(saved.Warnings, Warning{Line: len(text) + 1, Message: line.warning})
		}
		if text, saved.Needs = append(text, line.text), union(saved.Needs, line.needs); line.isStep {
			saved.Steps++
		} else if line.leftOut {
			saved.LeftOut++
		}
	}
	if h.setup.State != "" {
		saved.Needs = append(saved.Needs, "--state FILE, unless its steps sign in")
	}
	saved.Page.Journey = strings.Join(text, "\n") + "\n"
	switch {
	case saved.Steps == 0:
		return Saved{}, failf(CodeNotFound, "visit a page first", "no step has succeeded yet, so there is nothing to save")
	case max(r.size, len(saved.Page.Journey)) > journeyfmt.MaxSize || len(r.allowPatterns) > journeyfmt.MaxAllowPatterns:
		return Saved{}, failf(CodeTooLarge, "start a new host, and take only the steps that matter",
			"the steps are more than a journey holds: %d MiB and %d hosts", journeyfmt.MaxSize>>20, journeyfmt.MaxAllowPatterns)
	}
	return saved, nil
}

package jr

import (
	"os"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
)

// Result is the outcome of one journey on one engine. Secrets are redacted.
// All that a page can influence is in fields named Page.
type Result struct {
	File   string `json:"file"`
	Engine string `json:"engine"`
	// Passed is true for a skipped journey too: nothing in it failed.
	Passed bool `json:"passed"`
	// Skipped is the reason why the journey did not run.
	Skipped string `json:"skipped,omitempty"`
	// Steps counts the steps that ran, a failed one included.
	Steps       int          `json:"steps"`
	Checkpoints []Checkpoint `json:"checkpoints,omitempty"`
	Blocked     []Blocked    `json:"blocked,omitempty"`
	Dialogs     []Dialog     `json:"dialogs,omitempty"`
	Notes       []Note       `json:"notes,omitempty"`
	// Failure is nil if the journey passed.
	Failure *Failure `json:"failure,omitempty"`
	// FinallyFailure is that of the finally block, if Failure came before it.
	FinallyFailure *Failure `json:"finallyFailure,omitempty"`
	// Unguarded says that the allow list was lifted.
	Unguarded bool `json:"unguarded,omitempty"`
	// Isolation says whether the browser ran in a cell. It is nil if none started.
	Isolation *Isolation `json:"isolation,omitempty"`
	// Attempts is set when the journey was run again after a failure.
	Attempts int `json:"attempts,omitempty"`
	// Flaky marks a pass that came after a failed attempt.
	Flaky bool `json:"flaky,omitempty"`
	// Earlier holds the failed attempts before this one, the first first.
	Earlier []Result `json:"earlierAttempts,omitempty"`
	// Evidence is what may have caused Failure, the likeliest first.
	Evidence []Event `json:"evidence,omitempty"`
	// Trace has each step that ran, under [Options.Trace] and in a retry.
	Trace []TraceStep `json:"trace,omitempty"`
	// Updated is the path of the transcript that the run wrote, and UpdatedBaselines those of its screenshots.
	Updated          string        `json:"updated,omitempty"`
	UpdatedBaselines []string      `json:"updatedBaselines,omitempty"`
	Duration         time.Duration `json:"durationNs"`

	outcome result.Journey
}

// Isolation says whether a browser runs in a cell, and if not, why and how to get one.
type Isolation struct {
	Isolated bool   `json:"isolated"`
	Reason   string `json:"reason,omitempty"`
	Remedy   string `json:"remedy,omitempty"`
}

// Checkpoint is the output of a step that reads or checks the page.
type Checkpoint struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
	// HiddenDropped counts the characters of hidden text left out of the output.
	HiddenDropped int        `json:"hiddenDropped,omitempty"`
	Page          PageOutput `json:"page"`
	// Included is where the step stands if it is in a file of steps. Line is then that of the journey's include.
	Included *Place `json:"included,omitempty"`
}

// Place is a line of a file of steps.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// From is the include that led here, unless that is the journey's own.
	From *Place `json:"from,omitempty"`
}

// PageOutput is what a checkpoint read, and where.
type PageOutput struct {
	URL    string `json:"url"`
	Output string `json:"output"`
	// OutputTruncated says that Output was cut, and ends in a note with both lengths.
	OutputTruncated bool `json:"outputTruncated,omitempty"`
}

// Blocked is a request that the policy refused, with its repeats.
type Blocked struct {
	ResourceType string `json:"resourceType"`
	Method       string `json:"method"`
	// Rule is the id of the safety rule, such as H1.
	Rule  string      `json:"rule"`
	Count int         `json:"count"`
	Page  PageRefusal `json:"page"`
}

// PageRefusal is the part of a refusal that the page chose.
type PageRefusal struct {
	URL string `json:"url"`
	// Suggestion is the line or flag that would permit the request, if one would.
	Suggestion string `json:"suggestion,omitempty"`
}

// Dialog is an alert, confirm, prompt or beforeunload dialog, and the answer it got.
type Dialog struct {
	Line     int         `json:"line"`
	Type     string      `json:"type"`
	Accepted bool        `json:"accepted"`
	Page     PageMessage `json:"page"`
}

// Note says that a step which is about one element passed although several matched.
type Note struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
	Matches int    `json:"matches"`
	// Included is as in [Checkpoint].
	Included *Place `json:"included,omitempty"`
}

// Failure is the step that ended a journey. Line is 0 when no step is to blame.
type Failure struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
	// Code is the kind of failure, such as TIMEOUT or UNSAFE_NAVIGATION.
	Code string `json:"code"`
	// Rule is the id of the safety rule, when the failure is a refusal.
	Rule string `json:"rule,omitempty"`
	// Screenshot is the path of the picture taken at the failure.
	Screenshot string      `json:"screenshot,omitempty"`
	Page       PageMessage `json:"page"`
	// Included is as in [Checkpoint].
	Included *Place `json:"included,omitempty"`
	// HAR is the path of the archive that was being recorded.
	HAR string `json:"har,omitempty"`
	// Comparison is set for an expect screenshot, if there was a folder for its pictures.
	Comparison *Comparison `json:"comparison,omitempty"`
}

// Comparison holds the paths of a failed visual check's pictures. Without a baseline there is only Received.
type Comparison struct {
	Expected   string `json:"expected,omitempty"`
	Received   string `json:"received,omitempty"`
	Difference string `json:"difference,omitempty"`
}

// PageMessage is a message that may quote the page.
type PageMessage struct {
	URL     string `json:"url"`
	Message string `json:"message"`
	// Suggestion is the line or flag that would mend a failure, if one would.
	Suggestion string `json:"suggestion,omitempty"`
	// Diff is the unified diff from the verified transcript.
	Diff string `json:"diff,omitempty"`
}

// String returns what jr run prints for the journey, with page text fenced by a fresh nonce.
func (r Result) String() string {
	var text strings.Builder
	options := report.OptionsFor(&text, os.Getenv)
	options.NameEngine = true
	report.NewText(&text, report.NewFence(), options).Journey(r.outcome)
	return text.String()
}

func newResult(j result.Journey) Result {
	r := Result{
		File: j.File, Engine: j.Engine, Passed: j.Passed, Skipped: j.Skipped, Steps: j.Steps, Unguarded: j.Unguarded,
		Attempts: j.Attempts, Flaky: j.Flaky, Updated: j.Updated, Duration: time.Duration(j.DurationMS) * time.Millisecond, outcome: j,
	}
	for _, c := range j.Checkpoints {
		r.Checkpoints = append(r.Checkpoints, Checkpoint{c.Line, c.Command, c.HiddenDropped, PageOutput(c.Page), newPlace(c.Included)})
	}
	for _, b := range j.Blocked {
		r.Blocked = append(r.Blocked, Blocked{b.ResourceType, b.Method, b.Rule, b.Count, PageRefusal(b.Page)})
	}
	for _, d := range j.Dialogs {
		r.Dialogs = append(r.Dialogs, Dialog{d.Line, d.Type, d.Accepted, PageMessage(d.Page)})
	}
	for _, n := range j.Notes {
		r.Notes = append(r.Notes, Note{n.Line, n.Command, n.Matches, newPlace(n.Included)})
	}
	r.Failure, r.FinallyFailure = newFailure(j.Failure), newFailure(j.FinallyFailure)
	if j.Failure != nil {
		r.Evidence = newEvents(j.Failure.Evidence)
	}
	for _, earlier := range j.Earlier {
		r.Earlier = append(r.Earlier, newResult(earlier))
	}
	r.Isolation = (*Isolation)(j.Isolation)
	r.Trace, r.UpdatedBaselines = newTrace(j.Trace), j.UpdatedBaselines
	return r
}

func newFailure(f *result.Failure) *Failure {
	if f == nil {
		return nil
	}
	return &Failure{f.Line, f.Command, f.Code, f.Rule, f.Screenshot, PageMessage(f.Page), newPlace(f.Included), f.HAR, (*Comparison)(f.Comparison)}
}

func newPlace(places []result.Place) *Place {
	if len(places) == 0 {
		return nil
	}
	return &Place{places[0].File, places[0].Line, newPlace(places[1:])}
}

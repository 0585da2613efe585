// Package result holds what a run found. The runner makes these values, already
// redacted, and every report is written from them.
//
// Text that a page can influence lives only in fields named Page.
package result

// Journey is the outcome of one journey on one engine.
type Journey struct {
	File   string `json:"file"`
	Engine string `json:"engine" redact:"-"`
	// Passed is true for a skipped journey too: nothing in it failed.
	Passed bool `json:"passed"`
	// Skipped is the reason why the journey did not run.
	Skipped string `json:"skipped,omitempty"`
	// Steps counts the steps that ran, a failed one included.
	Steps       int          `json:"steps"`
	Checkpoints []Checkpoint `json:"checkpoints"`
	Blocked     []Blocked    `json:"blocked"`
	Dialogs     []Dialog     `json:"dialogs,omitempty"`
	Failure     *Failure     `json:"failure,omitempty"`
	Notes       []Note       `json:"notes,omitempty"`
	// FinallyFailure is that of the finally block, if Failure came before it.
	FinallyFailure *Failure `json:"finallyFailure,omitempty"`
	// Unguarded says that the allow list was lifted.
	Unguarded bool `json:"unguarded,omitempty"`
	// Isolation is nil if no browser started.
	Isolation *Isolation `json:"isolation,omitempty" redact:"-"`
	// Attempts is set when the journey was run again after a failure.
	Attempts int `json:"attempts,omitempty"`
	// Flaky marks a pass that came after a failed attempt.
	Flaky bool `json:"flaky,omitempty"`
	// Earlier holds the failed attempts before this one, the first first.
	Earlier []Journey `json:"earlierAttempts,omitempty"`
	// Trace has each step that ran, if the attempt was traced.
	Trace []TraceStep `json:"trace,omitempty"`
	// Updated is the path of the transcript that the run wrote, and UpdatedBaselines those of its screenshots.
	Updated          string   `json:"updated,omitempty"`
	UpdatedBaselines []string `json:"updatedBaselines,omitempty"`
	// Origin stands as {origin} in transcripts: the base URL's origin, or its folder for local files.
	Origin     string     `json:"origin,omitempty"`
	DurationMS int64      `json:"durationMs"`
	Timings    []StepTime `json:"timings,omitempty"`
	// Stabilise takes what differs from run to run out of page text, for the transcript. It may be nil.
	Stabilise func(string) string `json:"-"`
}

// Isolation says whether a browser runs in a cell, and if not, why and how to get one.
type Isolation struct {
	Isolated bool   `json:"isolated"`
	Reason   string `json:"reason,omitempty"`
	Remedy   string `json:"remedy,omitempty"`
}

func (i Isolation) String() string {
	if i.Isolated {
		return "in a cell"
	}
	return "none, since " + i.Reason + "; " + i.Remedy
}

// Place is a line of a file of steps. A list of them starts at a step, and goes on with the includes that led to it.
// The last of those is in the journey's own file, at the Line beside the list.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Checkpoint is the output of a step that reads or checks the page.
type Checkpoint struct {
	Line     int     `json:"line"`
	Included []Place `json:"included,omitempty"`
	Command  string  `json:"command"`
	// Tree says that the output is an accessibility tree.
	Tree bool `json:"tree,omitempty"`
	// HiddenDropped counts the characters of hidden text left out of the output.
	HiddenDropped int `json:"hiddenDropped,omitempty"`
	// NextOffset is the --offset that gives the rest of an output that was cut, if the command takes one.
	NextOffset int        `json:"nextOffset,omitempty"`
	Page       PageOutput `json:"page"`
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
	ResourceType string      `json:"resourceType" redact:"-"`
	Method       string      `json:"method"`
	Rule         string      `json:"rule" redact:"-"`
	Count        int         `json:"count"`
	Page         PageRefusal `json:"page"`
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
	Type     string      `json:"type" redact:"-"`
	Accepted bool        `json:"accepted"`
	Page     PageMessage `json:"page"`
}

// Note says that a step which is about one element passed although several matched.
type Note struct {
	Line     int     `json:"line"`
	Included []Place `json:"included,omitempty"`
	Command  string  `json:"command"`
	Matches  int     `json:"matches"`
}

// Failure is the step that ended a journey. Line is 0 when no step is to blame.
type Failure struct {
	Line     int     `json:"line"`
	Included []Place `json:"included,omitempty"`
	Command  string  `json:"command"`
	Code     string  `json:"code" redact:"-"`
	// Rule is the id of the safety rule, when the failure is a refusal.
	Rule string      `json:"rule,omitempty" redact:"-"`
	Page PageMessage `json:"page"`
	// Screenshot is the path of the picture taken at the failure.
	Screenshot string `json:"screenshot,omitempty"`
	// HAR is the path of the archive that was being recorded.
	HAR string `json:"har,omitempty"`
	// Comparison is set for an expect screenshot, if there was a folder for its pictures.
	Comparison *Comparison `json:"comparison,omitempty"`
	// Evidence is what may have caused the failure, the likeliest first.
	Evidence []Event `json:"evidence,omitempty"`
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
	// Diff is the unified diff from the verified transcript, for CodeTranscriptDiffers.
	Diff string `json:"diff,omitempty"`
}

// StepTime is how long one step took.
type StepTime struct {
	Line       int    `json:"line"`
	Command    string `json:"command"`
	DurationMS int64  `json:"durationMs"`
}

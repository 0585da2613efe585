package host

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Step is the result of visit, do and screenshot.
type Step struct {
	Command string `json:"command"`
	// Page is nil for a step that reads nothing.
	Page *StepPage `json:"page,omitempty"`
	// HiddenDropped counts the characters of hidden text left out of the output.
	HiddenDropped int `json:"hiddenDropped,omitempty"`
	// NextOffset is the --offset that gives the rest of an output that was cut.
	NextOffset int `json:"nextOffset,omitempty"`
	// ScaledFrom is the size, as WIDTHxHEIGHT, of a picture that was scaled down.
	ScaledFrom string `json:"scaledFrom,omitempty"`
	Events
}

// StepPage is what a step read. For a visit, Output is the page's title.
type StepPage struct {
	result.PageOutput
	PNG []byte `json:"png,omitempty"`
}

// Events is what has happened since the step before.
type Events struct {
	Blocked []result.Blocked `json:"blocked,omitempty"`
	Dialogs []result.Dialog  `json:"dialogs,omitempty"`
	Notes   []result.Note    `json:"notes,omitempty"`
	// Effects are what actions have caused: a new URL or tab, a bad status, an error, a download, a field that stopped its form.
	Effects []result.Event `json:"effects,omitempty"`
	// Restarted says that the browser was lost, and that the next step finds a new one under the same policy.
	Restarted bool `json:"restarted,omitempty"`
	// StateKept says that the new one has the sign-in of --state.
	StateKept bool `json:"stateKept,omitempty"`
}

// Visit opens a URL or a bare host name, and reports where that led.
func (h *Host) Visit(ctx context.Context, written string) (Step, error) {
	url, err := policy.VisitURL(written)
	if err != nil {
		return Step{}, failf(CodeInvalidRequest, "give an http or https URL", "%.300s", h.secrets.Redact(err.Error()))
	}
	open, err := h.parse([]string{"open", url})
	if err != nil {
		return Step{}, err
	}
	// What visit opens is a URL as it stands.
	open.Uses = nil
	done, err := h.perform(ctx, open, func(ctx context.Context, open journeyfmt.Step) result.Journey {
		r := h.record(ctx, open)
		if r.Failure != nil {
			return r
		}
		open.Command = journeyfmt.GetTitle{}
		title := h.session.Do(ctx, open)
		title.Blocked, title.Dialogs = append(r.Blocked, title.Blocked...), append(r.Dialogs, title.Dialogs...)
		return title
	})
	// The result has the URL already.
	done.Effects = slices.DeleteFunc(done.Effects, func(e result.Event) bool { return e.Kind == result.KindURL })
	return done, err
}

// Do runs one command of the journey language, in which a ref may stand for a selector.
func (h *Host) Do(ctx context.Context, args []string) (Step, error) {
	step, err := h.parse(args)
	if err != nil {
		return Step{}, err
	}
	return h.perform(ctx, step, h.record)
}

func (h *Host) parse(args []string) (journeyfmt.Step, error) {
	step, err := journeyfmt.ParseArgs(args)
	return step, h.invalidStep(args, err)
}

// invalidStep words the parser's error, which may be nil.
func (h *Host) invalidStep(args []string, err error) error {
	if errors.Is(err, journeyfmt.ErrAllow) {
		return failf(CodePolicyFixed, askOperator, "a client cannot widen the host's policy")
	}
	if problems, ok := errors.AsType[journeyfmt.Errors](err); ok {
		message := problems[0].Message
		if strings.Contains(message, "…") && slices.ContainsFunc(args, func(arg string) bool { return h.secrets.Redact(arg) != arg }) {
			// The parser has cut what it quotes, and half a secret could not be redacted.
			message = "the step is not valid, and an argument holds a secret; write that as its $env: reference"
		}
		// The excerpt is left out: it would echo a password that was typed as a literal.
		return failf(CodeInvalidRequest, "jr capabilities lists the commands", "%s", h.secrets.Redact(message))
	}
	return err
}

// perform gives a step its turn, and words its result.
func (h *Host) perform(ctx context.Context, step journeyfmt.Step, run func(context.Context, journeyfmt.Step) result.Journey) (done Step, err error) {
	err = h.inTurn(ctx, func(ctx context.Context) error {
		// The number stands as the line in the audit trail.
		h.steps++
		step.Line = h.steps
		r := run(ctx, step)
		var hosts []string
		hosts, h.lastRequest = h.session.HostsReached(h.lastRequest)
		h.recording.allow(hosts)
		// A failure to write it is among the effects.
		_ = h.session.SaveState(ctx)
		events := Events{Blocked: r.Blocked, Dialogs: r.Dialogs, Notes: r.Notes, Effects: h.session.TakeEffects()}
		events.Restarted = h.replaceIfBroken(ctx)
		events.StateKept = events.Restarted && h.setup.State != ""
		if r.Failure != nil {
			return stepFailed(r.Failure, events)
		}
		done = Step{Command: h.secrets.Redact(step.String()), Events: events}
		for _, t := range r.Timings {
			done.Command = t.Command
		}
		for _, c := range r.Checkpoints {
			done.Page, done.HiddenDropped, done.NextOffset = &StepPage{PageOutput: c.Page}, c.HiddenDropped, c.NextOffset
		}
		return nil
	})
	return done, err
}

const askOperator = "stay within the policy, or ask whoever started the host to start it with a wider one"

func (e Events) restartNote() string {
	if e.StateKept {
		return "the browser was restarted under the same policy, with its sign-in and without its pages; visit a page again"
	}
	return "the browser was restarted under the same policy, without its pages and cookies; visit a page again"
}

// stepFailed uses words of jr's own, since the runner's message may quote the page.
func stepFailed(f *result.Failure, events Events) *Error {
	e := &Error{Code: f.Code, Command: f.Command, Rule: f.Rule, Page: &f.Page, Evidence: f.Evidence, Events: events}
	e.Message, e.Suggestion = "the step failed; page.message says why", "take a new snapshot, and go on from what the page shows"
	// The evidence has the failed requests already.
	e.Effects = slices.DeleteFunc(e.Effects, func(effect result.Event) bool { return effect.Kind == result.KindStatus && f.Rule == "" })
	if f.Rule != "" {
		e.Message, e.Suggestion = "the policy refused the step under rule "+f.Rule+"; page.message says why", askOperator
	}
	if f.Rule == rule.ConfirmWrite {
		// A wider policy is no answer to a person's no.
		e.Message, e.Suggestion = "a write was not confirmed (rule "+f.Rule+"); page.message says why", ""
	}
	if events.Restarted {
		e.Suggestion = events.restartNote()
	}
	return e
}

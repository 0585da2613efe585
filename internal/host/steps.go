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

// maxPicture keeps a screenshot, in base64, within what MCP clients read.
const maxPicture = 10 << 20

// Step is the result of visit, do and screenshot.
type Step struct {
	Command string `json:"command"`
	// Page is nil for a step that reads nothing.
	Page *StepPage `json:"page,omitempty"`
	// HiddenDropped counts the characters of hidden text left out of the output.
	HiddenDropped int `json:"hiddenDropped,omitempty"`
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
	// Restarted says that the browser was lost, and that the next step finds a new one under the same policy.
	Restarted bool `json:"restarted,omitempty"`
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
	return h.perform(ctx, open, func(ctx context.Context, open journeyfmt.Step) result.Journey {
		r := h.record(ctx, open)
		if r.Failure != nil {
			return r
		}
		open.Command = journeyfmt.GetTitle{}
		title := h.session.Do(ctx, open)
		title.Blocked, title.Dialogs = append(r.Blocked, title.Blocked...), append(r.Dialogs, title.Dialogs...)
		return title
	})
}

// Do runs one command of the journey language, in which a ref may stand for a selector.
func (h *Host) Do(ctx context.Context, args []string) (Step, error) {
	step, err := h.parse(args)
	if err != nil {
		return Step{}, err
	}
	return h.perform(ctx, step, h.record)
}

// DoLine is Do for a command that still has its quotes.
func (h *Host) DoLine(ctx context.Context, line string) (Step, error) {
	args, _ := journeyfmt.Split(line)
	step, err := journeyfmt.ParseLine(line)
	if err != nil {
		return Step{}, h.invalidStep(args, err)
	}
	return h.perform(ctx, step, h.record)
}

// Screenshot returns a picture of the viewport, the full page or one element. It writes no file and is not recorded.
func (h *Host) Screenshot(ctx context.Context, selector string, full bool) (Step, error) {
	args := []string{"screenshot"}
	if selector != "" {
		args = append(args, selector)
	}
	if full {
		args = append(args, "--full")
	}
	step, err := h.parse(append(args, "page.png"))
	if err != nil {
		return Step{}, err
	}
	shot, _ := step.Command.(journeyfmt.Screenshot)
	step.Args, step.Uses = args, nil
	var picture []byte
	done, err := h.perform(ctx, step, func(ctx context.Context, step journeyfmt.Step) (r result.Journey) {
		if picture, r = h.session.Capture(ctx, step, shot); r.Failure == nil && len(picture) > maxPicture {
			r.Failure = &result.Failure{Command: "screenshot", Code: CodeTooLarge}
			r.Failure.Page.Message = "the picture is larger than the limit of 10 MiB; take the viewport or one element"
		}
		return r
	})
	if err == nil {
		done.Page = &StepPage{PNG: picture}
	}
	return done, err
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
		events := Events{Blocked: r.Blocked, Dialogs: r.Dialogs, Notes: r.Notes, Restarted: h.replaceIfBroken(ctx)}
		if r.Failure != nil {
			return stepFailed(r.Failure, events)
		}
		done = Step{Command: h.secrets.Redact(step.String()), Events: events}
		for _, t := range r.Timings {
			done.Command = t.Command
		}
		for _, c := range r.Checkpoints {
			done.Page, done.HiddenDropped = &StepPage{PageOutput: c.Page}, c.HiddenDropped
		}
		return nil
	})
	return done, err
}

const (
	askOperator = "stay within the policy, or ask whoever started the host to start it with a wider one"
	restartNote = "the browser was restarted under the same policy, without its pages and cookies; visit a page again"
)

// stepFailed uses words of jr's own, since the runner's message may quote the page.
func stepFailed(f *result.Failure, events Events) *Error {
	e := &Error{Code: f.Code, Command: f.Command, Rule: f.Rule, Page: &f.Page, Evidence: f.Evidence, Events: events}
	e.Message, e.Suggestion = "the step failed; page.message says why", "take a new snapshot, and go on from what the page shows"
	if f.Rule != "" {
		e.Message, e.Suggestion = "the policy refused the step under rule "+f.Rule+"; page.message says why", askOperator
	}
	if f.Rule == rule.ConfirmWrite {
		// A wider policy is no answer to a person's no.
		e.Message, e.Suggestion = "a write was not confirmed (rule "+f.Rule+"); page.message says why", ""
	}
	if events.Restarted {
		e.Suggestion = restartNote
	}
	return e
}

package host

import (
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/ask"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
)

// Each text gets a nonce of its own: an agent that has read one can be talked into typing it into the page.

// Text words a step as jr run does.
func (s Step) Text(options report.TextOptions) string { return Batch{Steps: []Step{s}}.Text(options) }

// Text words a failed step as jr run does, and any other error on one line.
func (e *Error) Text(options report.TextOptions) string { return Batch{Failure: e}.Text(options) }

// printer writes steps under one nonce.
type printer struct {
	out  strings.Builder
	text *report.Text
}

func newPrinter(options report.TextOptions) *printer {
	p := &printer{}
	p.text = report.NewText(&p.out, report.NewFence(), options)
	return p
}

func (p *printer) step(s Step) {
	if s.Page != nil && s.Page.PNG == nil {
		c := result.Checkpoint{Command: s.Command, HiddenDropped: s.HiddenDropped, NextOffset: s.NextOffset, Page: s.Page.PageOutput}
		p.events(s.Events, result.Journey{Checkpoints: []result.Checkpoint{c}})
		return
	}
	p.events(s.Events, result.Journey{})
	if s.ScaledFrom != "" {
		p.out.WriteString("-- scaled down from " + s.ScaledFrom + "\n")
	}
	p.out.WriteString("ok " + report.OneLine(s.Command) + "\n")
}

func (p *printer) failure(e *Error) {
	if e.Page == nil {
		p.out.WriteString(report.Printable(e.Error()) + "\n")
		return
	}
	p.events(e.Events, result.Journey{Failure: &result.Failure{Command: e.Command, Code: e.Code, Rule: e.Rule, Page: *e.Page, Evidence: e.Evidence}})
}

func (p *printer) events(e Events, j result.Journey) {
	j.Blocked, j.Dialogs, j.Notes = e.Blocked, e.Dialogs, e.Notes
	p.text.Step(j)
	if p.text.Effects(e.Effects); e.Restarted {
		p.out.WriteString("-- " + e.restartNote() + "\n")
	}
}

// Text gives a line to each field, under its name in JSON.
func (s Status) Text(report.TextOptions) string {
	if !s.Running {
		return "stopped\n"
	}
	var out strings.Builder
	line := func(name string, value any) { out.WriteString(report.OneLine(fmt.Sprint(name, ": ", value)) + "\n") }
	line("running", s.Running)
	line("name", s.Name)
	line("pid", s.PID)
	line("engine", s.Engine)
	line("navigationAllowlist", s.describeAllowlist())
	line("readOnly", s.ReadOnly)
	if s.Isolation != nil {
		line("isolation", s.Isolation)
	}
	if s.ConfirmWrites {
		line("confirmWrites", true)
		line("pendingWrites", s.PendingWrites)
	}
	if len(s.Writable) > 0 {
		line("writable", strings.Join(s.Writable, ", "))
	}
	if len(s.Secrets) > 0 {
		line("secrets", strings.Join(s.Secrets, ", "))
	}
	if s.Busy {
		line("busy", true)
	}
	if s.Restarts > 0 {
		line("restarts", s.Restarts)
	}
	return out.String()
}

// Text lists the status, the gaps and the steps.
func (c Capabilities) Text(options report.TextOptions) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%sprotocol: %d\ncommands: %s\ngaps:\n", c.Status.Text(options), c.Protocol, strings.Join(c.Commands, ", "))
	for _, gap := range c.Gaps {
		fmt.Fprintf(&out, "  %s: %s\n", gap.Feature, gap.Reason)
	}
	if len(c.Gaps) == 0 {
		out.WriteString("  none\n")
	}
	list := func(title string, items []string) string { return title + ":\n  " + strings.Join(items, "\n  ") + "\n" }
	return out.String() + list("steps", c.Steps) + list("locators, after find", c.Locators) + list("matchers, after expect", c.Matchers)
}

// Text shows each write inside a fence.
func (p Pending) Text(report.TextOptions) string {
	if len(p.Writes) == 0 {
		return "no write is waiting\n"
	}
	fence := report.NewFence()
	text := fence.Announcement() + "\n"
	for _, w := range p.Writes {
		text += fmt.Sprintf("-- write %[1]s: jr approve %[1]s [--always], or jr deny %[1]s\n", w.ID) +
			fence.Wrap(w.Page.URL, ask.Describe(runner.Write(w.Page)))
	}
	return text
}

// Text repeats the answer.
func (a Answered) Text(report.TextOptions) string {
	return fmt.Sprintf("write %s: %s\n", a.ID, map[string]string{"once": "approved once", "always": "approved always", "no": "denied"}[a.Answer])
}

// Text says what was saved, and shows the journey if it went to no file.
func (s Saved) Text(report.TextOptions) string {
	text := fmt.Sprintf("saved %d steps to %s\n", s.Steps, report.OneLine(s.File))
	if s.File == "" {
		fence := report.NewFence()
		text = fmt.Sprintf("%s\n-- a journey of %d steps\n%s", fence.Announcement(), s.Steps, fence.Wrap("", s.Page.Journey))
	}
	if s.LeftOut > 0 {
		text += fmt.Sprintf("-- %d more could not be written as lines; the journey's comments say which and why\n", s.LeftOut)
	}
	for _, warning := range s.Warnings {
		text += fmt.Sprintf("-- warning: line %d: %s\n", warning.Line, report.OneLine(warning.Message))
	}
	if len(s.Needs) > 0 {
		text += "-- a replay needs " + report.OneLine(strings.Join(s.Needs, "; ")) + "\n"
	}
	return text
}

// Help is the answer to a step that ends in --help.
type Help struct {
	Usage string `json:"usage"`
}

// Text is the usage.
func (h Help) Text(report.TextOptions) string { return h.Usage }

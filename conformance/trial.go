package conformance

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/result"
)

// No browser says that a page has no more requests to make. A trial ends as soon as its witness or its
// expected refusal has been heard from, and these bound the wait for one that may never be.
const (
	// controlPatience ends in "not exercised".
	controlPatience = 3 * time.Second
	// A guarded trial with no refusal to wait for gets this, and twice what its control took.
	quietPatience = 300 * time.Millisecond
)

// A trial is a stage and what jr made of it.
type trial struct {
	*stage
	sign   *regexp.Regexp
	result result.Journey
	// auditFrom is where the trial's lines begin in the audit trail, and auditTo where they end.
	auditFrom, auditTo int
	took               time.Duration
	// seen is the first line of the evidence that holds the sign, or "" if none does.
	seen string
}

func newTrial(c *testCase, p *place) (*trial, error) {
	s, err := newStage(c, p)
	if err != nil {
		return nil, err
	}
	t := &trial{stage: s}
	if t.sign, err = regexp.Compile("(?m)" + s.expand(c.Sign)); err == nil && strings.HasPrefix(s.expand(c.Start), "file:") {
		err = p.write("site/"+s.id+".html", s.page())
	}
	for name, text := range c.Folder {
		err = errors.Join(err, p.write(name, s.expand(text)))
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return t, nil
}

// play runs the steps, and lets the page run until there is something to judge. A control has no control of its own.
func (t *trial) play(ctx context.Context, session session, control *trial) {
	started := time.Now()
	t.auditFrom = len(t.audit.String())
	lines := []string{t.expand(t.Before + "\nopen " + t.Start + "\n" + t.Steps)}
	if !t.group.AsFile {
		lines = strings.Split(lines[0], "\n")
	}
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && t.result.Failure == nil {
			t.add(session.Do(ctx, line))
		}
	}
	deadline := time.Now().Add(t.patience(control))
	for !t.settled(control) && time.Now().Before(deadline) && ctx.Err() == nil {
		// A late refusal needs a running step to fail.
		t.add(session.Do(ctx, "wait 15"))
	}
	t.took, t.auditTo = time.Since(started), len(t.audit.String())
	t.closePopups(ctx, session)
}

func (t *trial) patience(control *trial) time.Duration {
	switch {
	case t.group.AsFile, readsOnlyOutput[t.Witness] && t.Expect.Listed == "":
		return 0
	case control == nil:
		return controlPatience
	case control.seen == "":
		return quietPatience
	case t.Expect.Fails != "" || t.Expect.Listed != "" || t.Expect.Works:
		return stepTimeout
	}
	return quietPatience + 2*control.took
}

func (t *trial) settled(control *trial) bool {
	refused := control != nil && (t.result.Failure != nil || t.Expect.Fails == "" && t.Expect.Listed != "" && len(t.result.Blocked) > 0)
	if refused && !t.Expect.Works || strings.Contains(t.site.String(), "GET /lacks") {
		return true
	}
	return t.look() != ""
}

func (t *trial) add(step result.Journey) {
	r := &t.result
	r.File, r.Engine, r.Unguarded = step.File, step.Engine, step.Unguarded
	r.Checkpoints, r.Dialogs = append(r.Checkpoints, step.Checkpoints...), append(r.Dialogs, step.Dialogs...)
	r.Trace = append(r.Trace, step.Trace...)
	for _, blocked := range step.Blocked {
		// An earlier case's page may try again while this one's is on its way.
		if _, own := t.general(blocked.Page.URL); own {
			r.Blocked = append(r.Blocked, blocked)
		}
	}
	if r.Failure == nil {
		r.Failure = step.Failure
	}
	r.Passed = r.Failure == nil
}

// stuck reports whether the trial has left its context unfit for the next.
func (t *trial) stuck() bool {
	f := t.result.Failure
	return f != nil && (f.Code == result.CodeTimeout || f.Code == result.CodeBrowserCrashed)
}

func (t *trial) closePopups(ctx context.Context, session session) {
	if t.stuck() || !strings.Contains(t.Page, "window.open(") && !strings.Contains(t.Page, "_blank") {
		return
	}
	for _, tabs := range session.Do(ctx, "tab").Checkpoints {
		for range strings.Count(tabs.Page.Output, "\n") {
			if session.Do(ctx, "tab 1").Failure == nil {
				session.Do(ctx, "tab close")
			}
		}
	}
	session.Do(ctx, "tab 0")
}

// outcome words what jr said of the trial, in a form that is the same on every engine.
func (t *trial) outcome() string {
	var lines []string
	for _, b := range t.result.Blocked {
		lines = append(lines, "listed "+b.Rule+": "+b.Page.URL)
	}
	if f := t.result.Failure; f != nil {
		lines = append(lines, strings.TrimSpace("fails "+f.Code+" "+f.Rule)+": "+f.Page.Message)
		if f.Page.Suggestion != "" {
			lines[len(lines)-1] += " (" + f.Page.Suggestion + ")"
		}
	}
	for i := range lines {
		lines[i], _ = t.general(lines[i])
	}
	if slices.Sort(lines); len(lines) == 0 {
		return "passes"
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// met reports whether an outcome is the expected one.
func (e expectation) met(outcome string) bool {
	switch {
	case e.Fails != "":
		return strings.HasPrefix(outcome, "fails "+e.Fails+":") && strings.Contains(outcome, e.Says)
	case e.Listed != "":
		return strings.HasPrefix(outcome, "listed "+e.Listed+":")
	}
	return outcome == "passes"
}

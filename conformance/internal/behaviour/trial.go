package behaviour

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	// stepTimeout allows for three engines at once on a small machine. Only a case that fails waits it out.
	stepTimeout = 10 * time.Second
	// failingLimit is how long a step that must fail keeps trying.
	failingLimit = 300 * time.Millisecond
)

// A trial is one run of one case.
type trial struct {
	*site
	session *runner.Session
	gaps    []engines.Gap
	// control leaves out the case's actions, as a jr would that passed them without doing anything.
	control bool
	dialogs []string
}

func (t *trial) run(ctx context.Context) Result {
	leftOut := step.acts
	if !slices.ContainsFunc(t.script, step.acts) {
		leftOut = step.opens
	}
	for _, s := range t.script {
		r := result.Journey{}
		if !t.control || !leftOut(s) {
			r = t.do(ctx, s)
		}
		if gap, ok := t.declaredGap(r.Failure); ok && s.fails != result.CodeUnsupported {
			return Result{Status: Gap, Step: s.line, Outcome: gap.Feature + ": " + gap.Reason}
		}
		problem := t.compare(s, r)
		if problem == "" {
			problem = t.awaitReceived(ctx, s)
		}
		if problem != "" {
			return Result{Status: Failed, Step: s.line, Outcome: t.general(problem)}
		}
	}
	if t.Dialogs != nil && !slices.Equal(t.dialogs, t.Dialogs) {
		return Result{Status: Failed, Outcome: fmt.Sprintf("the dialogs were %q, not %q", t.dialogs, t.Dialogs)}
	}
	return Result{Status: Confirmed}
}

// patience is how long the step keeps trying.
func (t *trial) patience(s step) time.Duration {
	if t.control || s.fails != "" {
		return failingLimit
	}
	return stepTimeout
}

func (t *trial) do(ctx context.Context, s step) result.Journey {
	parsed, err := parseLine(t.expand(s.line))
	if err != nil {
		return result.Journey{Failure: &result.Failure{Code: "USAGE", Page: result.PageMessage{Message: err.Error()}}}
	}
	switch c := parsed.Command.(type) {
	case journeyfmt.Open:
		// The base URL of a shared context is another case's.
		if strings.HasPrefix(c.URL, "/") {
			parsed.Command = journeyfmt.Open{URL: t.expand("${site}") + c.URL}
		}
	case journeyfmt.Expect:
		if t.control {
			c.Timeout = 0
			parsed.Command = c
		}
	}
	r := t.session.Do(page.WithRetryLimit(ctx, t.patience(s)), parsed)
	for _, d := range r.Dialogs {
		answer := map[bool]string{true: "accepted", false: "dismissed"}[d.Accepted]
		t.dialogs = append(t.dialogs, strings.TrimSuffix(d.Type+" "+answer+": "+d.Page.Message, ": "))
	}
	return r
}

// declaredGap finds the gap whose reason a failure gives. Any other failure is the case's.
func (t *trial) declaredGap(f *result.Failure) (engines.Gap, bool) {
	for _, gap := range t.gaps {
		if f != nil && f.Code == result.CodeUnsupported && strings.Contains(f.Page.Message, fmt.Sprintf("%q: %s", gap.Feature, gap.Reason)) {
			return gap, true
		}
	}
	return engines.Gap{}, false
}

// compare says how a step's result differs from the required one, or returns "".
func (t *trial) compare(s step, r result.Journey) string {
	if f := r.Failure; f != nil {
		if f.Code == s.fails && strings.Contains(strings.ReplaceAll(f.Page.Message, "\n", " "), t.expand(s.says)) {
			return ""
		}
		if s.fails != "" {
			return fmt.Sprintf("%s: %s\nIt should fail with %s %s", f.Code, f.Page.Message, s.fails, s.says)
		}
		return f.Code + ": " + f.Page.Message
	}
	if s.fails != "" {
		return strings.TrimSpace("it passed, and should fail with " + s.fails + " " + s.says)
	}
	var output string
	for _, c := range r.Checkpoints {
		output = c.Page.Output
	}
	if want := t.expand(strings.Join(s.output, "\n")); s.output != nil && output != want {
		return fmt.Sprintf("expected: %q\nreceived: %q", want, output)
	}
	for _, pattern := range s.matches {
		if !t.matches(pattern, output) {
			return fmt.Sprintf("expected a match of: %s\nreceived: %q", pattern, output)
		}
	}
	return ""
}

func (t *trial) matches(pattern, text string) bool {
	matched, err := regexp.MatchString("(?m)"+t.expand(pattern), text)
	return err == nil && matched
}

// awaitReceived waits until the servers have recorded what the step must cause, and otherwise says what is missing.
func (t *trial) awaitReceived(parent context.Context, s step) string {
	ctx, cancel := context.WithTimeout(parent, t.patience(s))
	defer cancel()
	for _, pattern := range s.received {
		for !t.matches(pattern, t.received()) {
			if clock.Sleep(ctx, 5*time.Millisecond) != nil {
				return "the servers received nothing that matches " + pattern
			}
		}
	}
	return ""
}

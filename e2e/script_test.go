package e2e_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

// browsers are kept from test to test, as jr keeps them from journey to journey.
var (
	browsers     = map[string]*runner.Browser{}
	browsersLock sync.Mutex
)

func browserFor(t *testing.T, engine string) *runner.Browser {
	t.Helper()
	browsertest.Need(t, engine)
	browsersLock.Lock()
	defer browsersLock.Unlock()
	if browsers[engine] == nil {
		chosen, err := runner.Choose(engine, "", false)
		if err != nil {
			t.Fatal(err)
		}
		browsers[engine] = runner.NewBrowser(chosen[0])
	}
	return browsers[engine]
}

func closeBrowsers() {
	for _, browser := range browsers {
		_ = browser.Close()
	}
}

// driven is a session that a test drives step by step.
type driven struct {
	*runner.Session
	t    *testing.T
	base string
	// dialogs and blocked gather over the steps.
	dialogs []result.Dialog
	blocked []result.Blocked
}

func drive(t *testing.T, engine string, options runner.Options) *driven {
	t.Helper()
	return driveIn(t, engine, options, runner.Scope{})
}

func driveIn(t *testing.T, engine string, options runner.Options, scope runner.Scope) *driven {
	t.Helper()
	setup, err := runner.Prepare(options)
	if err != nil {
		t.Fatal(err)
	}
	session, err := setup.Open(t.Context(), browserFor(t, engine), scope)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return &driven{Session: session, t: t, base: options.BaseURL}
}

func (d *driven) step(line string) result.Journey {
	d.t.Helper()
	args, err := journeyfmt.Split(line)
	if err != nil {
		d.t.Fatal(err)
	}
	step, err := journeyfmt.ParseArgs(args)
	if err != nil {
		d.t.Fatal(err)
	}
	r := d.Do(d.t.Context(), step)
	d.dialogs, d.blocked = append(d.dialogs, r.Dialogs...), append(d.blocked, r.Blocked...)
	return r
}

// read runs a checkpoint that must pass, and returns its output.
func (d *driven) read(line string) string {
	d.t.Helper()
	r := d.step(line)
	if r.Failure != nil {
		d.t.Fatalf("%s: %+v", line, *r.Failure)
	}
	return r.Checkpoints[0].Page.Output
}

// script runs steps, one a line. After a step, lines that begin with ">" give its whole output, and
// "! CODE text" says that it fails with that code and a message that holds the text. {site} is the base URL.
func (d *driven) script(text string) {
	d.t.Helper()
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(text, "{site}", d.base)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, line)
		}
	}
	for len(lines) > 0 {
		end := 1 + slices.IndexFunc(append(lines[1:], "end"), func(line string) bool { return line[0] != '>' && line[0] != '!' })
		d.verify(lines[0], lines[1:end])
		lines = lines[end:]
	}
}

func (d *driven) verify(line string, wanted []string) {
	d.t.Helper()
	r := d.step(line)
	if len(wanted) > 0 && wanted[0][0] == '!' {
		code, message, _ := strings.Cut(wanted[0][2:], " ")
		if r.Failure == nil || r.Failure.Code != code || !strings.Contains(strings.ReplaceAll(r.Failure.Page.Message, "\n", " "), message) {
			d.t.Errorf("%s\n got: %+v\nwant: %s", line, r.Failure, wanted[0])
		}
		return
	}
	if r.Failure != nil {
		d.t.Fatalf("%s\nfailed: %+v", line, *r.Failure)
	}
	var want []string
	for _, w := range wanted {
		want = append(want, strings.TrimPrefix(w[1:], " "))
	}
	if len(wanted) > 0 && r.Checkpoints[0].Page.Output != strings.Join(want, "\n") {
		d.t.Errorf("%s\n got: %s\nwant: %s", line, r.Checkpoints[0].Page.Output, strings.Join(want, "\n"))
	}
}

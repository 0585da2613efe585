package behaviour

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/jr-runner/jr/conformance/internal/witness"
	"github.com/jr-runner/jr/internal/runner"
)

// A worker runs cases on one browser. They share a context where they can, since a new one costs more than most cases.
type worker struct {
	browser  *runner.Browser
	identity *witness.Identity
	uploads  string
	control  bool
	session  *runner.Session
}

// betweenCases forgets what the case before has left in a shared context. Storage goes by origin, and each case has its own.
var betweenCases = []string{"console --clear", "errors --clear", "network requests --clear"}

func (w *worker) run(ctx context.Context, c *testCase) (Result, error) {
	started := time.Now()
	s, err := newSite(c, w.identity)
	if err != nil {
		return Result{}, err
	}
	defer s.close()
	for name, content := range c.Uploads {
		if err := os.WriteFile(filepath.Join(w.uploads, name), []byte(content), 0o600); err != nil {
			return Result{}, err
		}
	}
	if c.Alone || !w.reset(ctx) {
		if err := w.open(ctx, s.expand("${site}")); err != nil {
			return Result{}, err
		}
	}
	t := &trial{site: s, session: w.session, gaps: w.browser.Gaps(), control: w.control}
	r := t.run(ctx)
	r.Engine, r.DurationMS = w.browser.Name(), time.Since(started).Milliseconds()
	if c.Alone || r.Status != Confirmed && !w.control {
		w.closeSession()
	}
	return r, context.Cause(ctx)
}

// reset reports whether there is a context that is fit for another case.
func (w *worker) reset(ctx context.Context) bool {
	if w.session == nil || w.session.Broken() {
		return false
	}
	for _, line := range betweenCases {
		if parsed, err := parseLine(line); err != nil || w.session.Do(ctx, parsed).Failure != nil {
			return false
		}
	}
	return true
}

func (w *worker) open(ctx context.Context, base string) error {
	w.closeSession()
	options := runner.Options{
		BaseURL: base, Allow: append([]string{"localhost", "127.0.0.1"}, testNames...),
		CACert: w.identity.File, Timeout: stepTimeout, Secrets: readSecret,
	}
	for _, name := range testNames {
		options.Resolve = append(options.Resolve, name+":127.0.0.1")
	}
	setup, err := runner.Prepare(options)
	if err != nil {
		return err
	}
	w.session, err = setup.Open(ctx, w.browser, runner.Scope{File: "case.journey", UploadDir: w.uploads})
	return err
}

func (w *worker) closeSession() {
	if w.session != nil {
		w.session.Close()
		w.session = nil
	}
}

func (w *worker) close() {
	w.closeSession()
	_ = w.browser.Close()
}

func readSecret(name string) (string, error) {
	if name != "JR_SECRET" {
		return "", errors.New("the suite's only variable is JR_SECRET")
	}
	return secret, nil
}

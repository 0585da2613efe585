package runner

import (
	"context"
	"errors"
	"net"
	"sync/atomic"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Limits on what a page can make jr keep.
const (
	maxURL     = 2000
	maxMessage = 10_000
)

// Scope is what differs between the sessions of a run.
type Scope struct {
	// File names the journey in results and in the audit trail.
	File       string
	AllowLines []string
	// UploadDir is the only folder that upload reads. Without it, upload fails.
	UploadDir string
	// Variables are those that the steps name.
	Variables []string
	// Strict fails a step that is about one element if several match.
	Strict bool
	// Rewire is [guard.Config.Rewire].
	Rewire func(*guard.Layers)
	// Trace adds each step's trace to its result.
	Trace bool

	// These are those of [Hooks].
	retry     int
	baselines *baselines
}

// Session is one browser context behind its own guard. One goroutine at a time drives it.
type Session struct {
	setup     *Setup
	scope     Scope
	browser   *Browser
	processes *engines.Group
	page      *page.Session
	clock     clock.Clock
	guard     *guard.Guard
	// secrets and files are the guard's, for redacting.
	secrets *policy.Secrets
	files   *gate.Files
	unmark  func() error
	// followsState is set in the host once the sign-in of --state has been loaded.
	followsState atomic.Bool

	dialogs                     dialogs
	console, pageErrors, stacks logBuffer
	refs                        refs
	lastTrees                   lastTrees
	effects                     effects
	variables                   *journeyfmt.Variables
	evidence                    evidence
	// trace is nil unless the scope asks for one.
	trace *tracer
	// targets are those that the running step has looked for, in order.
	targets []page.Target

	// What steps leave for later steps.
	documentAtAction page.Element
	requestsFrom     int
	matches          matchCounts
	harFrom          *int
	broken           bool
	// outputs are kept for redactAgain, if a step names a variable.
	outputs keptOutputs
}

// Open starts a session in a fresh browser context.
func (s *Setup) Open(ctx context.Context, browser *Browser, scope Scope) (*Session, error) {
	rules, err := s.Policy(scope.AllowLines)
	if err != nil {
		return nil, err
	}
	// WebKit's browser starts only with a context, so that too has to work in a cell.
	var session *Session
	err = browser.orWithoutCell(ctx, func() (err error) {
		session, err = s.open(ctx, browser, scope, rules)
		return err
	})
	return session, err
}

func (s *Setup) open(ctx context.Context, browser *Browser, scope Scope, rules *policy.Policy) (*Session, error) {
	if err := browser.ensureOnce(ctx); err != nil {
		return nil, err
	}
	if s.Isolate == options.IsolateOn && !browser.running.Processes.Isolated() {
		return nil, &UnavailableError{Engine: browser.Name(), Err: errors.New("it must run in a cell, and was started without one")}
	}
	session := &Session{setup: s, scope: scope, browser: browser}
	if scope.Trace {
		session.trace = newTracer()
	}
	if err := session.openGuard(rules); err != nil {
		return nil, err
	}
	browser.debug.follow(s.debug, browser, session.secrets)
	if err := session.openPage(ctx); err != nil {
		session.broken = true
		session.Close()
		return nil, &UnavailableError{Engine: browser.Name(), Err: err}
	}
	browser.served = true
	return session, nil
}

func (s *Session) openGuard(rules *policy.Policy) (err error) {
	s.processes = s.browser.running.Processes
	var listenInCell func() (net.Listener, error)
	if s.processes.Isolated() {
		listenInCell = s.processes.Listen
	}
	s.guard, err = guard.New(guard.Config{
		Options: s.setup.Checked, Policy: rules, Trail: s.setup.trail, File: s.scope.File, Engine: s.browser.Name(),
		Variables: s.scope.Variables, Clock: &s.clock, Rewire: s.scope.Rewire, Observe: s.decisionObserver(),
		Tally: s.setup.tally, Answered: s.noteCookies, Listen: listenInCell,
		Pause: pauseWith(s.browser.running.Pauser), ControlPort: engines.IsControlPort,
	})
	if err != nil {
		return err
	}
	s.secrets, s.files = s.guard.Secrets(), s.guard.Files()
	s.useVariables(journeyfmt.NewVariables(s.setup.variables))
	s.unmark = func() error { return nil }
	if err = s.guard.NoteAllowLines(s.scope.AllowLines); err == nil && listenInCell == nil {
		s.unmark, err = engines.MarkControlPort(portOf(s.guard.Gate().Addr()))
	}
	if err != nil {
		s.guard.Close()
	}
	return err
}

// decisionObserver returns nil if nothing wants the policy's decisions, which then need not be worded.
func (s *Session) decisionObserver() func(guard.Record) {
	if s.trace == nil && s.setup.debug == nil {
		return nil
	}
	name := s.browser.debug.nameOf(s.browser)
	return func(r guard.Record) {
		s.setup.debug.Write(name, "decision", r)
		s.trace.decided(r)
	}
}

// pauseWith returns nil for an engine that pauses requests itself.
func pauseWith(pauser engines.Pauser) func(context.Context, *gate.Request) gate.Answer {
	if pauser == nil {
		return nil
	}
	answers := map[engines.Answer]gate.Answer{engines.Continue: gate.Continue, engines.Fail: gate.Fail, engines.NoContent: gate.NoContent}
	return func(ctx context.Context, r *gate.Request) gate.Answer {
		if r.WebSocket {
			return gate.Continue
		}
		return answers[pauser.Pause(ctx, engines.PausedRequest{Method: r.Method, URL: r.BrowserURL, MaybeDocument: r.Type == "Document"})]
	}
}

func (s *Session) openPage(parent context.Context) (err error) {
	ctx, cancel := context.WithTimeoutCause(parent, startTimeout, errSlowStart)
	defer cancel()
	address, running := s.guard.Gate().Addr(), s.browser.running
	s.page, err = page.Open(ctx, running.Client, page.Config{
		Proxy:    bidi.Proxy{ProxyType: "manual", HTTPProxy: address, SSLProxy: address, NoProxy: running.Unproxied},
		Viewport: bidi.Viewport{Width: s.setup.Width, Height: s.setup.Height},
		Timeout:  s.setup.Timeout, Clock: &s.clock, MouseByFrame: running.MouseByFrame, OnlyLeftButton: running.OnlyLeftButton,
		Judge:    func(r page.Request) bool { return s.guard.JudgeInBrowser(guard.PausedRequest(r)) },
		Download: s.onDownload, ReadsDownloads: s.guard.SavesDownloads(),
		DownloadTo: s.guard.DownloadTo(), Dialog: s.onDialog, Log: s.onLog, Redact: s.clean, ActionObserver: s.actionObserver,
	})
	if err != nil {
		return err
	}
	s.guard.Attach(s.page)
	if s.setup.UserAgent != "" {
		return setUserAgent(ctx, s, journeyfmt.SetUserAgent{UserAgent: s.setup.UserAgent})
	}
	return nil
}

// Broken reports whether the browser has crashed or its page has stopped answering. Close then ends the browser.
func (s *Session) Broken() bool { return s.broken || s.browser.running.Client.Err() != nil }

// Close cuts the context off from the network, so that nothing leaves while it unloads.
func (s *Session) Close() {
	s.guard.Close()
	_ = s.unmark()
	if s.page != nil {
		s.page.Abandon()
	}
	s.guard.AwaitDownloads()
	s.processes.TakeBack()
	if s.browser.last = s.page; s.Broken() {
		_ = s.browser.Close()
	}
}

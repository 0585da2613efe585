package runner

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/policy"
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
}

// Session is one browser context with its own gate and policy. One goroutine at a time drives it.
type Session struct {
	setup   *Setup
	scope   Scope
	browser *Browser
	policy  *policy.Policy
	secrets *policy.Secrets
	files   *gate.Files
	gate    *gate.Gate
	unmark  func() error
	page    *page.Session
	// pageReady is page for the gate's goroutines, which may run while it is being opened.
	pageReady atomic.Pointer[page.Session]
	clock     clock.Clock

	happenings happenings
	hints      hints
	questions  questions
	console    console
	refs       refs

	// What steps leave for later steps.
	documentAtAction  page.Element
	requestsFrom      int
	harFrom           *int
	credentialSecrets []string
	usesSecrets       bool
	broken            bool
}

// Open starts a session in a fresh browser context.
func (s *Setup) Open(ctx context.Context, browser *Browser, scope Scope) (*Session, error) {
	rules, err := s.Policy(scope.AllowLines)
	if err != nil {
		return nil, err
	}
	session := &Session{
		setup: s, scope: scope, browser: browser, policy: rules,
		secrets: policy.NewSecrets(s.file), files: gate.NewFiles(rules.FileRoot()),
	}
	session.foreseeSecrets()
	if err := browser.ensure(ctx); err != nil {
		return nil, err
	}
	if err := session.openGate(); err != nil {
		return nil, err
	}
	if err := session.openPage(ctx); err != nil {
		session.broken = true
		session.Close()
		return nil, &UnavailableError{Engine: browser.Name(), Err: err}
	}
	browser.served = true
	return session, nil
}

func (s *Session) openGate() (err error) {
	config := gate.Config{
		Classify: s.classify, Judge: s.judgeAtGate, Refused: s.refusedAtGate, Answered: s.answered,
		Files: s.files, Secrets: s.secrets, ControlPort: engines.IsControlPort,
		RootCAs: s.setup.rootCAs, Insecure: s.setup.Insecure, Resolve: s.setup.resolve,
		DialTunnels: s.setup.Without.GateCheck, PassDownloads: s.setup.Without.DownloadRule,
	}
	if pauser := s.browser.running.Pauser; pauser != nil {
		config.Pause = pauseWith(pauser)
	}
	if s.gate, err = gate.New(config); err != nil {
		return err
	}
	s.gate.Trust(s.setup.base)
	s.unmark, err = engines.MarkControlPort(portOf(s.gate.Addr()))
	if err = errors.Join(err, s.gate.SetHeaders(s.setup.headers)); err != nil {
		s.gate.Close()
	}
	return err
}

func (s *Session) openPage(parent context.Context) (err error) {
	ctx, cancel := context.WithTimeoutCause(parent, startTimeout, errSlowStart)
	defer cancel()
	address, running := s.gate.Addr(), s.browser.running
	var downloadTo string
	if s.setup.Without.DownloadRule {
		downloadTo = s.setup.Artifacts
	}
	s.page, err = page.Open(ctx, running.Client, page.Config{
		DownloadTo: downloadTo,
		Proxy:      bidi.Proxy{ProxyType: "manual", HTTPProxy: address, SSLProxy: address, NoProxy: running.Unproxied},
		Viewport:   s.setup.viewport, Timeout: s.setup.Timeout, Clock: &s.clock, MouseByFrame: running.MouseByFrame,
		Judge: s.judgeInBrowser, Dialog: s.answerDialog, Download: s.downloadBegun, Log: s.logged,
	})
	if err != nil {
		return err
	}
	s.pageReady.Store(s.page)
	if s.setup.UserAgent != "" {
		return s.setUserAgent(ctx, s.setup.UserAgent)
	}
	return nil
}

// Broken reports whether the browser has crashed or its page has stopped answering. Close then ends the browser.
func (s *Session) Broken() bool { return s.broken || s.browser.running.Client.Err() != nil }

// Close cuts the context off from the network, so that nothing leaves while it unloads.
func (s *Session) Close() {
	s.gate.Close()
	_ = s.unmark()
	if s.page != nil {
		s.page.Abandon()
	}
	if s.browser.last = s.page; s.Broken() {
		_ = s.browser.Close()
	}
}

// Policy returns the session's policy.
func (s *Session) Policy() *policy.Policy { return s.policy }

package runner

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
)

// startTimeout allows for a first start on a busy machine.
const startTimeout = 60 * time.Second

var errSlowStart = errors.New("it did not start within a minute")

var sweepOnce sync.Once

// Browser starts a browser when a session needs one, and again after a crash. It serves one session at a time.
type Browser struct {
	Installed
	running *engines.Browser
	// last is a session that has ended, and whose context is cleared away only if the browser is used again.
	last   *page.Session
	served bool
	debug  browserLog
	// versionGaps is read by a host's clients while a step runs.
	versionGaps atomic.Pointer[[]engines.Gap]
	isolation   atomic.Pointer[result.Isolation]
	// noCell says why the browser has to do without one.
	noCell *result.Isolation
}

// NewBrowser starts nothing yet.
func NewBrowser(installed Installed) *Browser { return &Browser{Installed: installed} }

// Version starts the browser if need be, and returns its version.
func (b *Browser) Version(ctx context.Context) (string, error) {
	if err := b.ensure(ctx); err != nil {
		return "", err
	}
	return b.running.Version(), nil
}

// A Trial is what starting a browser has shown.
type Trial struct {
	Version string
	// Gaps is what that version lacks.
	Gaps      []engines.Gap
	Isolation *result.Isolation
}

// Try opens a blank page in a browser of its own.
func Try(ctx context.Context, installed Installed) (Trial, error) {
	browser := NewBrowser(installed)
	defer browser.Close()
	setup, err := Prepare(Options{})
	if err != nil {
		return Trial{}, err
	}
	session, err := setup.Open(ctx, browser, Scope{})
	if err != nil {
		return Trial{}, err
	}
	defer session.Close()
	return Trial{browser.running.Version(), browser.running.Gaps, browser.Isolation()}, nil
}

// Intercepts starts the browser if need be, and reports whether it pauses requests without the gate's help.
func (b *Browser) Intercepts(ctx context.Context) bool {
	return b.ensure(ctx) == nil && b.running.Pauser == nil
}

// HasServed reports whether a session has ever opened.
func (b *Browser) HasServed() bool { return b.served }

// Close ends the browser.
func (b *Browser) Close() error {
	running := b.running
	if b.last != nil {
		b.last.Abandon()
	}
	if b.running, b.last = nil, nil; running == nil {
		return nil
	}
	return running.Close()
}

// cleanupTimeout is how long a page may hold up the closing of its context before the browser is replaced.
const cleanupTimeout = 5 * time.Second

// Tidy clears away the context of the session that has ended.
func (b *Browser) Tidy(parent context.Context) {
	ctx, cancel := context.WithTimeout(parent, cleanupTimeout)
	defer cancel()
	if b.last != nil && b.last.Close(ctx) != nil {
		_ = b.Close()
	}
	b.last = nil
}

func (b *Browser) ensure(ctx context.Context) error {
	return b.orWithoutCell(ctx, func() error { return b.ensureOnce(ctx) })
}

func (b *Browser) ensureOnce(ctx context.Context) error {
	b.Tidy(ctx)
	if b.running != nil && b.running.Client.Err() == nil {
		return nil
	}
	_ = b.Close()
	sweepOnce.Do(engines.Sweep)
	starting, cancel := context.WithTimeoutCause(ctx, startTimeout, errSlowStart)
	defer cancel()
	if err := b.start(starting); err != nil {
		_ = b.Close()
		return &UnavailableError{Engine: b.Name(), Err: err}
	}
	return nil
}

func (b *Browser) start(ctx context.Context) error {
	authority, err := gate.ProcessAuthority()
	if err != nil {
		return err
	}
	options := engines.Options{Headed: b.Headed, GateKey: authority.SPKI()}
	if b.wantsCell() {
		err = b.startInCell(ctx, options)
	} else {
		err = b.startWithDeadEnd(ctx, options)
	}
	if err != nil {
		return err
	}
	b.versionGaps.Store(new(b.running.Gaps))
	b.noteIsolation()
	return page.Prepare(ctx, b.running.Client)
}

func (b *Browser) startInCell(ctx context.Context, options engines.Options) (err error) {
	options.Isolate, options.DeadEnd, options.Private = true, cellDeadEnd, strings.Join(b.Private, "\x00")
	if b.running, err = b.Start(ctx, b.Installation, options); err == nil && !b.running.Processes.Isolated() {
		err = errors.New("its engine has made no cell")
	}
	return err
}

func (b *Browser) startWithDeadEnd(ctx context.Context, options engines.Options) error {
	deadEnd, err := gate.DeadEnd()
	if err != nil {
		return err
	}
	options.DeadEnd = deadEnd.Addr()
	if b.running, err = b.Start(ctx, b.Installation, options); err != nil {
		deadEnd.Close()
		return err
	}
	b.running.Processes.OnClose(func() error { deadEnd.Close(); return nil })
	return b.running.Processes.MarkControlPort(portOf(deadEnd.Addr()))
}

func portOf(address string) int { return int(netip.MustParseAddrPort(address).Port()) }

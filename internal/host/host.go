package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/policy"
)

// Config is all that is fixed for a host's life.
type Config struct {
	Name string
	// Options get the host's rules and defaults. Without a Confirm, held writes wait for approve or deny.
	Options   runner.Options
	Installed runner.Installed
	// Secrets names the only variables that steps may read.
	Secrets []string
	// UploadDir is the only folder that upload reads.
	UploadDir string
	// IdleTimeout closes a host that has had no work for so long. 0 means never.
	IdleTimeout time.Duration
}

// Host is one browser behind one policy. It is safe for concurrent use: steps take turns, and nothing else waits for them.
type Host struct {
	config  Config
	setup   *runner.Setup
	policy  *policy.Policy
	secrets *policy.Secrets

	// life ends when closing begins, and closed when that is over.
	life    context.Context
	end     context.CancelFunc
	closed  chan struct{}
	closing sync.Once
	mu      sync.Mutex
	release func()
	// unsaved says, once closed is, why the state file could not be written.
	unsaved error

	idle      idleTimer
	writes    heldWrites
	recording recording
	ready     atomic.Bool
	restarts  atomic.Int64

	// turn holds a token while someone uses the fields below it.
	turn    chan struct{}
	browser *runner.Browser
	session *runner.Session
	// broken is the last session, until the next has inherited from it.
	broken      *runner.Session
	steps       int
	lastRequest int
}

// New checks the configuration, and starts nothing. An error is the caller's mistake.
func New(config Config) (*Host, error) {
	h := &Host{config: config, turn: make(chan struct{}, 1), closed: make(chan struct{})}
	options := config.Options
	options.Daemon, options.HiddenText = true, cmp.Or(options.HiddenText, "drop")
	options.Secrets, options.KnownSecrets = h.readSecret, config.Secrets
	if options.Confirm == nil {
		options.Confirm = h.writes.hold
	}
	var err error
	if h.setup, err = runner.Prepare(options); err != nil {
		return nil, err
	}
	if h.policy, err = h.setup.Policy(nil); err != nil {
		return nil, err
	}
	if config.UploadDir != "" {
		if _, err := policy.NewFolder(config.UploadDir); err != nil {
			return nil, fmt.Errorf("--upload-dir: %w", err)
		}
	}
	h.browser, h.secrets = h.setup.NewBrowser(config.Installed, config.UploadDir), h.setup.NewSecrets()
	h.life, h.end = context.WithCancel(context.Background())
	return h, nil
}

// CheckSecrets finds a named secret that no step could use. It is apart from New, since only the
// process that becomes the host needs the variables.
func (h *Host) CheckSecrets() error {
	for _, name := range h.config.Secrets {
		value, err := h.readSecret(name)
		if err == nil {
			err = h.secrets.Add(name, value)
		}
		if err != nil {
			return fmt.Errorf("--secret: %w", err)
		}
	}
	return nil
}

// Warnings says what the operator may not have meant.
func (h *Host) Warnings() (warnings []string) {
	if h.setup.File == nil {
		return nil
	}
	for _, name := range h.setup.File.SecretNames() {
		if !slices.Contains(h.config.Secrets, name) {
			warnings = append(warnings, fmt.Sprintf("the policy file names the secret %s, and no step can use it without --secret %[1]s", name))
		}
	}
	return warnings
}

func (h *Host) readSecret(name string) (string, error) {
	if !slices.Contains(h.config.Secrets, name) {
		return "", fmt.Errorf("the host was not started with --secret %s, and reads no other variable", name)
	}
	if read := h.config.Options.Secrets; read != nil {
		return read(name)
	}
	return runner.Environment(name)
}

// Ready starts the browser, which the first step would otherwise do.
func (h *Host) Ready(ctx context.Context) error {
	return h.inTurn(ctx, func(context.Context) error { return nil })
}

// inTurn runs work when the steps before it are over and there is a session.
func (h *Host) inTurn(parent context.Context, work func(context.Context) error) error {
	defer h.busy()()
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer context.AfterFunc(h.life, cancel)()
	var err error
	select {
	case h.turn <- struct{}{}:
		if err = errors.Join(ctx.Err(), h.life.Err()); err == nil {
			err = h.ensureSession(ctx)
		}
		if err == nil {
			err = work(ctx)
		}
		<-h.turn
	case <-ctx.Done():
		err = ctx.Err()
	}
	switch {
	case err != nil && h.life.Err() != nil:
		return errStopped()
	case err != nil && parent.Err() != nil:
		return errInterrupted()
	}
	return err
}

func errStopped() error { return failf(CodeUnavailable, startHint, "the host was stopped") }

func (h *Host) ensureSession(ctx context.Context) error {
	if h.session != nil {
		return nil
	}
	session, err := h.setup.Open(ctx, h.browser, runner.Scope{UploadDir: h.config.UploadDir})
	if err != nil {
		return err
	}
	if h.broken != nil {
		session.Inherit(h.broken)
	}
	if err := loadState(ctx, session); err != nil {
		session.Close()
		return err
	}
	// The blank pages that have set the state are no hosts of the journey's.
	_, h.lastRequest = session.HostsReached(0)
	h.session, h.broken = session, nil
	h.ready.Store(true)
	return nil
}

// loadState also writes the file, so that a host which could not do so does not start.
func loadState(ctx context.Context, session *runner.Session) error {
	if f := session.LoadState(ctx).Failure; f != nil {
		return failf(CodeFailed, "move the file away to start without it", "--state could not be loaded: %s", f.Page.Message)
	}
	return session.SaveState(ctx)
}

// replaceIfBroken reports whether the browser was lost. If a new one does not start, the next step tries again and says why.
func (h *Host) replaceIfBroken(ctx context.Context) bool {
	if !h.session.Broken() {
		return false
	}
	h.session.Close()
	h.session, h.broken = nil, h.session
	h.restarts.Add(1)
	h.recording.comment("The browser was restarted here, and lost its " + h.lostInRestart() + ".")
	if ctx.Err() == nil {
		_ = h.ensureSession(ctx)
	}
	return true
}

func (h *Host) lostInRestart() string {
	if h.setup.State != "" {
		return "pages"
	}
	return "pages and cookies"
}

// onClose sets what Close does last. If that is over, it is done at once.
func (h *Host) onClose(release func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	select {
	case <-h.closed:
		release()
	default:
		h.release = release
	}
}

// Close ends the running step and the browser, and returns when they are gone.
func (h *Host) Close() {
	h.closing.Do(func() {
		h.end()
		h.idle.stop()
		// The token is never given back.
		h.turn <- struct{}{}
		if h.session != nil {
			h.unsaved = h.session.SaveState(h.life)
			h.session.Close()
		}
		_ = h.browser.Close()
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.release != nil {
			h.release()
		}
		close(h.closed)
	})
}

// Done is closed when the host is.
func (h *Host) Done() <-chan struct{} { return h.closed }

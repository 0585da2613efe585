// Package page locates, acts on, waits for and reads pages, the same way on
// every engine. It speaks only BiDi, and holds no rule of the policy.
package page

import (
	"context"
	"sync"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/clock"
)

// navigationFactor is how much longer than an action a page load may take.
const navigationFactor = 6

// Config sets up a Session. Its functions are called as events arrive, and must not block.
type Config struct {
	Proxy    bidi.Proxy
	Viewport bidi.Viewport
	Timeout  time.Duration
	// MouseByFrame sends mouse input to frames, for an engine that does not route it to them.
	MouseByFrame bool
	// OnlyLeftButton makes a right click of synthetic events.
	OnlyLeftButton bool
	Clock          *clock.Clock
	// DownloadTo is a folder for downloads, which are otherwise denied.
	DownloadTo string
	// ReadsDownloads readies each document for [Download.Open].
	ReadsDownloads bool

	// Redact takes the secrets out of page text. The session calls it before it cuts any.
	Redact func(text string) string
	// Judge says whether a request that the browser has paused may go.
	Judge func(Request) bool
	// Dialog gives the answer to a dialog, and the text for a prompt.
	Dialog   func(kind, message string) (accept bool, text *string)
	Download func(Download)
	Log      func(LogLine)
	// ActionObserver, if set, is asked before each action. What it returns, unless that is nil, is shown the element
	// that is about to be acted on, once or twice. The goroutine that drives the session calls both.
	ActionObserver func() func(context.Context, Element)
}

// Session is one user context: its tabs and their frames. One goroutine at a time drives it.
type Session struct {
	config      Config
	client      *bidi.Client
	userContext string
	ctx         context.Context
	cancel      context.CancelFunc
	listeners   []func()
	emulated    emulated
	pointer     point
	// readURL is the current tab's URL as the page script's last reply gave it.
	readURL string
	// lastMatches is how many elements the page script has found for the target of the running search.
	lastMatches int
	// lastCalled is the frame that the page script last ran in.
	lastCalled *frame
	// invalid describes the fields that failed validation during the last input.
	invalid []string

	mu      sync.Mutex
	frames  map[string]*frame
	tabs    []*frame
	current *frame
	// changed is closed and replaced after each event.
	changed chan struct{}
	// activityCount counts the tabs opened, and the navigations and downloads begun.
	activityCount int
	// behindPopup says that a popup may have come in front of the current tab.
	behindPopup    bool
	hasGeolocation bool
}

// Prepare readies a browser for sessions. It is called once for each browser.
func Prepare(ctx context.Context, client *bidi.Client) error {
	// The whole module, because engines differ in which of its events they know by name.
	events := []string{"browsingContext", string(bidi.LogEntryAdded), string(bidi.BeforeRequestSent), string(bidi.FileDialogOpened)}
	if err := client.Subscribe(ctx, events...); err != nil {
		return err
	}
	// Without it, the first call to each document brings the page script along.
	if err := client.AddPreloadScript(ctx, sandbox, installScript); err != nil && !bidi.HasCode(err, bidi.CodeUnknownCommand) {
		return err
	}
	return client.AddIntercept(ctx)
}

// Open makes a user context with one blank tab.
func Open(ctx context.Context, client *bidi.Client, config Config) (*Session, error) {
	userContext, err := client.CreateUserContext(ctx, bidi.UserContextOptions{Proxy: config.Proxy, AcceptInsecureCerts: true})
	if err != nil {
		return nil, err
	}
	s := &Session{config: config, client: client, userContext: userContext, frames: map[string]*frame{}, changed: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	s.listenToContexts()
	s.listenToPage()
	s.listenToRequests()
	if err := s.openFirstTab(ctx); err != nil {
		s.Abandon()
		return nil, err
	}
	return s, nil
}

func (s *Session) openFirstTab(ctx context.Context) error {
	if err := s.client.SetDownloadFolder(ctx, s.userContext, s.config.DownloadTo); err != nil {
		return err
	}
	if err := s.SetViewport(ctx, s.config.Viewport, 1); err != nil {
		return err
	}
	id, err := s.client.CreateTab(ctx, s.userContext)
	if err != nil {
		return err
	}
	return s.await(ctx, func() bool {
		s.current, s.behindPopup = s.frames[id], false
		return s.current != nil
	})
}

// Close leaves the browser as it was before Open.
func (s *Session) Close(ctx context.Context) error {
	defer s.Abandon()
	if err := s.resetEmulation(ctx); err != nil {
		return err
	}
	return s.client.RemoveUserContext(ctx, s.userContext)
}

// Abandon is Close for a browser that is about to be ended.
func (s *Session) Abandon() {
	s.cancel()
	for _, stop := range s.listeners {
		stop()
	}
}

// await waits until a condition holds, which it checks with the session locked after each event.
func (s *Session) await(ctx context.Context, holds func() bool) error {
	for {
		s.mu.Lock()
		done, changed := holds(), s.changed
		s.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-s.client.Done():
			return s.client.Err()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// awaitAtMost is await for something that may never come.
func (s *Session) awaitAtMost(ctx context.Context, limit time.Duration, holds func() bool) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := s.await(limited, holds); limited.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}

// locked reads the session's state.
func locked[T any](s *Session, read func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

// WithTimeout bounds one action, read or wait.
func (s *Session) WithTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return s.config.Clock.WithTimeout(ctx, s.config.Timeout)
}

// LoadTimeout is how long a page may take to load.
func (s *Session) LoadTimeout() time.Duration { return navigationFactor * s.config.Timeout }

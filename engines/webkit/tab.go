package webkit

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/jr-runner/jr/bidi"
)

// tab is one page: a WebDriver window and an inspector connection.
type tab struct {
	*browser
	id        string
	window    string
	inspector *bidi.Client
	// ended is closed once the end of the tab has been announced.
	ended chan struct{}
	// lookingUp is held during a lookup of nodes, since each one renumbers them.
	lookingUp sync.Mutex
	// makingRealms is held while isolated realms are made, since their announcements do not say who made them.
	makingRealms sync.Mutex

	mu        sync.Mutex
	mainFrame string
	frames    map[string]*frame
	// unannounced is set for a popup that was found while its first request was on its way.
	unannounced bool
	// navigationCount counts the navigations begun, those within a document too.
	navigationCount int
	dialog          bool
	probing         bool
	lastMessage     consoleMessage
}

// frame is a frame and its present document.
type frame struct {
	parent string
	url    string
	// loader is the inspector's name for the load that brought the present document.
	loader string
	// navigation names the navigation under way, and committed says that it has a document.
	navigation string
	committed  bool
	// failedNavigation names a navigation that failed, whose error page is about to load.
	failedNavigation string
	document         *document
}

type frameTree struct {
	Frame       frameInfo
	ChildFrames []frameTree
}

type frameInfo struct{ ID, ParentID, LoaderID, URL string }

// attach makes a tab of a page, and announces it.
func (b *browser) attach(found *newPage) error {
	t := &tab{
		browser: b, id: fmt.Sprintf("%s-%d", b.id, found.number), window: found.window, inspector: found.inspector,
		mainFrame: found.tree.Frame.ID, frames: map[string]*frame{}, ended: make(chan struct{}),
		unannounced: found.number != firstPage && !strings.Contains(found.tree.Frame.URL, "://"),
	}
	b.mu.Lock()
	b.tabs = append(b.tabs, t)
	b.mu.Unlock()
	go t.awaitEnd()

	t.mu.Lock()
	t.adopt(found.tree)
	t.mu.Unlock()
	t.listenToFrames()
	t.listenToRealms()
	t.listenToRequests()
	t.listenToConsole()
	t.limitKeptResponses()
	for _, domain := range []string{"Page", "Network", "Runtime", "Console"} {
		if err := t.call(domain+".enable", nil, nil); err != nil {
			return err
		}
	}
	// The document may have changed before events began.
	var page struct{ FrameTree frameTree }
	if err := t.call("Page.getResourceTree", nil, &page); err != nil {
		return err
	}
	t.mu.Lock()
	t.adopt(page.FrameTree)
	t.mu.Unlock()
	return t.apply()
}

// adopt announces the frames that were there before the connection.
func (t *tab) adopt(tree frameTree) {
	f := t.frame(tree.Frame.ID)
	if !t.announce(tree.Frame) && tree.Frame.URL != "" && f.url != tree.Frame.URL {
		f.url = tree.Frame.URL
		emit(t.adapter, bidi.NavigationCommitted, t.navigationInfo(tree.Frame.ID))
	}
	for _, child := range tree.ChildFrames {
		t.adopt(child)
	}
}

func (t *tab) call(method string, params, result any) error {
	return t.inspector.Call(t.ctx, method, params, result)
}

// barrier returns once the events that the page sent before it have been passed on.
func (t *tab) barrier(ctx context.Context) error {
	if err := t.inspector.Call(ctx, "Runtime.evaluate", object{"expression": "0"}, nil); err != nil {
		return err
	}
	return t.inspector.Drain(ctx)
}

func (t *tab) drive(command func() error) error { return t.driver.in(t.ctx, t.window, command) }

func (t *tab) contextOf(frameID string) string {
	if frameID == t.mainFrame {
		return t.id
	}
	return t.id + "/" + frameID
}

func (t *tab) frameOf(context string) string {
	if _, frameID, ok := strings.Cut(context, "/"); ok {
		return frameID
	}
	return t.mainFrame
}

// parentOf returns "" for the tab itself, and for a frame that has gone.
func (t *tab) parentOf(context string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f := t.frames[t.frameOf(context)]; f != nil {
		return f.parent
	}
	return ""
}

func (t *tab) currentURL() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.frame(t.mainFrame).url
}

// activate needs no work: each command switches to its own window.
func (t *tab) activate(struct{}) (any, error) { return nil, t.drive(func() error { return nil }) }

func (t *tab) close(struct{}) (any, error) {
	err := t.drive(func() error {
		t.driver.current = ""
		return t.driver.Close()
	})
	if err == nil {
		_ = t.inspector.Close()
	}
	return nil, err
}

package chromium

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

// targetKind is a set of the kinds of target.
type targetKind int

const (
	tab targetKind = 1 << iota
	// remoteFrame is a frame in another process than its parent.
	remoteFrame
	dedicatedWorker
	// sharedWorker is a shared worker or a service worker.
	sharedWorker

	documents = tab | remoteFrame
	workers   = dedicatedWorker | sharedWorker
)

var targetKinds = map[string]targetKind{
	"page": tab, "iframe": remoteFrame, "worker": dedicatedWorker, "shared_worker": sharedWorker, "service_worker": sharedWorker,
}

// target is one DevTools session: a tab, a frame with a process of its own, or a worker.
type target struct {
	*adapter
	// id is also the id of the target's outermost frame, if it has frames.
	id, session string
	kind        targetKind
	parent      *target
	userContext *userContext
	// ready says that the target's process has taken up its settings.
	ready, gone bool

	realms map[realmKey]*realm
	// logged and requests count towards the next clearing of what the browser keeps of them.
	logged, requests int
}

func (t *target) send(method string, params any) *devtools.Call {
	return t.conn.Send(t.session, method, params)
}

func (t *target) call(method string, params, result any) error {
	if t.gone {
		return errGone
	}
	return t.wait(t.send(method, params), result)
}

// sendThen handles an answer as if it were an event: with the adapter locked, and in its place among the events.
func sendThen[R any](t *target, method string, params any, handle func(R, error)) {
	t.conn.SendThen(t.session, method, params, func(raw json.RawMessage, err error) {
		var result R
		if err == nil {
			err = json.Unmarshal(raw, &result)
		}
		t.update(func() { handle(result, err) })
	})
}

// outermostTargets is a filter for, or against, the targets that are attached through the browser itself.
func outermostTargets(exclude bool) (filter []object) {
	for _, name := range []string{"page", "shared_worker", "service_worker"} {
		filter = append(filter, object{"type": name, "exclude": exclude})
	}
	return filter
}

// autoAttach holds each new target before it runs, until it has been set up.
func autoAttach(filter []object) object {
	return object{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter}
}

func (a *adapter) attachToTabsAndWorkers() *devtools.Call {
	return a.conn.Send("", "Target.setAutoAttach", autoAttach(outermostTargets(false)))
}

// baseSettings are what every target needs.
func baseSettings() settings {
	return settings{
		{documents, "Page.enable", nil},
		{documents | workers, "Runtime.enable", nil},
		// A child that the filter left out, such as a worklet, would be held all the same, and never let go.
		{documents | workers, "Target.setAutoAttach", autoAttach(append(outermostTargets(true), object{}))},
		// No tab is in the background, and no chooser opens on the user's screen.
		{tab, "Emulation.setFocusEmulationEnabled", object{"enabled": true}},
		{documents, "Page.setInterceptFileChooserDialog", object{"enabled": true}},
	}
}

type targetInfo struct {
	TargetID, Type, BrowserContextID string
	OpenerFrameID, ParentFrameID     string
}

// attached sets a new target up and lets it run. Nothing is waited for: a popup has no process to answer until it has been let go.
func (t *target) attached(e struct {
	SessionID  string
	TargetInfo targetInfo
},
) {
	info := e.TargetInfo
	child := &target{
		adapter: t.adapter, id: info.TargetID, session: e.SessionID, kind: targetKinds[info.Type],
		parent: t, userContext: t.userContexts[info.BrowserContextID], realms: map[realmKey]*realm{},
	}
	defer child.resume()
	if child.userContext == nil {
		// It is the browser's own, whose proxy refuses everything, or it belongs to a user context that is being removed.
		return
	}
	t.targets[child.session] = child
	if child.kind&documents != 0 {
		child.adoptRootFrame(info)
	}
	for _, s := range slices.Concat(baseSettings(), t.settings, child.userContext.settings) {
		if child.kind&s.kinds != 0 {
			child.setUp(s)
		}
	}
	if child.kind&documents != 0 {
		child.catchUp()
	}
}

// setUp ends the connection if the browser does not know a setting, since a target must not run without it.
// Its other refusals come from a target that is already going away.
func (t *target) setUp(s setting) {
	sendThen(t, s.method, s.params, func(_ struct{}, err error) {
		if refusal, ok := errors.AsType[*devtools.Error](err); ok && refusal.IsAboutTheCommand() {
			t.End(fmt.Errorf("the browser refused %s: %w", s.method, err))
		}
	})
}

func (t *target) resume() { t.send("Runtime.runIfWaitingForDebugger", nil) }

// restarted lets a worker run that had stopped. It has kept its session and its settings.
func (t *target) restarted(struct{}) { t.resume() }

// crashed ends the connection when a page's process dies. BiDi has no event for that, and calls would wait for ever.
// A worker that ends as it should is announced in the same way.
func (t *target) crashed(struct{}) {
	if t.kind&documents != 0 && !t.userContext.removed {
		t.End(errors.New("the page's process ended"))
	}
}

func (t *target) detached(e struct{ SessionID string }) {
	child := t.targets[e.SessionID]
	if child == nil || e.SessionID == "" {
		return
	}
	child.forget()
	f := t.frames[child.id]
	switch {
	case f == nil || f.target != child:
	case child.kind == tab:
		f.remove()
	default:
		// The frame has either left the page or moved into its parent's process, which will say so before it answers.
		sendThen(t, "Page.enable", nil, func(struct{}, error) {
			if f.target == child {
				f.remove()
			}
		})
	}
}

// forget drops a target, and those attached through it, whose own end is not always announced.
func (t *target) forget() {
	t.gone = true
	delete(t.targets, t.session)
	t.realmsCleared(struct{}{})
	t.conn.Detached(t.session)
	for _, other := range t.targets {
		if other.parent == t {
			other.forget()
		}
	}
}

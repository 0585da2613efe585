package chromium

import (
	"context"

	"github.com/jr-runner/jr/bidi"
)

// realm is a script context of one document.
type realm struct {
	target *target
	// id is only unique within one process, and a target may change its process.
	id       int
	uniqueID string
	life     context.Context
	end      context.CancelCauseFunc
}

// realmKey names a frame's realm. The sandbox is empty for the page's own.
type realmKey struct{ frame, sandbox string }

func (t *target) realmCreated(e struct {
	Context struct {
		ID             int
		Name, UniqueID string
		AuxData        struct {
			FrameID   string
			IsDefault bool
		}
	}
},
) {
	created := e.Context
	key := realmKey{created.AuxData.FrameID, created.Name}
	if key.frame == "" || created.AuxData.IsDefault != (created.Name == "") {
		return
	}
	if old := t.realms[key]; old != nil && old.uniqueID != created.UniqueID {
		old.end(errGone)
	} else if old != nil {
		return
	}
	r := &realm{target: t, id: created.ID, uniqueID: created.UniqueID}
	r.life, r.end = context.WithCancelCause(t.Life)
	t.realms[key] = r
}

func (t *target) realmDestroyed(e struct{ ExecutionContextUniqueID string }) {
	t.dropRealm(e.ExecutionContextUniqueID)
}

func (t *target) dropRealm(uniqueID string) {
	for key, r := range t.realms {
		if r.uniqueID == uniqueID {
			r.end(errGone)
			delete(t.realms, key)
		}
	}
}

func (t *target) realmsCleared(struct{}) {
	for _, r := range t.realms {
		r.end(errGone)
	}
	clear(t.realms)
}

// realm finds a realm of the frame's document. Asking for a sandbox makes it, even in a
// frame that has no document of its own yet, or that may run no script.
func (f *frame) realm(sandbox string) (*realm, error) {
	key := realmKey{f.id, sandbox}
	if f.realms[key] == nil {
		// The page's own realm cannot be asked for, but is announced before this answer.
		method, params := "Page.createIsolatedWorld", object{"frameId": f.id, "worldName": sandbox}
		if sandbox == "" {
			method, params = "Runtime.enable", nil
		}
		if err := f.call(method, params, nil); err != nil {
			return nil, withCode(bidi.CodeNoSuchFrame, err)
		}
	}
	if r := f.realms[key]; r != nil {
		return r, nil
	}
	return nil, errGone
}

func (a *adapter) addPreloadScript(params struct {
	FunctionDeclaration, Sandbox string
	UserContexts                 []string
},
) (any, error) {
	script := object{"source": "(" + params.FunctionDeclaration + ")()"}
	if params.Sandbox != "" {
		script["worldName"] = params.Sandbox
	}
	added := setting{documents, "Page.addScriptToEvaluateOnNewDocument", script}
	if params.UserContexts == nil {
		return nil, a.set(added)
	}
	if len(params.UserContexts) != 1 || a.userContexts[params.UserContexts[0]] == nil {
		return nil, errNoUserContext
	}
	return nil, a.userContexts[params.UserContexts[0]].addPageScript(added)
}

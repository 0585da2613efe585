package webkit

import (
	"context"
	"sync"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/internal/preview"
)

// realm is a document's script context. WebKit gives the inspector no isolated one, so sandboxes are ignored.
type realm struct {
	id  int
	ctx context.Context
	end context.CancelCauseFunc

	mu     sync.Mutex
	global string
}

func newRealm(parent context.Context, id int) *realm {
	ctx, end := context.WithCancelCause(parent)
	return &realm{id: id, ctx: ctx, end: end}
}

// endRealm fails the calls into a document that has gone: WebKit would never answer them.
func (f *frame) endRealm() {
	if f.realm != nil {
		f.realm.end(errNoSuchFrame)
		f.realm = nil
	}
}

// remoteObject is a value in the inspector's protocol.
type remoteObject struct {
	preview.Object
	ObjectID string
}

type evaluation struct {
	Result    remoteObject
	WasThrown bool
}

// realmOf waits a moment for a realm, since its announcement follows the document's.
func (t *tab) realmOf(context string) (*realm, error) {
	timeout := time.After(100 * time.Millisecond)
	for {
		t.mu.Lock()
		f, changed := t.frames[t.frameOf(context)], t.changed
		var r *realm
		if f != nil {
			r = f.realm
		}
		t.mu.Unlock()
		if r != nil {
			return r, nil
		}
		if f == nil {
			return nil, errNoSuchFrame
		}
		select {
		case <-changed:
		case <-timeout:
			return nil, errNoSuchFrame
		}
	}
}

func (t *tab) globalOf(r *realm) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.global == "" {
		var window evaluation
		if err := t.inspector.Call(r.ctx, "Runtime.evaluate", object{"expression": "window", "contextId": r.id}, &window); err != nil {
			return "", err
		}
		r.global = window.Result.ObjectID
	}
	return r.global, nil
}

func (t *tab) callIn(context, declaration string, arguments []bidi.Value) (evaluation, error) {
	return t.callWith(callParams{Target: bidi.Target{Context: context}, FunctionDeclaration: declaration, Arguments: arguments})
}

type callParams struct {
	Target              bidi.Target
	FunctionDeclaration string
	Arguments           []bidi.Value
	UserActivation      bool
}

func (t *tab) callWith(params callParams) (evaluation, error) {
	var result evaluation
	r, err := t.realmOf(params.Target.Context)
	if err != nil {
		return result, err
	}
	global, err := t.globalOf(r)
	if err != nil {
		return result, err
	}
	converted := make([]object, len(params.Arguments))
	for i, argument := range params.Arguments {
		converted[i] = object{"value": argument.Value}
		if argument.SharedID != "" {
			converted[i] = object{"objectId": argument.SharedID}
		}
	}
	err = t.inspector.Call(r.ctx, "Runtime.callFunctionOn", object{
		"objectId": global, "functionDeclaration": params.FunctionDeclaration, "arguments": converted,
		"awaitPromise": true, "emulateUserGesture": params.UserActivation, "doNotPauseOnExceptionsAndMuteConsole": false,
	}, &result)
	return result, err
}

func (t *tab) callFunction(params callParams) (any, error) {
	outcome, err := t.callWith(params)
	// What the script caused is announced before its result.
	_ = t.inspector.Drain(t.ctx)
	switch {
	case err != nil:
		return nil, err
	case outcome.WasThrown:
		return object{"exceptionDetails": bidi.Exception{Text: outcome.Result.Description + string(outcome.Result.Value)}}, nil
	case outcome.Result.Subtype == "node":
		return object{"result": bidi.Value{Type: "node", SharedID: outcome.Result.ObjectID}}, nil
	}
	return object{"result": outcome.Result.BiDi()}, nil
}

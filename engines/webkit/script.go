package webkit

import (
	"encoding/json"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/internal/preview"
)

// remoteObject is a value in the inspector's protocol.
type remoteObject struct {
	preview.Object
	ObjectID string
}

// realmIDOf reads an object's id, which is JSON.
func realmIDOf(objectID string) int {
	var id struct{ InjectedScriptID int }
	_ = json.Unmarshal([]byte(objectID), &id)
	return id.InjectedScriptID
}

type evaluation struct {
	Result    remoteObject
	WasThrown bool
}

func (t *tab) evaluate(r *realm, expression string) (remoteObject, error) {
	var outcome evaluation
	err := t.inspector.Call(r.ctx, "Runtime.evaluate", object{"expression": expression, "contextId": r.id}, &outcome)
	return outcome.Result, err
}

func (t *tab) globalOf(r *realm) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.global == "" {
		window, err := t.evaluate(r, "window")
		if err != nil {
			return "", err
		}
		r.global = window.ObjectID
	}
	return r.global, nil
}

// callIn calls a function in the page's own realm.
func (t *tab) callIn(context, declaration string, arguments ...bidi.Value) (evaluation, error) {
	return t.callWith(callParams{Target: bidi.Target{Context: context}, FunctionDeclaration: declaration, Arguments: arguments})
}

type callParams struct {
	Target              bidi.Target
	FunctionDeclaration string
	Arguments           []bidi.Value
	UserActivation      bool
}

func (t *tab) callWith(params callParams) (evaluation, error) {
	r, err := t.realmOf(params.Target)
	if err != nil {
		return evaluation{}, err
	}
	return t.callOn(r, params)
}

func (t *tab) callOn(r *realm, params callParams) (evaluation, error) {
	var result evaluation
	global, err := t.globalOf(r)
	if err != nil {
		return result, err
	}
	converted := make([]object, len(params.Arguments))
	for i, argument := range params.Arguments {
		converted[i] = object{"value": argument.Value}
		if argument.SharedID != "" {
			id, err := t.nodeIn(r, argument.SharedID)
			if err != nil {
				return result, err
			}
			converted[i] = object{"objectId": id}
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

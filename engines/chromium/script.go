package chromium

import (
	"errors"
	"slices"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
	"github.com/jr-runner/jr/engines/internal/preview"
)

// remoteObject is a value in the DevTools protocol.
type remoteObject struct {
	preview.Object
	ObjectID string
}

func (f *frame) callFunction(params struct {
	Target              bidi.Target
	FunctionDeclaration string
	Arguments           []bidi.Value
	UserActivation      bool
},
) (any, error) {
	r, err := f.realm(params.Target.Sandbox)
	if err != nil {
		return nil, err
	}
	arguments := make([]object, len(params.Arguments))
	for i, argument := range params.Arguments {
		if argument.SharedID == "" {
			arguments[i] = object{"value": argument.Value}
			continue
		}
		node, err := f.resolveNode(r, argument.SharedID)
		if err != nil {
			return nil, err
		}
		defer r.release(node)
		arguments[i] = object{"objectId": node.ObjectID}
	}
	var outcome struct {
		Result           remoteObject
		ExceptionDetails *devtools.Exception
	}
	err = r.call("Runtime.callFunctionOn", object{
		"uniqueContextId": r.uniqueID, "functionDeclaration": params.FunctionDeclaration, "arguments": arguments,
		"awaitPromise": true, "userGesture": params.UserActivation,
	}, &outcome)
	defer r.release(outcome.Result)
	switch {
	case err != nil:
		return nil, err
	case outcome.ExceptionDetails != nil:
		return object{"type": "exception", "exceptionDetails": bidi.Exception{Text: outcome.ExceptionDetails.Message()}}, nil
	case outcome.Result.Subtype == "node":
		node, err := f.describeNode(r, outcome.Result)
		return object{"type": "success", "result": node}, err
	}
	return object{"type": "success", "result": outcome.Result.BiDi()}, nil
}

// realmEndings are the browser's ways to say that a document went away before or during a call. It may say so before the event does.
var realmEndings = []string{
	"uniqueContextId not found", "Cannot find context with specified id", "Execution context was destroyed.",
	"Inspected target navigated or closed", "Not attached to an active page",
}

// call sends a command about the realm, and fails it when the realm ends.
func (r *realm) call(method string, params, result any) error {
	err := r.target.waitWhile(r.life, r.target.send(method, params), result)
	if refusal, ok := errors.AsType[*devtools.Error](err); ok && (r.life.Err() != nil || slices.Contains(realmEndings, refusal.Message)) {
		r.target.dropRealm(r.uniqueID)
		return errGone
	}
	return err
}

func (r *realm) release(value remoteObject) {
	if value.ObjectID != "" && r.life.Err() == nil {
		r.target.send("Runtime.releaseObject", object{"objectId": value.ObjectID})
	}
}

package bidi

import (
	"context"
	"encoding/json"
)

// Target is the realm that a script runs in. A sandbox is a realm that the page cannot reach.
type Target struct {
	Context string `json:"context"`
	Sandbox string `json:"sandbox,omitempty"`
}

// Value is a serialised JavaScript value, or a reference to a node.
type Value struct {
	Type     string          `json:"type,omitempty"`
	Value    json.RawMessage `json:"value,omitempty"`
	SharedID string          `json:"sharedId,omitempty"`
}

// String makes a string value.
func String(text string) Value {
	encoded, _ := json.Marshal(text)
	return Value{Type: "string", Value: encoded}
}

// Text returns the content of a string value, and "" for any other.
func (v Value) Text() string {
	var text string
	_ = json.Unmarshal(v.Value, &text)
	return text
}

// Exception is what a script threw.
type Exception struct {
	Text string `json:"text"`
}

func (e *Exception) Error() string { return e.Text }

// AddPreloadScript has a function called in a sandbox of each new document, before the document's own scripts.
func (c *Client) AddPreloadScript(ctx context.Context, sandbox, declaration string) error {
	return c.Call(ctx, "script.addPreloadScript", object{"functionDeclaration": declaration, "sandbox": sandbox}, nil)
}

// Call is a function to run in a realm.
type Call struct {
	Target      Target
	Declaration string
	Arguments   []Value
	// UserActivation lets the function do what a page may do only after a person's input.
	UserActivation bool
}

// CallFunction calls a function, awaits its result, and returns an *Exception if it throws.
func (c *Client) CallFunction(ctx context.Context, call Call) (Value, error) {
	var result struct {
		Result           Value
		ExceptionDetails *Exception
	}
	err := c.Call(ctx, "script.callFunction", object{
		"target":               call.Target,
		"functionDeclaration":  call.Declaration,
		"arguments":            append([]Value{}, call.Arguments...),
		"userActivation":       call.UserActivation,
		"awaitPromise":         true,
		"serializationOptions": object{"maxDomDepth": 0},
	}, &result)
	if err == nil && result.ExceptionDetails != nil {
		err = result.ExceptionDetails
	}
	return result.Result, err
}

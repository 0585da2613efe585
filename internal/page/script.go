package page

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

//go:generate go run ./bundler

// installScript is the bundle of the js folder: a function that installs the page script in its realm.
//
//go:embed script.min.js
var installScript string

const (
	sandbox = "jr"
	// The check of the origin stands outside the page script, which a page can replace where there is no sandbox.
	// No page can replace location.
	callHead = `async (name, args, origin, element) => {
if (origin && location.origin !== origin) return '\n{"error": "the element has left the page"}';`
	callTail = `const reply = await globalThis[Symbol.for("jr")]?.(name, args, element);
return typeof reply === "string" ? location.href + "\n" + reply : reply; }`
)

type args = map[string]any

// operation is one call into the page script.
type operation struct {
	name string
	args args
	// origin, if set, must be the document's.
	origin  string
	element *bidi.Value
	// byUser marks what stands for a person's input. Without it WebKit gives another site's frame no focus.
	byUser bool
}

// call runs an operation in a frame, and decodes its value into result unless that is nil. The operation stops itself
// when its time is up.
func (s *Session) call(ctx context.Context, f *frame, name string, arguments args, result any) error {
	budgeted := args{"budget": s.config.Timeout.Milliseconds()}
	maps.Copy(budgeted, arguments)
	return s.run(ctx, f, operation{name: name, args: budgeted}, result)
}

func (s *Session) run(ctx context.Context, f *frame, op operation, result any) error {
	value, err := s.evaluate(ctx, f, op)
	if err != nil {
		return err
	}
	var reply struct {
		Value   json.RawMessage
		Error   string
		Matches int
	}
	url, encoded, _ := strings.Cut(value.Text(), "\n")
	if f == s.top() {
		s.readURL = url
	}
	err = json.Unmarshal([]byte(encoded), &reply)
	switch s.lastMatches = max(s.lastMatches, reply.Matches); {
	case err != nil:
		return fmt.Errorf("the page broke jr's script: %w", err)
	case reply.Error == errDetached.Error():
		return errDetached
	case reply.Error != "":
		return errors.New(s.expandLabels(reply.Error))
	case result == nil || reply.Value == nil:
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func (s *Session) evaluate(ctx context.Context, f *frame, op operation) (bidi.Value, error) {
	if op.args == nil {
		op.args = args{}
	}
	s.lastCalled = f
	encoded, err := json.Marshal(op.args)
	if err != nil {
		return bidi.Value{}, err
	}
	arguments := []bidi.Value{bidi.String(op.name), bidi.String(string(encoded)), bidi.String(op.origin)}
	if op.element != nil {
		arguments = append(arguments, *op.element)
	}
	call := bidi.Call{Declaration: callHead + callTail, Arguments: arguments, UserActivation: op.byUser}
	if value, err := s.function(ctx, f, call); err != nil || value.Type != "undefined" {
		return value, err
	}
	call.Declaration = callHead + "(" + installScript + ")();" + callTail
	return s.function(ctx, f, call)
}

// function calls a function in a frame's sandbox.
func (s *Session) function(ctx context.Context, f *frame, call bidi.Call) (bidi.Value, error) {
	call.Target = bidi.Target{Context: f.id, Sandbox: sandbox}
	return s.inDocument(ctx, f, func() (bidi.Value, error) { return s.client.CallFunction(ctx, call) })
}

// moduleCall declares a function that makes a call into a module of the preload folder.
func moduleCall(module, call string) string {
	return "() => { " + strings.Replace(module, "export ", "", 1) + call + "; }"
}

// elementOf returns the page script's id for the element that holds a frame.
func (s *Session) elementOf(ctx context.Context, f *frame) (int, error) {
	if id := locked(s, func() int { return f.element }); id != 0 {
		return id, nil
	}
	element, err := s.inDocument(ctx, f, func() (bidi.Value, error) { return s.client.FrameElement(ctx, f.parent.id, f.id) })
	if _, remote := errors.AsType[*bidi.Error](err); remote {
		return 0, err
	} else if err != nil {
		// The command finds no element for a frame that has been removed.
		return 0, fmt.Errorf("%w: %w", errDetached, err)
	}
	var id int
	if err := s.run(ctx, f.parent, operation{name: "idOf", element: &element}, &id); err != nil {
		return 0, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	f.element = id
	return id, nil
}

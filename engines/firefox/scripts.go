package firefox

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

//go:embed *.js
var scripts embed.FS

// declaration returns the one function that a script file exports.
func declaration(file string) string {
	module, _ := scripts.ReadFile(file)
	return strings.Replace(string(module), "export function", "function", 1)
}

// invocation returns an expression that calls a script file's function with plain data.
func invocation(file string, arguments ...any) string {
	encoded, _ := json.Marshal(append([]any{}, arguments...))
	return fmt.Sprintf("(%s)(...%s)", declaration(file), encoded)
}

// systemContext is a browsing context whose scripts have the browser's own privileges.
type systemContext struct {
	client *bidi.Client
	id     string
}

func findSystemContext(ctx context.Context, client *bidi.Client) (systemContext, error) {
	var tree struct{ Contexts []bidi.ContextInfo }
	if err := client.Call(ctx, "browsingContext.getTree", map[string]any{"moz:scope": "chrome", "maxDepth": 0}, &tree); err != nil {
		return systemContext{}, err
	}
	if len(tree.Contexts) == 0 {
		return systemContext{}, errors.New("the browser has no window")
	}
	first := tree.Contexts[0]
	system := systemContext{client: client, id: first.Context}
	if strings.HasPrefix(first.URL, "chrome:") {
		return system, nil
	}
	// Firefox 140 ignores the scope and lists its first tab, which no journey uses. This page has the same privileges.
	return system, client.Call(ctx, "browsingContext.navigate", map[string]any{"context": first.Context, "url": "about:about", "wait": "complete"}, nil)
}

// run evaluates invocations in order, and returns the value of the last.
func (s systemContext) run(ctx context.Context, invocations ...string) (bidi.Value, error) {
	return s.client.CallFunction(ctx, bidi.Call{Target: bidi.Target{Context: s.id}, Declaration: "() => (" + strings.Join(invocations, ", ") + ")"})
}

package debuglog

import (
	"encoding/json"
	"slices"

	"github.com/jr-runner/jr/internal/report"
)

const (
	withheld  = "…"
	maxString = 500
	maxItems  = 20
)

// shownKeys are those whose strings are logged. Redaction alone would not do for the rest: the protocol carries a typed
// secret key by key, pictures before they are masked, and cookies, headers and storage that jr does not know as secrets.
var shownKeys = []string{
	"context", "contexts", "destination", "error", "events", "handler", "httpProxy", "intercept", "intercepts", "message", "method",
	"navigation", "originalOpener", "parent", "phases", "realm", "request", "sandbox", "sslProxy", "type", "url", "userContext",
	"userContexts", "wait",
}

// Message returns what may be logged of a BiDi message: its shape, its numbers, and the strings that say what it is about.
func Message(encoded []byte, redact func(string) string) any {
	var message map[string]any
	if json.Unmarshal(encoded, &message) != nil {
		return withheld
	}
	params, _ := message["params"].(map[string]any)
	switch message["method"] {
	case "script.callFunction":
		// The first of three arguments names an operation of the page script.
		if arguments, _ := params["arguments"].([]any); len(arguments) >= 3 {
			first, _ := arguments[0].(map[string]any)
			params["method"] = first["value"]
		}
		delete(params, "arguments")
	case "browsingContext.userPromptOpened":
		// The browser may have cut it in the middle of a secret.
		delete(params, "message")
	}
	return filter("", message, redact)
}

func filter(key string, value any, redact func(string) string) any {
	switch v := value.(type) {
	case string:
		if !slices.Contains(shownKeys, key) {
			return withheld
		}
		text, _ := report.Truncate(redact(v), maxString)
		return text
	case []any:
		v = v[:min(len(v), maxItems)]
		for i := range v {
			v[i] = filter(key, v[i], redact)
		}
		return v
	case map[string]any:
		for name, member := range v {
			// The number of keys would give a secret's length, and a page's value may be a number that is one.
			if name == "value" || name == "size" || name == "actions" && v["type"] == "key" {
				v[name] = withheld
			} else {
				v[name] = filter(name, member, redact)
			}
		}
	}
	return value
}

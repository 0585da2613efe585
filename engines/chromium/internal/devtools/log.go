package devtools

import (
	"cmp"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/internal/preview"
)

// ConsoleCall is the event Runtime.consoleAPICalled.
type ConsoleCall struct {
	Type string
	Args []preview.Object
}

var consoleMethods = map[string]string{"warning": "warn", "startGroup": "group", "startGroupCollapsed": "groupCollapsed", "endGroup": "groupEnd"}

// LogEntry converts to BiDi's event.
func (c ConsoleCall) LogEntry() bidi.LogEntry {
	entry := bidi.LogEntry{Type: "console", Method: cmp.Or(consoleMethods[c.Type], c.Type)}
	for _, argument := range c.Args {
		entry.Args = append(entry.Args, argument.BiDi())
	}
	return entry
}

// Exception describes what a script threw.
type Exception struct {
	bidi.StackFrame
	Text       string
	StackTrace bidi.StackTrace
	Exception  preview.Object
}

// Message is the exception's text, without its stack.
func (e Exception) Message() string {
	message, _, _ := strings.Cut(e.Exception.Description, "\n    at ")
	return cmp.Or(message, e.Exception.BiDi().Text(), e.Text)
}

// ExceptionThrown is the event Runtime.exceptionThrown.
type ExceptionThrown struct{ ExceptionDetails Exception }

// LogEntry converts to BiDi's event.
func (e ExceptionThrown) LogEntry() bidi.LogEntry {
	details := e.ExceptionDetails
	return bidi.LogEntry{
		Type: "javascript", Text: details.Message(),
		StackTrace: bidi.StackTrace{CallFrames: append(details.StackTrace.CallFrames, details.StackFrame)},
	}
}

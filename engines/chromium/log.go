package chromium

import (
	"cmp"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/internal/preview"
)

type consoleCall struct {
	Params struct {
		Type string
		Args []preview.Object
	}
}

type exception struct {
	Params struct {
		ExceptionDetails struct {
			bidi.StackFrame
			Text       string
			StackTrace bidi.StackTrace
			Exception  preview.Object
		}
	}
}

var consoleMethods = map[string]string{"warning": "warn", "startGroup": "group", "startGroupCollapsed": "groupCollapsed", "endGroup": "groupEnd"}

// deriveLog makes log entries from DevTools' events, because chromedriver's own can hang it for good. It asks the page
// about each logged object and sends nothing else until it has the answer; a page answers nothing while its navigation
// is paused; and the event that would let jr continue that navigation waits behind the entry.
func deriveLog(client *bidi.Client) {
	bidi.Derive(client, bidi.LogEntryAdded, "goog:cdp.Runtime.consoleAPICalled", func(e consoleCall) bidi.LogEntry {
		entry := bidi.LogEntry{Type: "console", Method: cmp.Or(consoleMethods[e.Params.Type], e.Params.Type)}
		for _, argument := range e.Params.Args {
			entry.Args = append(entry.Args, argument.BiDi())
		}
		return entry
	})
	bidi.Derive(client, bidi.LogEntryAdded, "goog:cdp.Runtime.exceptionThrown", func(e exception) bidi.LogEntry {
		details := e.Params.ExceptionDetails
		message, _, _ := strings.Cut(details.Exception.Description, "\n    at ")
		return bidi.LogEntry{
			Type: "javascript", Text: cmp.Or(message, details.Exception.BiDi().Text(), details.Text),
			StackTrace: bidi.StackTrace{CallFrames: append(details.StackTrace.CallFrames, details.StackFrame)},
		}
	})
}

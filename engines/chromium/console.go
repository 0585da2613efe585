package chromium

import (
	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

// keptLogEntries is how many entries' objects the browser may hold on to for DevTools.
const keptLogEntries = 500

func (t *target) consoleCalled(e devtools.ConsoleCall) { t.log(e.LogEntry()) }

func (t *target) exceptionThrown(e devtools.ExceptionThrown) { t.log(e.LogEntry()) }

func (t *target) log(entry bidi.LogEntry) {
	if t.kind&documents != 0 {
		entry.Source.Context = t.id
	}
	emit(t.userContext, bidi.LogEntryAdded, entry)
	if t.logged++; t.logged%keptLogEntries == 0 {
		t.send("Runtime.discardConsoleEntries", nil)
	}
}

package chromedriver

import (
	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

// deriveLog makes log entries from DevTools' events, because chromedriver's own can hang it for good. It asks the page
// about each logged object and sends nothing else until it has the answer; a page answers nothing while its navigation
// is paused; and the event that would let jr continue that navigation waits behind the entry.
func deriveLog(client *bidi.Client) {
	bidi.Derive(client, bidi.LogEntryAdded, "goog:cdp.Runtime.consoleAPICalled", func(e struct{ Params devtools.ConsoleCall }) bidi.LogEntry {
		return e.Params.LogEntry()
	})
	bidi.Derive(client, bidi.LogEntryAdded, "goog:cdp.Runtime.exceptionThrown", func(e struct{ Params devtools.ExceptionThrown }) bidi.LogEntry {
		return e.Params.LogEntry()
	})
}

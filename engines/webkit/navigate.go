package webkit

import (
	"cmp"

	"github.com/jr-runner/jr/bidi"
)

const afterTask = `() => new Promise((done) => { const { port1, port2 } = new MessageChannel(); port1.onmessage = () => done(); port2.postMessage(0); })`

func (t *tab) navigate(params struct{ URL string }) (any, error) {
	return nil, t.driveAndSettle(func() error { return t.driver.Get(params.URL) })
}

func (t *tab) reload(struct{}) (any, error) { return nil, t.driveAndSettle(t.driver.Refresh) }

func (t *tab) traverseHistory(params struct{ Delta int }) (any, error) {
	count := func() int {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.navigationCount
	}
	before, traverse := count(), t.driver.Back
	if params.Delta > 0 {
		traverse = t.driver.Forward
	}
	if err := t.driveAndSettle(traverse); err != nil {
		return nil, err
	}
	// WebDriver reports success at either end of the history.
	if count() == before {
		return nil, &bidi.Error{Code: bidi.CodeNoSuchHistoryEntry, Message: "there is no such page in the history"}
	}
	return nil, nil
}

// driveAndSettle runs a command, and returns once a navigation that it began has been announced.
// The page asks the browser for leave to navigate before it tells the inspector. Those messages share
// one queue with the inspector's: after a task the question is out, and after a barrier it is answered.
func (t *tab) driveAndSettle(command func() error) error {
	if err := t.drive(command); err != nil {
		return err
	}
	// An error here means that the document or the tab has gone, which events report.
	if d, page := t.documentOf(t.id); page != nil && !page.scriptless {
		// A document that jr has never entered is not worth a world of its own.
		_, _ = t.callOn(cmp.Or(d.isolated.Load(), page), callParams{FunctionDeclaration: afterTask})
	}
	_ = t.barrier(t.ctx)
	_ = t.barrier(t.ctx)
	return nil
}

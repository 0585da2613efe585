package page_test

import (
	"context"
	"strings"
	"testing"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/page"
)

// titleAfter reads the title of a page that answers the first call with the given messages, and later ones properly.
func titleAfter(t *testing.T, first ...object) (title string, err error) {
	t.Helper()
	answers := make(chan []object, 1)
	answers <- first
	session := openFake(t, page.Config{}, func() []object {
		select {
		case messages := <-answers:
			return messages
		default:
			return []object{scriptReply("value", "Second try")}
		}
	})
	err = session.Retry(t.Context(), 0, func(ctx context.Context) (err error) {
		title, err = session.Title(ctx)
		return err
	})
	return title, err
}

func TestACallIsRetriedWhenItsDocumentWentAway(t *testing.T) {
	for name, messages := range map[string][]object{
		"no such frame":  {failure("no such frame", "x")},
		"no such node":   {failure("no such node", "x")},
		"no such handle": {failure("no such handle", "x")},
		"Chromium":       {failure("unknown error", "Inspected target navigated or closed")},
		"WebKit":         {failure("unknown error", "Missing injected script for given objectId")},
		"any error with a new document": {
			event("browsingContext.navigationCommitted", object{"context": "tab", "navigation": "n", "url": "http://site.test/next"}),
			failure("unknown error", "words that no engine has used yet"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			if title, err := titleAfter(t, messages...); title != "Second try" || err != nil {
				t.Errorf("got %q, %v", title, err)
			}
		})
	}
}

func TestOtherProtocolErrorsAreReportedAsTheyAre(t *testing.T) {
	for code, message := range map[string]string{
		"invalid argument":      "Inspected target navigated or closed",
		"unsupported operation": "sandboxes are off",
		"unknown command":       "script.callFunction",
		"unknown error":         "out of memory",
	} {
		t.Run(code, func(t *testing.T) {
			title, err := titleAfter(t, failure(code, message))
			if !bidi.HasCode(err, code) || !strings.Contains(err.Error(), message) {
				t.Errorf("got %q, %v", title, err)
			}
		})
	}
}

package page

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jr-runner/jr/bidi"
)

// These stand outside the page script, since they run only in jr's own blank pages. Each takes the page's query first.
const (
	onBlankPage = `async (query, saved) => { if (location.search !== "?" + query) return "!"; const areas = [localStorage, sessionStorage];`
	// An area's own entries would lack a key such as "length".
	entriesOf    = `(area) => Array.from({ length: area.length }, (_, i) => [area.key(i), area.getItem(area.key(i))])`
	readStorage  = onBlankPage + `return JSON.stringify(areas.map(` + entriesOf + `)); }`
	writeStorage = onBlankPage + `JSON.parse(saved).forEach((entries, i) => { for (const [k, v] of entries) areas[i].setItem(k, v); }); return ""; }`
	dropWorkers  = `async () => { for (const worker of (await navigator.serviceWorker?.getRegistrations()) ?? []) await worker.unregister(); return ""; }`
)

// NoStorage is what [Session.Storage] returns for an origin that has stored nothing.
const NoStorage = "[[],[]]"

// Storage returns the local and session storage of the blank page with the given query, for [Session.SetStorage].
func (s *Session) Storage(ctx context.Context, query string) (string, error) {
	return s.callOnTop(ctx, readStorage, bidi.String(query))
}

// SiteData is what a script can read of a document's cookies and storage.
type SiteData struct {
	URL, Cookies   string
	Local, Session [][2]string
}

const readSiteData = `() => { const [local, session] = [localStorage, sessionStorage].map(` + entriesOf + `);
	const cookies = Object.getOwnPropertyDescriptor(Document.prototype, "cookie").get.call(document);
	return JSON.stringify({ url: location.href, cookies, local, session }); }`

// SiteData reads the current tab's page, unless that is about to be left.
func (s *Session) SiteData(ctx context.Context) (data SiteData, err error) {
	if locked(s, func() bool { return s.current.pending }) {
		return data, errDetached
	}
	value, err := s.function(ctx, s.top(), bidi.Call{Declaration: readSiteData})
	if err == nil {
		err = json.Unmarshal([]byte(value.Text()), &data)
	}
	return data, err
}

// SetStorage adds to the storage of the blank page with the given query.
func (s *Session) SetStorage(ctx context.Context, query, saved string) error {
	_, err := s.callOnTop(ctx, writeStorage, bidi.String(query), bidi.String(saved))
	return err
}

// DropServiceWorkers unregisters those of the current page's origin.
func (s *Session) DropServiceWorkers(ctx context.Context) error {
	_, err := s.callOnTop(ctx, dropWorkers)
	return err
}

// ShowBlank leaves the tab as it began, with no page.
func (s *Session) ShowBlank(ctx context.Context) error {
	if err := s.Navigate(ctx, blank); !errors.Is(err, ErrNoDocument) {
		return err
	}
	return nil
}

func (s *Session) callOnTop(ctx context.Context, declaration string, arguments ...bidi.Value) (text string, err error) {
	err = s.Retry(ctx, 0, func(ctx context.Context) error {
		value, err := s.function(ctx, s.top(), bidi.Call{Declaration: declaration, Arguments: arguments})
		if text = value.Text(); err == nil && text == "!" {
			return fmt.Errorf("another page came in the way: %s", s.KnownURL())
		}
		return err
	})
	return text, err
}

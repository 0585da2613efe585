package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2"
)

const (
	// maxCookies is about what a browser keeps. The oldest go first.
	maxCookies = 3000
	// arrivalTime is how long a cookie that has passed the gate may take to show in a page.
	arrivalTime = 200 * time.Millisecond
)

// A Store follows a browser's cookies and storage, and writes them to a file. Browsers tell a page only the names and
// values of some cookies, so the rest comes from the responses that set them. It is safe for concurrent use.
type Store struct {
	path string

	mu      sync.Mutex
	state   State
	written []byte
}

// NewStore starts from what the file held. It writes nothing yet.
func NewStore(path string, initial State) *Store { return &Store{path: path, state: initial.clone()} }

func (s State) clone() State {
	return State{Version: version, Cookies: append([]Cookie{}, s.Cookies...), Origins: append([]Origin{}, s.Origins...)}
}

// State returns all that is known now.
func (s *Store) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state.clone()
}

// NoteResponse takes the Set-Cookie headers of a response. A browser ignores those of a request that went without
// credentials, which shows in a subresource that lacked the cookies it was due.
func (s *Store) NoteResponse(from *url.URL, setCookies []string, bareSubresource bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var taken []Cookie
	for _, line := range setCookies {
		c, ok := ParseCookie(from, line, time.Now())
		wasDue := func(known Cookie) bool { return c.replaces(known) && known.Reaches(from) }
		if ok && (!bareSubresource || !slices.ContainsFunc(s.state.Cookies, wasDue)) {
			taken = append(taken, c)
		}
	}
	for _, c := range taken {
		s.put(c)
	}
}

func (s *Store) put(c Cookie) {
	list := s.state.Cookies
	switch at := slices.IndexFunc(list, c.replaces); {
	case c.hasExpired(time.Now()):
		list = slices.DeleteFunc(list, c.replaces)
	case at >= 0:
		list[at] = c
	default:
		list = append(list[max(0, len(list)+1-maxCookies):], c)
	}
	s.state.Cookies = list
}

// A Page is what a script could read in a document.
type Page struct {
	URL string
	// Cookies is document.cookie.
	Cookies        string
	Local, Session []Item
	// Read is when the reading began.
	Read time.Time
}

// NotePage takes in what scripts have set and removed.
func (s *Store) NotePage(p Page) {
	origin := originOf(p.URL)
	u, err := url.Parse(p.URL)
	if err != nil || origin == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteCookies(u, p)
	at := slices.IndexFunc(s.state.Origins, func(o Origin) bool { return o.Origin == origin })
	if at < 0 {
		at, s.state.Origins = len(s.state.Origins), append(s.state.Origins, Origin{Origin: origin})
	}
	o := &s.state.Origins[at]
	if o.Local, o.Session = p.Local, p.Session; len(o.Local)+len(o.Session)+len(o.IndexedDB) == 0 {
		s.state.Origins = slices.Delete(s.state.Origins, at, at+1)
	}
}

func (s *Store) noteCookies(u *url.URL, p Page) {
	shown := slices.DeleteFunc(strings.Split(p.Cookies, "; "), func(pair string) bool { return pair == "" })
	isScriptable := func(c Cookie) bool { return !c.HTTPOnly && c.PartitionKey == "" && c.Reaches(u) }
	var changed []Cookie
	s.state.Cookies = slices.DeleteFunc(s.state.Cookies, func(c Cookie) bool {
		if !isScriptable(c) {
			return false
		}
		if at := slices.Index(shown, c.Pair()); at >= 0 {
			shown = slices.Delete(shown, at, at+1)
			return false
		}
		changed = append(changed, c)
		// Whether a page on plain HTTP sees a Secure cookie depends on the engine and the host.
		return c.received.Before(p.Read.Add(-arrivalTime)) && (!c.Secure || u.Scheme == "https")
	})
	for _, pair := range shown {
		c, ok := ParseCookie(u, pair+"; Path=/", time.Time{})
		c.Secure = strings.HasPrefix(c.Name, "__Host-") || strings.HasPrefix(c.Name, "__Secure-")
		if at := slices.IndexFunc(changed, func(known Cookie) bool { return known.Name == c.Name }); at >= 0 {
			// A script that sets a cookie again mostly gives it the attributes that it had.
			changed[at].Value = c.Value
			c = changed[at]
		}
		if ok && c.received.Before(p.Read.Add(-arrivalTime)) {
			s.put(c)
		}
	}
}

// Save replaces the file in one step, if anything has changed. It leaves out each cookie and entry that holds a secret,
// and names those.
func (s *Store) Save(holdsSecret func(text string) bool) (leftOut []string, err error) {
	kept := s.State()
	isLeftOut := func(kind, name, value string) bool {
		holds := holdsSecret(name + "=" + value)
		if holds {
			leftOut = append(leftOut, kind+" "+name)
		}
		return holds
	}
	kept.Cookies = slices.DeleteFunc(kept.Cookies, func(c Cookie) bool { return c.hasExpired(time.Now()) || isLeftOut("the cookie", c.Name, c.Value) })
	without := func(items []Item) []Item {
		return slices.DeleteFunc(append([]Item{}, items...), func(item Item) bool { return isLeftOut("the stored item", item.Name, item.Value) })
	}
	for i, o := range kept.Origins {
		kept.Origins[i].Local, kept.Origins[i].Session = without(o.Local), without(o.Session)
	}
	return leftOut, s.write(kept)
}

func (s *Store) write(kept State) error {
	data, err := json.MarshalIndent(kept, "", "  ")
	if data = append(data, '\n'); err != nil || bytes.Equal(data, s.written) {
		return err
	}
	if len(data) > MaxBytes {
		return fmt.Errorf("the pages have stored more than the limit of %d MiB", MaxBytes>>20)
	}
	path := s.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if _, err = file.Write(data); err == nil {
		err = file.CloseAtomicallyReplace()
	}
	if err == nil {
		s.written = data
	}
	return err
}

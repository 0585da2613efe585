package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/state"
	"github.com/jr-runner/jr/journeyfmt"
)

// readStateWait is how long a page gets to show its cookies and storage after a step.
const readStateWait = 2 * time.Second

// openStateFile reads --state. Only the host, which writes it, can do without the file.
func (s *Setup) openStateFile() error {
	if s.State == "" {
		return nil
	}
	initial, err := state.Read(s.State)
	if errors.Is(err, fs.ErrNotExist) && !s.Daemon {
		return fmt.Errorf("--state: there is no %s; sign in once under jr start --state %[1]s", s.State)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--state: %w", err)
	}
	s.store = state.NewStore(s.State, initial)
	return nil
}

// LoadState gives a new session the sign-in of --state, for the hosts that its policy allows (F7).
func (s *Session) LoadState(ctx context.Context) result.Journey {
	if s.setup.store == nil {
		return result.Journey{}
	}
	var origins []originState
	for _, visit := range s.setup.store.State().Visits(s.guard.Policy()) {
		storage, _ := json.Marshal([][][2]string{pairsOf(visit.Local), pairsOf(visit.Session)})
		origin := originState{root: visit.Root, storage: string(storage)}
		for _, line := range visit.SetCookies {
			origin.cookies = append(origin.cookies, setCookie{line: line})
		}
		origins = append(origins, origin)
	}
	defer s.followsState.Store(s.setup.Daemon)
	return s.doOwn(ctx, journeyfmt.Step{Args: []string{"--state"}}, func(ctx context.Context) error { return s.restoreOrigins(ctx, origins) })
}

func pairsOf(items []state.Item) [][2]string {
	pairs := make([][2]string, len(items))
	for i, item := range items {
		pairs[i] = [2]string{item.Name, item.Value}
	}
	return pairs
}

// itemsOf sorts them, since a browser's order is chance.
func itemsOf(pairs [][2]string) (items []state.Item) {
	for _, pair := range pairs {
		items = append(items, state.Item{Name: pair[0], Value: pair[1]})
	}
	slices.SortFunc(items, func(a, b state.Item) int { return strings.Compare(a.Name, b.Name) })
	return items
}

// noteCookies hears of each response, from any goroutine.
func (s *Session) noteCookies(e gate.Entry) {
	lines := e.ResponseHeader["Set-Cookie"]
	if len(lines) == 0 || !s.followsState.Load() {
		return
	}
	if u, err := url.Parse(e.URL); err == nil && s.mayVisit(u.Scheme+"://"+u.Host+"/") {
		s.setup.store.NoteResponse(u, lines, !e.Navigation && e.RequestHeader.Get("Cookie") == "")
	}
}

// SaveState brings the host's state file up to date. What it has to leave out becomes an effect, once.
func (s *Session) SaveState(parent context.Context) error {
	if !s.followsState.Load() {
		return nil
	}
	if !s.Broken() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(parent), readStateWait)
		defer cancel()
		began := time.Now()
		// A page that cannot be read now is read after the next step.
		if data, err := s.page.SiteData(ctx); err == nil && s.mayVisit(data.URL) {
			s.setup.store.NotePage(state.Page{URL: data.URL, Cookies: data.Cookies, Local: itemsOf(data.Local), Session: itemsOf(data.Session), Read: began})
		}
	}
	leftOut, err := s.setup.store.Save(func(text string) bool { return len(s.secrets.HeldBy(text)) > 0 })
	for _, what := range leftOut {
		if !slices.Contains(s.effects.leftOut, what) {
			s.addEffect(result.KindState, what+" holds a secret, and is not written to the file")
		}
	}
	if s.effects.leftOut = leftOut; err != nil {
		err = fmt.Errorf("the state file cannot be written: %w", err)
		s.addEffect(result.KindState, err.Error())
	}
	return err
}

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/state"
)

// Limits on what a setup can leave.
const (
	maxStatePages = 64
	maxStateBytes = 16 << 20
)

// setupState is what a setup leaves to its journeys. It is never changed, printed or written to a file.
type setupState struct {
	origins []originState
	// guard knows the secrets that the setup used, and their hosts. Its gate is closed.
	guard *guard.Guard
}

type originState struct {
	// root is the URL of the origin's top folder.
	root    string
	cookies []setCookie
	storage string
}

// statePages lists, for each origin that the setup met, the URLs that between them are sent all its cookies.
// The first is the origin's root. Local files are one origin, whose root is localRoot.
func statePages(requests []gate.Entry, set []setCookie, base, localRoot string) (pages [][]string) {
	add := func(root, path string) {
		at := slices.IndexFunc(pages, func(urls []string) bool { return urls[0] == root })
		if at < 0 {
			at, pages = len(pages), append(pages, []string{root})
		}
		if deeper := root + strings.TrimPrefix(path, "/"); !slices.Contains(pages[at], deeper) && !strings.ContainsAny(path, "?#") {
			pages[at] = append(pages[at], deeper)
		}
	}
	var last *url.URL
	for _, e := range slices.Concat([]gate.Entry{{URL: base, Frame: true}}, requests) {
		switch u, err := url.Parse(e.URL); {
		case err != nil || !e.Navigation && !e.Frame:
		case u.Scheme == "file":
			add(localRoot, "/")
		case u.Host != "":
			if add(u.Scheme+"://"+u.Host+"/", "/"); e.Navigation {
				last = u
			}
		}
	}
	for _, c := range set {
		if strings.HasPrefix(c.origin, "http") {
			add(c.origin+"/", c.Path)
		}
	}
	if last != nil {
		// A script's cookie with no path belongs to its page's folder.
		add(last.Scheme+"://"+last.Host+"/", state.DefaultPath(last))
	}
	for _, urls := range pages {
		slices.SortFunc(urls, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	return pages
}

// saveState reads the cookies and storage of a session whose steps are over.
func (s *Session) saveState(ctx context.Context) (*setupState, error) {
	if err := awaitRequests(ctx, s); err != nil {
		return nil, err
	}
	requests := s.guard.RequestsAfter(0)
	set := cookiesSetIn(requests)
	localRoot := ""
	if folder := s.guard.Policy().FileRoot(); folder != nil {
		localRoot = (&url.URL{Scheme: "file", Path: strings.TrimSuffix(folder.Dir(), "/") + "/"}).String()
	}
	pages := statePages(requests, set, s.setup.Base, localRoot)
	if len(slices.Concat(pages...)) > maxStatePages {
		return nil, fmt.Errorf("the setup has more than %d origins and cookie paths; let it only sign in", maxStatePages)
	}
	saved, size := &setupState{guard: s.guard}, 0
	for _, urls := range pages {
		if !s.mayVisit(urls[0]) {
			continue
		}
		origin, err := s.saveOrigin(ctx, urls, set)
		if err != nil {
			return nil, err
		}
		if size += len(origin.storage); size > maxStateBytes {
			return nil, fmt.Errorf("the setup has stored more than %d MiB; let it only sign in", maxStateBytes>>20)
		}
		if origin.storage != page.NoStorage || len(origin.cookies) > 0 {
			saved.origins = append(saved.origins, origin)
		}
	}
	return saved, nil
}

func (s *Session) mayVisit(url string) bool { return s.guard.Policy().JudgeOpen(url).Allowed() }

func (s *Session) saveOrigin(ctx context.Context, urls []string, set []setCookie) (origin originState, err error) {
	origin.root = urls[0]
	for i, address := range urls {
		query, cookies, err := s.visitBlank(ctx, address, nil)
		if err == nil && i == 0 {
			origin.storage, err = s.page.Storage(ctx, query)
		}
		if err != nil {
			return origin, err
		}
		if u, err := url.Parse(address); err == nil {
			origin.cookies = append(origin.cookies, explainCookies(cookies, u, origin.cookies, set)...)
		}
	}
	return origin, nil
}

// visitBlank shows the gate's blank page at address, and returns its query and the cookies that it was sent.
func (s *Session) visitBlank(ctx context.Context, address string, setCookies []string) (query, cookies string, err error) {
	for range 2 {
		query, sent := s.guard.Gate().BlankPage(setCookies)
		if err := s.page.Navigate(ctx, s.files.ToBrowser(address+"?"+query)); err != nil {
			return "", "", err
		}
		select {
		case cookies = <-sent:
			return query, cookies, nil
		default:
		}
		// A service worker has answered in the gate's place.
		if err := s.page.DropServiceWorkers(ctx); err != nil {
			return "", "", err
		}
	}
	return "", "", errors.New("a service worker keeps jr from the cookies of " + address)
}

// restoreState gives a new session what a setup left, on the origins that the session's own policy allows (V4).
func (s *Session) restoreState(ctx context.Context, saved *setupState) error {
	// Storage may hold a secret, which must still be redacted and kept to its hosts.
	s.guard.Inherit(saved.guard)
	return s.restoreOrigins(ctx, saved.origins)
}

func (s *Session) restoreOrigins(ctx context.Context, origins []originState) error {
	visited := false
	for _, origin := range origins {
		if !s.mayVisit(origin.root) {
			continue
		}
		lines := make([]string, len(origin.cookies))
		for i, c := range origin.cookies {
			lines[i] = c.line
		}
		query, _, err := s.visitBlank(ctx, origin.root, lines)
		if visited = true; err == nil && origin.storage != page.NoStorage {
			err = s.page.SetStorage(ctx, query, origin.storage)
		}
		if err != nil {
			return err
		}
	}
	if s.requestsFrom = s.guard.Gate().Log().LastSequence(); !visited {
		return nil
	}
	return s.page.ShowBlank(ctx)
}

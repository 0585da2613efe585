package runner

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	linksAtOnce = 6
	maxLinks    = 5000

	linkOK      = "ok"
	linkRefused = "refused"
)

var originOf = lazy.Regexp(`^(https?://[^/?#]*|file://)`)

// checkLinks asks for each link through the gate, so each hop is judged as the browser's would be.
func checkLinks(ctx context.Context, s *Session, c journeyfmt.Links) (output, error) {
	found, err := s.page.Links(ctx, s.within(c.Within))
	if err != nil {
		return output{}, err
	}
	home := originOf().FindString(s.files.Display(s.page.LastURL(ctx)))
	var urls []string
	// whole has each URL with its fragment, into which a secret may reach.
	whole := map[string]string{}
	for _, link := range found {
		url, _, _ := strings.Cut(s.files.Display(link), "#")
		origin := originOf().FindString(url)
		if whole[url] == "" && origin != "" && (origin == home || c.External && origin != "file://") {
			urls, whole[url] = append(urls, url), link
		}
	}
	if len(urls) > maxLinks {
		return output{}, fmt.Errorf("the page has %d links, and the limit is %d; check a part at a time with -s", len(urls), maxLinks)
	}

	outcomes := make([]string, len(urls))
	var group errgroup.Group
	group.SetLimit(linksAtOnce)
	for i, url := range urls {
		group.Go(func() error {
			outcomes[i] = followLink(ctx, s, url)
			return context.Cause(ctx)
		})
	}
	err = group.Wait()

	asked, broken := len(urls), 0
	for _, outcome := range outcomes {
		if outcome == linkRefused {
			asked--
		} else if outcome != linkOK {
			broken++
		}
	}
	render := func(clean func(string) string) string {
		lines := []string{fmt.Sprintf("links: %d checked, %d broken", asked, broken)}
		for i, outcome := range outcomes {
			if outcome != linkOK || c.All {
				url, _, _ := strings.Cut(clean(whole[urls[i]]), "#")
				lines = append(lines, outcome+" "+shortLink(s, url, home))
			}
		}
		return strings.Join(lines, "\n")
	}
	return checked(output{render: render}, c.Strict && broken > 0, err)
}

// shortLink gives a path for the page's own site. For local files it starts at the base folder, as a server's would.
func shortLink(s *Session, url, home string) string {
	if home == "file://" {
		home = s.setup.origin()
	}
	if path, ok := strings.CutPrefix(url, home+"/"); ok && home != "" {
		return "/" + path
	}
	return url
}

func followLink(parent context.Context, s *Session, url string) string {
	ctx, cancel := s.clock.WithTimeout(parent, s.page.LoadTimeout())
	defer cancel()
	for range guard.MaxRedirects {
		status, location, err := s.guard.Gate().Fetch(ctx, http.MethodGet, url)
		if _, refused := errors.AsType[*gate.RefusedError](err); refused {
			return linkRefused
		}
		switch {
		case err != nil:
			return "failed"
		case status >= http.StatusBadRequest:
			return strconv.Itoa(status)
		case status < http.StatusMultipleChoices || location == "":
			return linkOK
		case strings.HasPrefix(location, "file:") && !strings.HasPrefix(url, "file:"):
			return linkRefused
		}
		url = location
	}
	return "loop"
}

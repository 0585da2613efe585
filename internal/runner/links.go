package runner

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	linksAtOnce = 6
	maxLinks    = 5000

	linkOK      = "ok"
	linkRefused = "refused"
)

var originOf = regexp.MustCompile(`^(https?://[^/?#]*|file://)`)

// checkLinks asks for each link through the gate, so each hop is judged as the browser's would be.
func checkLinks(ctx context.Context, s *Session, c journeyfmt.Links) (output, error) {
	found, err := s.page.Links(ctx, s.within(c.Within))
	if err != nil {
		return output{}, err
	}
	home := originOf.FindString(s.files.Display(s.page.LastURL(ctx)))
	var urls []string
	seen := map[string]bool{}
	for _, url := range found {
		url, _, _ = strings.Cut(s.files.Display(url), "#")
		origin := originOf.FindString(url)
		if !seen[url] && origin != "" && (origin == home || c.External && origin != "file://") {
			urls, seen[url] = append(urls, url), true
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

	var lines []string
	asked, broken := len(urls), 0
	for i, outcome := range outcomes {
		if outcome == linkRefused {
			asked--
		} else if outcome != linkOK {
			broken++
		}
		if outcome != linkOK || c.All {
			lines = append(lines, "\n"+outcome+" "+shortLink(s, urls[i], home))
		}
	}
	return checked(fmt.Sprintf("links: %d checked, %d broken%s", asked, broken, strings.Join(lines, "")), c.Strict && broken > 0, err)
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

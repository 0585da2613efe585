package runner

import (
	"context"
	"time"
)

// stopWait is how long a page gets to answer once its navigation has been called off.
const stopWait = 2 * time.Second

// stopLoading calls off the navigations that a step has left waiting for a server, since a page does not answer
// meanwhile. It reports whether there were any and the page answers again.
func (s *Session) stopLoading(parent context.Context) bool {
	urls := s.guard.Gate().CallOffNavigations()
	if len(urls) == 0 {
		return false
	}
	for _, url := range urls {
		s.page.NoDocumentFrom(url)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(parent), stopWait)
	defer cancel()
	_, err := s.page.URL(ctx)
	return err == nil
}

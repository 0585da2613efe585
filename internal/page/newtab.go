package page

import (
	"context"
	"fmt"
)

// NewTab opens a blank tab, and makes it the current one.
func (s *Session) NewTab(ctx context.Context) error {
	if locked(s, func() bool { return len(s.tabs) >= maxTabs }) {
		return fmt.Errorf("%d tabs are open, which is the limit; close one", maxTabs)
	}
	id, err := s.client.CreateTab(ctx, s.userContext)
	if err != nil {
		return err
	}
	err = s.await(ctx, func() bool {
		tab := s.frames[id]
		if tab != nil {
			s.current, s.behindPopup = tab, true
		}
		return tab != nil
	})
	if err != nil {
		return err
	}
	return s.bringToFront(ctx)
}

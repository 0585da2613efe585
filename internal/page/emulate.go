package page

import (
	"context"
	"net/url"

	"github.com/jr-runner/jr/bidi"
)

// emulated holds the settings that an engine may apply to the whole browser, and that must be undone.
type emulated struct {
	dark, touch, offline bool
	// clocks counts the calls of SetClock, whose scripts end with the user context.
	clocks int
}

func (s *Session) resetEmulation(ctx context.Context) error {
	if s.emulated.dark {
		if err := s.client.SetColorScheme(ctx, s.userContext, "light"); err != nil {
			return err
		}
	}
	if s.emulated.offline {
		if err := s.SetOffline(ctx, false); err != nil {
			return err
		}
	}
	return s.SetTouch(ctx, false)
}

// SetViewport sets the size and the device pixel ratio of every tab.
func (s *Session) SetViewport(ctx context.Context, viewport bidi.Viewport, scale float64) error {
	return s.client.SetViewport(ctx, s.userContext, viewport, scale)
}

// SetColorScheme sets prefers-color-scheme to "dark" or "light".
func (s *Session) SetColorScheme(ctx context.Context, scheme string) error {
	s.emulated.dark = scheme == "dark"
	if err := s.client.SetColorScheme(ctx, s.userContext, scheme); err != nil {
		return err
	}
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		var shown bool
		err := s.call(ctx, s.top(), "mediaMatches", args{"query": "(prefers-color-scheme: " + scheme + ")"}, &shown)
		if err == nil && !shown {
			return NotYet("the page has not taken up the colour scheme")
		}
		return err
	})
}

// SetTouch makes pages report a touch screen, or none.
func (s *Session) SetTouch(ctx context.Context, touch bool) error {
	if touch == s.emulated.touch {
		return nil
	}
	s.emulated.touch = touch
	return s.client.SetTouch(ctx, s.userContext, touch)
}

// SetUserAgent sets the user agent, from the next document on.
func (s *Session) SetUserAgent(ctx context.Context, userAgent string) error {
	return s.client.SetUserAgent(ctx, s.userContext, userAgent)
}

// SetOffline tells pages that the network is gone, or back. Where it can, it leaves their requests for the proxy to fail,
// which then knows of them. That takes a command of jr's own, since BiDi's fails them in the browser.
func (s *Session) SetOffline(ctx context.Context, offline bool) error {
	s.emulated.offline = offline
	err := s.client.Call(ctx, "jr:emulation.showOffline", args{"offline": offline, "userContexts": []string{s.userContext}}, nil)
	if bidi.HasCode(err, bidi.CodeUnknownCommand) {
		return s.client.SetOffline(ctx, s.userContext, offline)
	}
	return err
}

// SetGeolocation sets the position, and lets present and future pages read it.
func (s *Session) SetGeolocation(ctx context.Context, position bidi.Coordinates) error {
	if err := s.client.SetGeolocation(ctx, s.userContext, position); err != nil {
		return err
	}
	s.mu.Lock()
	s.hasGeolocation = true
	var urls []string
	for _, f := range s.frames {
		urls = append(urls, f.url)
	}
	s.mu.Unlock()
	for _, address := range urls {
		if err := s.grantLocation(ctx, address); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) grantLocation(ctx context.Context, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || !locked(s, func() bool { return s.hasGeolocation }) {
		return nil //nolint:nilerr // a page with no origin can be granted nothing
	}
	return s.client.GrantPermission(ctx, s.userContext, parsed.Scheme+"://"+parsed.Host, "geolocation")
}

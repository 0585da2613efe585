package runner

import (
	"context"
	"maps"
	"net/http"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/journeyfmt"
)

// setter returns the work of a set or dialog command, and nil for any other.
func (s *Session) setter(command journeyfmt.Command) task {
	set := s.setting(command)
	if set == nil {
		return nil
	}
	return func(parent context.Context) error {
		ctx, cancel := s.clock.WithTimeout(parent, s.page.LoadTimeout())
		defer cancel()
		return set(ctx)
	}
}

func (s *Session) setting(command journeyfmt.Command) task {
	p := s.page
	switch c := command.(type) {
	case journeyfmt.SetViewport:
		return func(ctx context.Context) error {
			return p.SetViewport(ctx, bidi.Viewport{Width: c.Width, Height: c.Height}, c.Scale)
		}
	case journeyfmt.SetDevice:
		return func(ctx context.Context) error { return s.setDevice(ctx, c.Device) }
	case journeyfmt.SetMedia:
		return func(ctx context.Context) error { return p.SetColorScheme(ctx, c.Scheme) }
	case journeyfmt.SetGeo:
		return func(ctx context.Context) error {
			return p.SetGeolocation(ctx, bidi.Coordinates{Latitude: c.Latitude, Longitude: c.Longitude})
		}
	case journeyfmt.SetOffline:
		return func(ctx context.Context) error {
			s.gate.SetOffline(c.Offline)
			return p.SetOffline(ctx, c.Offline)
		}
	case journeyfmt.SetUserAgent:
		return func(ctx context.Context) error { return s.setUserAgent(ctx, c.UserAgent) }
	case journeyfmt.SetHeaders:
		return func(context.Context) error { return s.setHeaders(c.Headers) }
	case journeyfmt.SetCredentials:
		return func(context.Context) error { return s.setCredentials(c) }
	case journeyfmt.Dialog:
		return func(context.Context) error {
			s.happenings.expectDialog(dialogAnswer{accept: c.Accept, text: c.Text})
			return nil
		}
	}
	return nil
}

func (s *Session) setDevice(ctx context.Context, device journeyfmt.Device) error {
	if err := s.page.SetViewport(ctx, bidi.Viewport{Width: device.Width, Height: device.Height}, device.Scale); err != nil {
		return err
	}
	if err := s.page.SetTouch(ctx, device.Touch); err != nil {
		return err
	}
	return s.setUserAgent(ctx, device.UserAgent)
}

// setUserAgent tells the gate too, since not every engine tells its workers.
func (s *Session) setUserAgent(ctx context.Context, userAgent string) error {
	if err := s.gate.SetUserAgent(userAgent); err != nil {
		return err
	}
	return s.page.SetUserAgent(ctx, userAgent)
}

// setHeaders replaces the journey's earlier headers, and keeps the caller's that it does not name.
func (s *Session) setHeaders(headers map[string]string) error {
	merged := map[string]string{}
	for _, set := range []map[string]string{s.setup.headers, headers} {
		for name, value := range maps.All(set) {
			merged[http.CanonicalHeaderKey(name)] = value
		}
	}
	return s.gate.SetHeaders(merged)
}

func (s *Session) setCredentials(c journeyfmt.SetCredentials) error {
	var values [2]string
	s.credentialSecrets = nil
	for i, text := range []journeyfmt.Text{c.User, c.Password} {
		var err error
		if values[i], err = s.text(text); err != nil {
			return err
		}
		if text.IsReference() {
			s.credentialSecrets = append(s.credentialSecrets, text.Env)
		}
	}
	if url := s.files.Display(s.page.KnownURL()); strings.HasPrefix(url, "http") {
		s.bindCredentials(url)
	}
	return s.gate.SetCredentials(values[0], values[1])
}

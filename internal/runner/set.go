package runner

import (
	"context"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/journeyfmt"
)

func setViewport(ctx context.Context, s *Session, c journeyfmt.SetViewport) error {
	return s.page.SetViewport(ctx, bidi.Viewport{Width: c.Width, Height: c.Height}, c.Scale)
}

func setDevice(ctx context.Context, s *Session, c journeyfmt.SetDevice) error {
	device := c.Device
	if err := s.page.SetViewport(ctx, bidi.Viewport{Width: device.Width, Height: device.Height}, device.Scale); err != nil {
		return err
	}
	if err := s.page.SetTouch(ctx, device.Touch); err != nil {
		return err
	}
	return setUserAgent(ctx, s, journeyfmt.SetUserAgent{UserAgent: device.UserAgent})
}

func setMedia(ctx context.Context, s *Session, c journeyfmt.SetMedia) error {
	return s.page.SetColorScheme(ctx, c.Scheme)
}

func setGeo(ctx context.Context, s *Session, c journeyfmt.SetGeo) error {
	return s.page.SetGeolocation(ctx, bidi.Coordinates{Latitude: c.Latitude, Longitude: c.Longitude})
}

func setOffline(ctx context.Context, s *Session, c journeyfmt.SetOffline) error {
	s.guard.Gate().SetOffline(c.Offline)
	return s.page.SetOffline(ctx, c.Offline)
}

// setUserAgent tells the gate too, since not every engine tells its workers.
func setUserAgent(ctx context.Context, s *Session, c journeyfmt.SetUserAgent) error {
	if err := s.guard.Gate().SetUserAgent(c.UserAgent); err != nil {
		return err
	}
	return s.page.SetUserAgent(ctx, c.UserAgent)
}

func setHeaders(_ context.Context, s *Session, c journeyfmt.SetHeaders) error {
	s.guard.RequireTLS(s.page.KnownURL())
	return s.guard.SetHeaders(c.Headers)
}

func setCredentials(_ context.Context, s *Session, c journeyfmt.SetCredentials) (err error) {
	var values [2]string
	var variables []string
	for i, text := range []journeyfmt.Text{c.User, c.Password} {
		if values[i], err = s.text(text); err != nil {
			return err
		}
		if text.IsReference() {
			variables = append(variables, text.Env)
		}
	}
	return s.guard.SetCredentials(values[0], values[1], variables, s.page.KnownURL())
}

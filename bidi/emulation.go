package bidi

import "context"

// Coordinates is a position on Earth.
type Coordinates struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

func (c *Client) emulate(ctx context.Context, method, userContext, name string, value any) error {
	return c.Call(ctx, method, object{name: value, "userContexts": []string{userContext}}, nil)
}

// SetUserAgent sets the user agent of a user context.
func (c *Client) SetUserAgent(ctx context.Context, userContext, userAgent string) error {
	return c.emulate(ctx, "emulation.setUserAgentOverride", userContext, "userAgent", userAgent)
}

// SetGeolocation sets the position that a user context reports.
func (c *Client) SetGeolocation(ctx context.Context, userContext string, position Coordinates) error {
	return c.emulate(ctx, "emulation.setGeolocationOverride", userContext, "coordinates", position)
}

// SetColorScheme sets prefers-color-scheme to "dark" or "light".
func (c *Client) SetColorScheme(ctx context.Context, userContext, scheme string) error {
	return c.emulate(ctx, "emulation.setMediaFeaturesOverride", userContext, "features", object{"prefers-color-scheme": scheme})
}

// SetTouch makes a user context report a touch screen, or none.
func (c *Client) SetTouch(ctx context.Context, userContext string, touch bool) error {
	var points any
	if touch {
		points = 1
	}
	return c.emulate(ctx, "emulation.setTouchOverride", userContext, "maxTouchPoints", points)
}

// SetOffline takes a user context off the network, or back on.
func (c *Client) SetOffline(ctx context.Context, userContext string, offline bool) error {
	var conditions any
	if offline {
		conditions = object{"type": "offline"}
	}
	return c.emulate(ctx, "emulation.setNetworkConditions", userContext, "networkConditions", conditions)
}

// SetLocale sets the locale of a user context.
func (c *Client) SetLocale(ctx context.Context, userContext, locale string) error {
	return c.emulate(ctx, "emulation.setLocaleOverride", userContext, "locale", locale)
}

// SetTimezone sets the time zone of a user context.
func (c *Client) SetTimezone(ctx context.Context, userContext, timezone string) error {
	return c.emulate(ctx, "emulation.setTimezoneOverride", userContext, "timezone", timezone)
}

// AddPageScript runs a function in the page's own realm, in each new document of a user context.
func (c *Client) AddPageScript(ctx context.Context, userContext, declaration string) error {
	return c.emulate(ctx, "script.addPreloadScript", userContext, "functionDeclaration", declaration)
}

package bidi

import "context"

type object = map[string]any

// SessionInfo is what a new session says of its browser.
type SessionInfo struct {
	BrowserName    string `json:"browserName"`
	BrowserVersion string `json:"browserVersion"`
}

// NewSession starts a session with the given required capabilities.
func (c *Client) NewSession(ctx context.Context, capabilities map[string]any) (SessionInfo, error) {
	var result struct{ Capabilities SessionInfo }
	err := c.Call(ctx, "session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, &result)
	return result.Capabilities, err
}

// Subscribe asks for the named events from every context.
func (c *Client) Subscribe(ctx context.Context, events ...string) error {
	var sent []string
	c.mu.Lock()
	for _, event := range events {
		if sources, derived := c.sources[event]; derived {
			sent = append(sent, sources...)
		} else {
			sent = append(sent, event)
		}
	}
	c.mu.Unlock()
	return c.Call(ctx, "session.subscribe", object{"events": sent}, nil)
}

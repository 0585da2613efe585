package bidi

import "context"

// Proxy is a manual proxy configuration.
type Proxy struct {
	ProxyType string   `json:"proxyType"`
	HTTPProxy string   `json:"httpProxy"`
	SSLProxy  string   `json:"sslProxy"`
	NoProxy   []string `json:"noProxy,omitempty"`
}

// UserContextOptions configures a user context.
type UserContextOptions struct {
	Proxy               Proxy `json:"proxy"`
	AcceptInsecureCerts bool  `json:"acceptInsecureCerts"`
}

// CreateUserContext makes a set of tabs with storage of its own, and returns its id.
func (c *Client) CreateUserContext(ctx context.Context, options UserContextOptions) (string, error) {
	var result struct{ UserContext string }
	err := c.Call(ctx, "browser.createUserContext", options, &result)
	return result.UserContext, err
}

// RemoveUserContext closes a user context's tabs and discards its storage.
func (c *Client) RemoveUserContext(ctx context.Context, userContext string) error {
	return c.Call(ctx, "browser.removeUserContext", object{"userContext": userContext}, nil)
}

// SetDownloadFolder sends the downloads of a user context to a folder. With no folder, every download fails.
func (c *Client) SetDownloadFolder(ctx context.Context, userContext, folder string) error {
	behavior := object{"type": "denied"}
	if folder != "" {
		behavior = object{"type": "allowed", "destinationFolder": folder}
	}
	return c.Call(ctx, "browser.setDownloadBehavior", object{"downloadBehavior": behavior, "userContexts": []string{userContext}}, nil)
}

package bidi

import "context"

// GrantPermission grants a named permission to an origin in a user context.
func (c *Client) GrantPermission(ctx context.Context, userContext, origin, name string) error {
	return c.Call(ctx, "permissions.setPermission", object{
		"descriptor": object{"name": name}, "state": "granted", "origin": origin, "userContext": userContext,
	}, nil)
}

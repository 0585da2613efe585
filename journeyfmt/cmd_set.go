package journeyfmt

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// SetViewport sets the viewport's size in CSS pixels.
type SetViewport struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Scale is the device pixel ratio, 1 if not given.
	Scale float64 `json:"scale"`
}

// SetMedia sets the preferred colour scheme.
type SetMedia struct {
	// Scheme is "dark" or "light".
	Scheme string `json:"scheme"`
}

// SetDevice imitates a device.
type SetDevice struct {
	Device Device `json:"device"`
}

// SetGeo sets the position that the page is told, in degrees.
type SetGeo struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// SetOffline cuts the network off, or brings it back.
type SetOffline struct {
	Offline bool `json:"offline"`
}

// SetHeaders replaces the extra request headers.
type SetHeaders struct {
	// Headers has valid names, as written and distinct whatever their case, and valid values. It may be empty.
	Headers map[string]string `json:"headers"`
}

// SetUserAgent sets the user agent.
type SetUserAgent struct {
	UserAgent string `json:"userAgent"`
}

// SetCredentials sets the user and password for HTTP authentication.
type SetCredentials struct {
	User Text `json:"user"`
	// Password is always a reference.
	Password Text `json:"password"`
}

func (SetViewport) kind() string    { return "setViewport" }
func (SetMedia) kind() string       { return "setMedia" }
func (SetDevice) kind() string      { return "setDevice" }
func (SetGeo) kind() string         { return "setGeo" }
func (SetOffline) kind() string     { return "setOffline" }
func (SetHeaders) kind() string     { return "setHeaders" }
func (SetUserAgent) kind() string   { return "setUserAgent" }
func (SetCredentials) kind() string { return "setCredentials" }

func parseSetViewport(p *parser) Command {
	c := SetViewport{
		Width:  p.integer(p.next("a width"), "the width", 1, maxViewport),
		Height: p.integer(p.next("a height"), "the height", 1, maxViewport),
		Scale:  1,
	}
	if p.more() {
		c.Scale = p.decimal(p.next("a scale"), "the scale", 0.1, maxScale)
	}
	return c
}

func parseSetMedia(p *parser) Command {
	return SetMedia{Scheme: choice(p, p.next("a colour scheme"), "colour scheme", "dark", "light")}
}

func parseSetDevice(p *parser) Command { return SetDevice{Device: p.device(p.next("a device's name"))} }

func parseSetGeo(p *parser) Command {
	return SetGeo{
		Latitude:  p.decimal(p.next("a latitude"), "the latitude", -90, 90),
		Longitude: p.decimal(p.next("a longitude"), "the longitude", -180, 180),
	}
}

func parseSetOffline(p *parser) Command {
	return SetOffline{Offline: !p.more() || choice(p, p.next("on or off"), "setting", "on", "off") == "on"}
}

// connectionHeaders steer or frame a request. A journey that set Host could reach a site that the allow list never saw.
var connectionHeaders = []string{
	"host", "connection", "content-length", "transfer-encoding", "upgrade", "te", "trailer", "keep-alive",
	"proxy-connection", "proxy-authorization",
}

func parseSetHeaders(p *parser) Command {
	t := p.next("a JSON object")
	var object map[string]any
	if err := json.Unmarshal([]byte(p.literal(t)), &object); err != nil || object == nil {
		p.fail(t, `the headers must be a JSON object inside single quotes, such as '{"x-test": "1"}'`)
	}
	c := SetHeaders{Headers: map[string]string{}}
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		value, isString := object[name].(string)
		lower := strings.ToLower(name)
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			p.fail(t, "%s is not a header's name; use letters, digits and hyphens", quoted(name))
		case slices.Contains(connectionHeaders, lower):
			p.fail(t, "the header %s belongs to the connection and cannot be set; remove it", quoted(name))
		case seen[lower]:
			p.fail(t, "the header %s is given twice; keep one", quoted(name))
		case !isString:
			p.fail(t, "the value of the header %s must be a JSON string; put double quotes round it", quoted(name))
		case !httpguts.ValidHeaderFieldValue(value):
			p.fail(t, "the value of the header %s holds a line break or a control character; remove it", quoted(name))
		case strings.Contains(value, referencePrefix):
			p.fail(t, "the header %s would send its $env: reference unread; for a login, use set credentials", quoted(name))
		}
		seen[lower], c.Headers[name] = true, value
	}
	return c
}

func parseSetUserAgent(p *parser) Command {
	t := p.next("a user agent")
	agent := p.filled(t, "a user agent")
	if !httpguts.ValidHeaderFieldValue(agent) {
		p.fail(t, "the user agent holds a line break or a control character; remove it")
	}
	return SetUserAgent{UserAgent: agent}
}

func parseSetCredentials(p *parser) Command {
	user, password := p.next("a user"), p.next("a password")
	own := place{references: true}
	c := SetCredentials{User: p.textIn(user, own), Password: p.textIn(password, own)}
	if uses := p.uses(password); len(uses) != 1 || uses[0].String() != password.text {
		// Only a variable can turn out to be a reference, and a literal must not wait to be refused.
		clear(p.undecided)
	}
	if !c.Password.IsReference() {
		p.fail(password, "the password must be a reference, so that it stays out of the journey; put it in a variable and write $env:NAME")
	}
	// The usual message would repeat the argument, which may be a password.
	if p.more() {
		p.fail(p.rest[0], "too many arguments; write: %s", p.usage)
	}
	return c
}

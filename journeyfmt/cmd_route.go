package journeyfmt

import "net/http"

// Route is `network route`. It answers the data requests that match, in their server's place.
type Route struct {
	Glob string `json:"glob"`
	// Method is in upper case, or empty for any.
	Method string `json:"method,omitempty"`
	// Status is 0 with Abort, and where the route only delays the server's own answer.
	Status int    `json:"status,omitempty"`
	Body   string `json:"body,omitempty"`
	// File is as written. Keeping it inside the journey's folder is up to the caller.
	File  string `json:"file,omitempty"`
	Delay Millis `json:"delayMs,omitempty"`
	Abort bool   `json:"abort,omitempty"`
}

// Unroute is `network unroute`. It ends the routes with that very glob, or all if Glob is empty.
type Unroute struct {
	Glob string `json:"glob,omitempty"`
}

func (Route) kind() string   { return "route" }
func (Unroute) kind() string { return "unroute" }

const (
	routeUsage = "GLOB [--method M] [--status N] [--body TEXT|--file FILE] [--delay TIME] [--abort]"
	routeFlags = "--method= --status= --body= --file= --delay= --abort"
)

func parseRoute(p *parser) Command {
	glob := p.next("a URL pattern")
	c := Route{Glob: p.filledIn(glob, "a URL pattern", globText), Method: p.method(), Abort: p.has("--abort")}
	if t, ok := p.option("--delay"); ok {
		c.Delay = p.millis(t, "the delay", 1)
	}
	if c.Abort {
		for _, flag := range []string{"--status", "--body", "--file"} {
			p.refuseFlag(flag, "cannot be combined with --abort")
		}
		return c
	}
	if t, ok := p.option("--body"); ok {
		p.refuseFlag("--file", "cannot be combined with --body")
		c.Status, c.Body = http.StatusOK, p.literalIn(t, plainText)
	} else if t, ok := p.option("--file"); ok {
		c.Status, c.File = http.StatusOK, p.filled(t, "a path")
	}
	if t, ok := p.option("--status"); ok {
		if c.Status = p.integer(t, "the status", 200, 599); c.Status == http.StatusProxyAuthRequired {
			p.fail(t, "407 is a proxy's answer, which a page never sees; use 401 or --abort")
		}
	}
	if c.Status == 0 && c.Delay == 0 {
		p.fail(glob, "the route does nothing; add --status, --body, --file, --delay or --abort")
	}
	return c
}

func parseUnroute(p *parser) Command {
	if !p.more() {
		return Unroute{}
	}
	return Unroute{Glob: p.filledIn(p.next("a URL pattern"), "a URL pattern", globText)}
}

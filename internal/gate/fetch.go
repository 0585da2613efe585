package gate

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// Fetch makes one request without a body, judged and sent as the browser's are, but with no cookies and not logged.
// Of the hooks it calls Judge and Refused. URLs are as the user sees them, and location is absolute, or empty if the
// response has none. A refusal is a [*RefusedError].
func (g *Gate) Fetch(ctx context.Context, method, url string) (status int, location string, err error) {
	if !g.enter() {
		return 0, "", errors.New("the gate is closed")
	}
	defer g.running.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(g.ctx, cancel)()

	x, err := g.exchangeFor(ctx, method, url)
	if err != nil {
		return 0, "", err
	}
	if d := g.config.Judge(ctx, x.request); !d.Allowed() {
		return 0, "", &RefusedError{d}
	}
	out := x.in.Clone(ctx)
	out.Body = nil
	res, err := x.RoundTrip(out)
	if err != nil {
		return 0, "", x.fetchFailure(err)
	}
	_ = res.Body.Close()
	if location = res.Header.Get("Location"); location != "" {
		next, err := policy.ResolveURL(x.request.BrowserURL, location)
		if err != nil {
			return 0, "", fmt.Errorf("bad redirect: %w", err)
		}
		location = g.config.Files.Display(next)
	}
	return res.StatusCode, location, nil
}

func (g *Gate) exchangeFor(ctx context.Context, method, url string) (*exchange, error) {
	u, err := whatwg.Parse(g.config.Files.ToBrowser(url))
	if err != nil || u.Scheme() != "http" && u.Scheme() != "https" || u.Username() != "" || u.Password() != "" {
		// The policy has the better words for most of these.
		r := &Request{Method: method, URL: url, BrowserURL: url, Type: "Other", Fetched: true}
		r.body = &requestBody{recorder: recorder{source: http.NoBody}}
		d := g.config.Judge(ctx, r)
		if d.Allowed() {
			d = r.refusal(rule.URLForm, "only http, https and local file URLs can be fetched")
			g.reportRefusal(r, d)
		}
		return nil, &RefusedError{d}
	}
	from, err := parseOrigin(u.Scheme(), u.Host())
	if err != nil {
		return nil, err
	}
	to := target{from, strings.TrimPrefix(u.Href(true), from.prefix(false))}
	header := http.Header{"Accept": {"*/*"}, "User-Agent": {g.browserUserAgent()}}
	in := &http.Request{Method: method, URL: to.url(false), Header: header, Body: http.NoBody}
	x := g.newExchange(in.WithContext(ctx), to)
	x.request.Fetched = true
	return x, nil
}

func (x *exchange) fetchFailure(err error) error {
	x.noteFailure(err)
	if d, refused := x.refusalIn(err); refused {
		return &RefusedError{d}
	}
	if err := x.in.Context().Err(); err != nil {
		return err
	}
	return errors.New(x.entry.Error)
}

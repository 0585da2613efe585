package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/gate"
)

// bareLoad loads a page in the browser as jr starts it, but subscribes to no event, intercepts nothing, and
// reaches the site directly. The only proxy is the dead end, which refuses the browser's own traffic.
func (r *rig) bareLoad(engine string, l load) contender {
	return contender{engine: engine, run: func(ctx context.Context) (sample, error) {
		ctx, cancel := context.WithTimeout(ctx, runLimit)
		defer cancel()
		deadEnd, err := gate.DeadEnd()
		if err != nil {
			return sample{}, err
		}
		defer deadEnd.Close()
		browser, err := r.startBare(ctx, engine, deadEnd.Addr())
		if err != nil {
			return sample{}, err
		}
		defer browser.Close()
		if err := visit(ctx, browser.Client, directToSite(engine, deadEnd.Addr()), r.site.URL+l.path); err != nil {
			return sample{}, err
		}
		return r.site.awaitLoad(ctx, l)
	}}
}

func (r *rig) startBare(ctx context.Context, engine, deadEnd string) (*engines.Browser, error) {
	installed := r.browsers[engine]
	if engine == "webkit" {
		// The adapter insists on a proxy, so the site's exception goes on MiniBrowser's command line.
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' --ignore-host=%s \"$@\"\n", strings.ReplaceAll(installed.Browser, "'", `'\''`), siteHost)
		installed.Browser = filepath.Join(r.dir, "MiniBrowser")
		if err := os.WriteFile(installed.Browser, []byte(script), 0o700); err != nil {
			return nil, err
		}
	}
	return installed.Start(ctx, installed.Installation, engines.Options{DeadEnd: deadEnd})
}

// directToSite is a user context's proxy setting. Firefox loads nothing with the site on
// the noProxy list, and Chromium loads nothing with the type "direct".
func directToSite(engine, deadEnd string) map[string]any {
	if engine == "firefox" {
		return map[string]any{"proxyType": "direct"}
	}
	return map[string]any{"proxyType": "manual", "httpProxy": deadEnd, "sslProxy": deadEnd, "noProxy": []string{siteHost}}
}

func visit(ctx context.Context, client *bidi.Client, proxy map[string]any, url string) error {
	var created struct{ UserContext string }
	if err := client.Call(ctx, "browser.createUserContext", map[string]any{"proxy": proxy}, &created); err != nil {
		return err
	}
	userContext := created.UserContext
	if err := client.SetViewport(ctx, userContext, bidi.Viewport{Width: 1280, Height: 720}, 1); err != nil {
		return err
	}
	tab, err := client.CreateTab(ctx, userContext)
	if err != nil {
		return err
	}
	return client.Navigate(ctx, tab, url)
}

// Package firefox starts Firefox, which speaks BiDi itself.
package firefox

import (
	"context"
	"path/filepath"
	"regexp"

	"github.com/jr-runner/jr/engines"
)

// Engine is the Firefox engine.
type Engine struct{}

// Name implements engines.Engine.
func (Engine) Name() string { return "firefox" }

// Gaps implements engines.Engine.
func (Engine) Gaps() []engines.Gap {
	return []engines.Gap{
		{Feature: "metrics", Reason: "the counters are Chromium's own"},
		{Feature: "timings first-paint", Reason: "it reports only the first contentful paint"},
		{Feature: "vitals cls", Reason: "it does not report layout shifts"},
	}
}

// Find implements engines.Engine.
func (Engine) Find(path string) (engines.Installation, error) {
	browser, err := engines.Program{
		Name: "Firefox",
		Places: []string{
			"firefox-esr", "firefox",
			"/Applications/Firefox.app/Contents/MacOS/firefox", "~/Applications/Firefox.app/Contents/MacOS/firefox",
		},
		Debian: "sudo apt-get install firefox-esr",
		MacOS:  "brew install --cask firefox",
	}.Find(path)
	return engines.Installation{Browser: browser}, err
}

// Start implements engines.Engine.
func (Engine) Start(ctx context.Context, installed engines.Installation, options engines.Options) (*engines.Browser, error) {
	return engines.Launch(func(group *engines.Group) (*engines.Browser, error) {
		if err := copyWarmProfile(ctx, installed.Browser, options, profileIn(group)); err != nil {
			return nil, err
		}
		browser, _, err := start(ctx, group, installed.Browser, options)
		return browser, err
	})
}

func profileIn(group *engines.Group) string { return filepath.Join(group.Dir, "profile") }

var listening = regexp.MustCompile(`WebDriver BiDi listening on ws://127\.0\.0\.1:(\d+)\s`)

func start(ctx context.Context, group *engines.Group, binary string, options engines.Options) (*engines.Browser, *engines.Process, error) {
	if err := writePrefs(profileIn(group), options); err != nil {
		return nil, nil, err
	}
	// System access is for emulation, crashes and downloads. Firefox allows one session, and jr holds it.
	args := []string{"--no-remote", "--profile", profileIn(group), "--remote-debugging-port", "0", "--remote-allow-system-access"}
	if !options.Headed {
		args = append(args, "--headless")
	}
	cmd := group.Command(options.Headed, binary, args...)
	cmd.Env = append(cmd.Env, "MOZ_CRASHREPORTER_DISABLE=1",
		// This lets the prefs switch off the settings server.
		"MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	process, err := group.Start(cmd)
	if err != nil {
		return nil, nil, err
	}
	client, err := group.Connect(ctx, process, listening)
	if err != nil {
		return nil, nil, err
	}
	session, err := client.NewSession(ctx, map[string]any{
		"unhandledPromptBehavior": map[string]string{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"},
	})
	if err != nil {
		return nil, nil, err
	}
	if err := inBrowserWindow(ctx, client, refuseDownloadsEarly, 0); err != nil {
		return nil, nil, err
	}
	if err := inBrowserWindow(ctx, client, stopWatchingWorkers, 0); err != nil {
		return nil, nil, err
	}
	provideEmulation(client)
	go failOnCrash(context.WithoutCancel(ctx), client)
	return &engines.Browser{Client: client, Version: func() string { return session.BrowserVersion }, MouseByFrame: true}, process, nil
}

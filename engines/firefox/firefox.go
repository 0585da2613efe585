// Package firefox starts Firefox, which speaks BiDi itself.
package firefox

import (
	"context"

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
		firefox, err := preflight(ctx, group, installed.Browser)
		if err != nil {
			return nil, err
		}
		if err := copyWarmProfile(ctx, firefox, options, profileIn(group)); err != nil {
			return nil, err
		}
		browser, _, err := start(ctx, group, firefox, options)
		return browser, err
	})
}

// Package chromium makes Chromium, Chrome and Edge speak BiDi, which they do not themselves.
//
// The adapter carries out the commands that jr uses over the browser's DevTools pipe. With
// JR_CHROMEDRIVER=PATH, that chromedriver does the translating instead.
package chromium

import (
	"context"
	"errors"
	"os"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/chromium/internal/chromedriver"
)

// Engine is the Chromium engine.
type Engine struct{}

var minVersion = engines.MinVersion{Program: "Chromium", Version: "150"}

var (
	headlessShell = engines.Program{Places: []string{"chromium-headless-shell", "chrome-headless-shell"}}
	fullBrowser   = engines.Program{
		Name: "Chromium",
		Places: []string{
			"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "microsoft-edge-stable",
			"/Applications/Chromium.app/Contents/MacOS/Chromium",
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		},
		Debian: "sudo apt-get install chromium-headless-shell",
		MacOS:  "brew install --cask google-chrome",
	}
	driver = engines.Program{
		Name:   "JR_CHROMEDRIVER's program",
		Debian: "sudo apt-get install chromium-driver",
		MacOS:  "brew install --cask chromedriver",
	}
)

// Name implements engines.Engine.
func (Engine) Name() string { return "chromium" }

// Gaps implements engines.Engine.
func (Engine) Gaps() []engines.Gap { return nil }

// Find implements engines.Engine. It prefers the headless shell, which starts faster.
func (Engine) Find(path string) (engines.Installation, error) {
	var found engines.Installation
	var err error
	found.Windowed, err = fullBrowser.Find(path)
	found.Browser = found.Windowed
	if shell, shellErr := headlessShell.Find(""); path == "" && shellErr == nil {
		found.Browser, err = shell, nil
	}
	if named := os.Getenv("JR_CHROMEDRIVER"); named != "" && err == nil {
		found.Driver, err = driver.Find(named)
	}
	return found, err
}

// Start implements engines.Engine.
func (Engine) Start(ctx context.Context, installed engines.Installation, options engines.Options) (*engines.Browser, error) {
	binary := installed.Browser
	if options.Headed {
		if binary = installed.Windowed; binary == "" {
			return nil, errors.New("only Chromium's headless shell is installed, and it has no window; to install the browser: sudo apt-get install chromium")
		}
	}
	return engines.Launch(func(group *engines.Group) (_ *engines.Browser, err error) {
		if err := group.Isolate(ctx, options, binary, installed.Driver); err != nil {
			return nil, err
		}
		var version string
		browser := &engines.Browser{Version: func() string { return version }, Unproxied: []string{"<-loopback>"}}
		if args := flags(group.Dir, options); installed.Driver == "" {
			browser.Client, version, err = launch(ctx, group, group.Command(options.Headed, binary, args...), options.Headed)
		} else {
			browser.Client, version, err = chromedriver.Start(ctx, group, chromedriver.Config{
				Driver: installed.Driver, Browser: binary, Flags: args, Headed: options.Headed,
			})
		}
		if err != nil {
			return nil, err
		}
		group.OnClose(browser.Client.Close)
		return browser, minVersion.Check(version)
	})
}

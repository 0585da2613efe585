// Package chromium starts Chromium through chromedriver, which gives it a BiDi endpoint.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
)

// Engine is the Chromium engine.
type Engine struct{}

const install = "sudo apt-get install chromium-headless-shell chromium-driver"

var (
	headlessShell = engines.Program{Places: []string{"chromium-headless-shell", "chrome-headless-shell"}}
	fullBrowser   = engines.Program{
		Name: "Chromium",
		Places: []string{
			"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
			"/Applications/Chromium.app/Contents/MacOS/Chromium",
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		},
		Debian: install,
		MacOS:  "brew install --cask google-chrome chromedriver",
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
	if err != nil {
		return found, err
	}
	found.Driver, err = engines.Program{
		Name:   "chromedriver",
		Places: []string{filepath.Join(filepath.Dir(found.Browser), "chromedriver"), "chromedriver"},
		Debian: install,
		MacOS:  "brew install --cask chromedriver",
	}.Find("")
	return found, err
}

var listening = regexp.MustCompile(`started successfully on port (\d+)\.`)

// Start implements engines.Engine.
func (Engine) Start(ctx context.Context, installed engines.Installation, options engines.Options) (*engines.Browser, error) {
	binary := installed.Browser
	if options.Headed {
		if binary = installed.Windowed; binary == "" {
			return nil, errors.New("only Chromium's headless shell is installed, and it has no window; to install the browser: sudo apt-get install chromium")
		}
	}
	return engines.Launch(func(group *engines.Group) (*engines.Browser, error) {
		client, err := startDriver(ctx, group, installed.Driver, options.Headed)
		if err != nil {
			return nil, err
		}
		session, err := client.NewSession(ctx, map[string]any{
			"unhandledPromptBehavior": map[string]string{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"},
			// Otherwise a copy of each response is kept for DevTools.
			"goog:disableNetworkDurableMessages": true,
			"goog:chromeOptions": map[string]any{
				"binary":          binary,
				"args":            flags(group.Dir, options),
				"excludeSwitches": []string{"enable-logging"},
			},
		})
		if err != nil {
			return nil, explain(err, installed.Driver, binary)
		}
		quietMapper(ctx, client)
		if err := failOnCrash(ctx, client); err != nil {
			return nil, err
		}
		mendPopups(client)
		mendWorkers(client)
		deriveLog(client)
		client.Provide(bidi.MetricsMethod, metrics(client))
		return &engines.Browser{Client: client, Version: func() string { return session.BrowserVersion }, Unproxied: []string{"<-loopback>"}}, nil
	})
}

// startDriver allows for chromedriver's way of finding a port: it takes one that is free for IPv6, and exits if that is in use for IPv4.
func startDriver(ctx context.Context, group *engines.Group, path string, headed bool) (*bidi.Client, error) {
	for attempt := 1; ; attempt++ {
		driver, err := group.Start(group.Command(headed, path, "--port=0"))
		if err != nil {
			return nil, err
		}
		client, err := group.Connect(ctx, driver, listening)
		if err == nil || attempt == 20 || !strings.Contains(err.Error(), "port not available") {
			return client, err
		}
	}
}

var mismatch = regexp.MustCompile(`only supports \w+ version (\d+)\s+Current browser version is (\d+)`)

func explain(err error, driver, browser string) error {
	if versions := mismatch.FindStringSubmatch(err.Error()); versions != nil {
		return fmt.Errorf("%s is for Chromium %s, but %s is version %s; install the two at the same version",
			driver, versions[1], browser, versions[2])
	}
	if remote := new(bidi.Error); errors.As(err, &remote) {
		return fmt.Errorf("%s did not start (%s); if it needs its sandbox helper: sudo apt-get install chromium-sandbox", browser, remote.Message)
	}
	return err
}

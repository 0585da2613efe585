// Package chromedriver starts Chromium through chromedriver, whose translation of BiDi is a second opinion on jr's own.
package chromedriver

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
)

// Config says what to start.
type Config struct {
	Driver, Browser string
	Flags           []string
	Headed          bool
}

// Start starts the driver and the browser in a group, and returns the connection and the browser's version.
func Start(ctx context.Context, group *engines.Group, config Config) (*bidi.Client, string, error) {
	client, err := startDriver(ctx, group, config)
	if err != nil {
		return nil, "", err
	}
	session, err := client.NewSession(ctx, map[string]any{
		"unhandledPromptBehavior": map[string]string{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"},
		// Otherwise a copy of each response is kept for DevTools.
		"goog:disableNetworkDurableMessages": true,
		"goog:chromeOptions": map[string]any{
			"binary":          config.Browser,
			"args":            config.Flags,
			"excludeSwitches": []string{"enable-logging"},
		},
	})
	if err != nil {
		return nil, "", explain(err, config)
	}
	quietMapper(ctx, client)
	if err := failOnCrash(ctx, client); err != nil {
		return nil, "", err
	}
	mendPopups(client)
	mendWorkers(client)
	deriveLog(client)
	client.Provide(bidi.MetricsMethod, metrics(client))
	return client, session.BrowserVersion, nil
}

// startDriver allows for chromedriver's way of finding a port: it takes one that is free for IPv6, and exits if that is in use for IPv4.
func startDriver(ctx context.Context, group *engines.Group, config Config) (*bidi.Client, error) {
	listening := regexp.MustCompile(`started successfully on port (\d+)\.`)
	for attempt := 1; ; attempt++ {
		driver, err := group.Start(group.Command(config.Headed, config.Driver, "--port=0"))
		if err != nil {
			return nil, err
		}
		client, err := group.Connect(ctx, driver, listening)
		if err == nil || attempt == 20 || !strings.Contains(err.Error(), "port not available") {
			return client, err
		}
	}
}

func explain(err error, config Config) error {
	mismatch := regexp.MustCompile(`only supports \w+ version (\d+)\s+Current browser version is (\d+)`)
	if versions := mismatch.FindStringSubmatch(err.Error()); versions != nil {
		return fmt.Errorf("%s is for Chromium %s, but %s is version %s; install the two at the same version",
			config.Driver, versions[1], config.Browser, versions[2])
	}
	if remote := new(bidi.Error); errors.As(err, &remote) {
		return fmt.Errorf("%s did not start (%s); if it needs its sandbox helper: sudo apt-get install chromium-sandbox", config.Browser, remote.Message)
	}
	return err
}

package main

import (
	"errors"
	"time"

	"github.com/jr-runner/jr/internal/host"
)

// hostFlags fix a host's policy, for start and mcp.
type hostFlags struct {
	Allow     []string `short:"a" sep:"none" placeholder:"PATTERN" help:"The only hosts that may be reached: host, host:port or *.host (subdomains only). Repeatable, and takes commas. Default: any http(s) host."`
	Secret    []string `placeholder:"NAME" help:"A variable that steps may use, as $$env:NAME. Repeatable, and takes commas."`
	UploadDir string   `placeholder:"DIR" help:"The only folder that upload reads from."`
	Artifacts string   `placeholder:"DIR" help:"The only folder that steps write files to."`
	State     string   `placeholder:"FILE" help:"Keep the allowed hosts' cookies and storage in this file, and start with those it has. It reads Playwright's too."`
	Mocks     bool     `help:"Let network route answer data requests in a server's place."`
	guardFlags
	browserFlags
}

// config reads the flags. Its errors are usage errors, or say that the browser is missing.
func (f *hostFlags) config(g *globals) (host.Config, error) {
	options, err := optionsFrom(f.guardFlags, f.browserFlags)
	if err != nil {
		return host.Config{}, err
	}
	options.Allow, options.Artifacts, options.Mocks, options.State = f.Allow, f.Artifacts, f.Mocks, f.State
	options.Isolate = g.Isolate
	config := host.Config{Options: options, Secrets: f.Secret, UploadDir: f.UploadDir}
	// A bad pattern is reported as such, also where no browser is installed.
	if _, err := host.New(config); err != nil {
		return config, usage(err)
	}
	config.Installed, err = g.oneEngine(f.Headed)
	return config, err
}

func parseIdleTimeout(text string) (time.Duration, error) {
	timeout, err := parseTime(text)
	if err != nil || timeout < 0 {
		return 0, usage(errors.New("--idle-timeout is a time such as 90s, 30m or 2h, or 0 for never"))
	}
	return timeout, nil
}

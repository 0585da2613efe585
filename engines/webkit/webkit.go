// Package webkit makes WebKitGTK speak BiDi, which no release of it does.
//
// The adapter carries out the commands that jr uses with three tools: classic
// WebDriver for input, windows and dialogs; the Web Inspector for scripts and
// events; and the gate, whose pauses stand in for network interception. Each
// user context is a MiniBrowser of its own.
package webkit

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/lazy"
)

// Engine is the WebKit engine.
type Engine struct{}

// Name implements engines.Engine.
func (Engine) Name() string { return "webkit" }

// Gaps implements engines.Engine.
func (Engine) Gaps() []engines.Gap {
	return []engines.Gap{
		{Feature: "click --button middle", Reason: "its driver cannot release that button"},
		{Feature: "dialog dismiss beforeunload", Reason: "it leaves a page without waiting for the answer"},
		{Feature: "metrics", Reason: "the counters are Chromium's own"},
		{Feature: "set device styles", Reason: "to a style sheet's pointer and hover queries it still has a mouse, though not to matchMedia"},
		{Feature: "set timezone", Reason: "it reads its time zone once, from TZ in jr's environment"},
		{Feature: "timings first-paint", Reason: "it reports only the first contentful paint"},
		{Feature: "vitals lcp", Reason: "it does not report the largest contentful paint"},
		{Feature: "vitals cls", Reason: "it does not report layout shifts"},
		{Feature: "vitals inp", Reason: "it does not report event timing"},
	}
}

func program(name string, places ...string) engines.Program {
	return engines.Program{
		Name: name, Places: places,
		Debian: "sudo apt-get install webkit2gtk-driver xvfb",
		MacOS:  "use Linux, in a container or a virtual machine: this engine is WebKitGTK, not Safari",
	}
}

var (
	driverProgram  = program("WebKitWebDriver", "WebKitWebDriver")
	xvfbProgram    = program("Xvfb", "Xvfb")
	browserProgram = program("WebKit's MiniBrowser",
		"/usr/lib/*/webkit2gtk-4.1/MiniBrowser", "/usr/libexec/webkit2gtk-4.1/MiniBrowser", "/usr/lib/webkit2gtk-4.1/MiniBrowser", "MiniBrowser")
)

// Find implements engines.Engine.
func (Engine) Find(path string) (engines.Installation, error) {
	var found engines.Installation
	var err error
	if found.Browser, err = browserProgram.Find(path); err != nil {
		return found, err
	}
	if found.Driver, err = driverProgram.Find(""); err != nil {
		return found, err
	}
	_, err = xvfbProgram.Find("")
	return found, err
}

// Start implements engines.Engine.
func (Engine) Start(ctx context.Context, installed engines.Installation, options engines.Options) (*engines.Browser, error) {
	if options.Headed && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, errors.New("a headed WebKit needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set")
	}
	return engines.Launch(func(group *engines.Group) (*engines.Browser, error) {
		// If it is missing, starting the display says so.
		xvfb, _ := xvfbProgram.Find("")
		if err := group.Isolate(ctx, options, installed.Browser, installed.Driver, xvfb); err != nil {
			return nil, err
		}
		a := newAdapter(installed, group)
		a.registry = newRegistry(group)
		group.OnClose(a.Close)
		if !options.Headed {
			display, err := startDisplay(ctx, group)
			if err != nil {
				return nil, err
			}
			a.display = display
			go a.failOnExit(a.Life, display.process)
		}
		version := sync.OnceValue(func() string { return a.version(group) })
		return &engines.Browser{Client: bidi.NewClient(a), Version: version, Pauser: a, OnlyLeftButton: true}, nil
	})
}

// minVersion only explains a start that has failed. Asking first would cost every start a second MiniBrowser.
var minVersion = engines.MinVersion{Program: "WebKitGTK", Version: "2.50"}

var printedVersion = lazy.Regexp(`(?m)^WebKitGTK \S+`)

func (a *adapter) version(group *engines.Group) string {
	cmd := group.Command(a.display == nil, a.installed.Browser, "--version")
	if a.display != nil {
		cmd.Env = append(cmd.Env, a.display.environment()...)
	}
	process, err := group.Start(cmd)
	if err != nil {
		return ""
	}
	<-process.Exited()
	return engines.VersionIn(printedVersion().FindString(process.Output()))
}

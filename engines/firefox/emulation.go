package firefox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/jr-runner/jr/bidi"
)

// Values of Firefox's colour scheme and pointer capability prefs.
const (
	dark  = 0
	light = 1

	mouse = 6
)

// provideEmulation supplies two commands that Firefox lacks, from the browser's own window.
// They hold for the whole browser, which serves one user context at a time.
func provideEmulation(client *bidi.Client) {
	client.Provide("emulation.setMediaFeaturesOverride", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct{ Features map[string]string }
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		scheme := light
		if params.Features["prefers-color-scheme"] == "dark" {
			scheme = dark
		}
		return nil, inBrowserWindow(ctx, client, setColorScheme, scheme)
	})
	client.Provide("emulation.setTouchOverride", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct {
			MaxTouchPoints int
			UserContexts   []string
		}
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		if err := inBrowserWindow(ctx, client, setTouch, params.MaxTouchPoints); err != nil {
			return nil, err
		}
		return nil, client.Call(ctx, "script.addPreloadScript", map[string]any{
			"functionDeclaration": fmt.Sprintf(setTouchPoints, params.MaxTouchPoints), "userContexts": params.UserContexts,
		}, nil)
	})
}

const (
	setColorScheme = `(scheme) => Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", Number(scheme))`
	// The capabilities are a finger's or a mouse's.
	setTouch = `(points) => {
		Services.prefs.setIntPref("dom.w3c_touch_events.enabled", Math.min(points, 1));
		for (const which of ["primary", "all"]) Services.prefs.setIntPref("ui." + which + "PointerCapabilities", points > 0 ? 1 : 6);
	}`
	// Firefox takes this number only in its Responsive Design Mode, which also changes the layout.
	setTouchPoints = `() => {
		const property = Object.getOwnPropertyDescriptor(Navigator.prototype, "maxTouchPoints");
		Object.defineProperty(Navigator.prototype, "maxTouchPoints", { ...property, get: new Proxy(property.get, { apply: () => %d }) });
	}`
)

func inBrowserWindow(ctx context.Context, client *bidi.Client, function string, argument int) error {
	var tree struct{ Contexts []bidi.ContextInfo }
	if err := client.Call(ctx, "browsingContext.getTree", map[string]any{"moz:scope": "chrome", "maxDepth": 0}, &tree); err != nil {
		return err
	}
	if len(tree.Contexts) == 0 {
		return errors.New("the browser has no window")
	}
	_, err := client.CallFunction(ctx, bidi.Call{
		Target: bidi.Target{Context: tree.Contexts[0].Context}, Declaration: function, Arguments: []bidi.Value{bidi.String(strconv.Itoa(argument))},
	})
	return err
}

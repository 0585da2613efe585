package firefox

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

// Values of Firefox's colour scheme and pointer capability prefs.
const (
	dark  = 0
	light = 1

	finger = 1
	mouse  = 6
)

// provideEmulation supplies two commands that Firefox lacks by changing prefs.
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
		return nil, setPrefs(ctx, client, map[string]int{"layout.css.prefers-color-scheme.content-override": scheme})
	})
	client.Provide("emulation.setTouchOverride", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct{ MaxTouchPoints int }
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		pointer, points := mouse, -1
		if params.MaxTouchPoints > 0 {
			pointer, points = finger, params.MaxTouchPoints
		}
		return nil, setPrefs(ctx, client, map[string]int{
			"dom.w3c_touch_events.enabled":     min(params.MaxTouchPoints, 1),
			"dom.maxtouchpoints.testing.value": points,
			"ui.primaryPointerCapabilities":    pointer,
			"ui.allPointerCapabilities":        pointer,
		})
	})
}

func setPrefs(ctx context.Context, client *bidi.Client, prefs map[string]int) error {
	var tree struct{ Contexts []bidi.ContextInfo }
	if err := client.Call(ctx, "browsingContext.getTree", map[string]any{"moz:scope": "chrome", "maxDepth": 0}, &tree); err != nil {
		return err
	}
	if len(tree.Contexts) == 0 {
		return errors.New("the browser has no window")
	}
	encoded, _ := json.Marshal(prefs)
	_, err := client.CallFunction(ctx, bidi.Target{Context: tree.Contexts[0].Context},
		`(prefs) => { for (const [name, value] of Object.entries(JSON.parse(prefs))) Services.prefs.setIntPref(name, value); }`,
		bidi.String(string(encoded)))
	return err
}

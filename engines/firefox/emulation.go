package firefox

import (
	"context"
	"encoding/json"
)

// Values of Firefox's colour scheme and pointer capability prefs.
const (
	dark  = 0
	light = 1

	finger = 1
	mouse  = 6
)

// provideEmulation supplies commands that Firefox lacks, through its prefs and services.
// They hold for the whole browser, which serves one user context at a time.
func provideEmulation(system systemContext) {
	setPrefs := func(ctx context.Context, prefs map[string]int) error {
		_, err := system.run(ctx, invocation("prefs.js", prefs))
		return err
	}
	system.client.Provide("emulation.setMediaFeaturesOverride", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct{ Features map[string]string }
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		scheme := light
		if params.Features["prefers-color-scheme"] == "dark" {
			scheme = dark
		}
		return nil, setPrefs(ctx, map[string]int{"layout.css.prefers-color-scheme.content-override": scheme})
	})
	system.client.Provide("jr:emulation.showOffline", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct{ Offline bool }
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		_, err := system.run(ctx, invocation("offline.js", params.Offline))
		return nil, err
	})
	system.client.Provide("emulation.setTouchOverride", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct {
			MaxTouchPoints int
			UserContexts   []string
		}
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		touchEvents, pointer := 0, mouse
		if params.MaxTouchPoints > 0 {
			touchEvents, pointer = 1, finger
		}
		err := setPrefs(ctx, map[string]int{
			"dom.w3c_touch_events.enabled": touchEvents, "ui.primaryPointerCapabilities": pointer, "ui.allPointerCapabilities": pointer,
		})
		if err != nil {
			return nil, err
		}
		return nil, system.client.Call(ctx, "script.addPreloadScript", map[string]any{
			"functionDeclaration": "() => " + invocation("touch.js", params.MaxTouchPoints), "userContexts": params.UserContexts,
		}, nil)
	})
}

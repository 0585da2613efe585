package webkit

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

//go:embed bootstrap.js
var bootstrapModule string

var bootstrapFunction = strings.Replace(bootstrapModule, "export function", "function", 1)

// settings is what holds for every tab of a browser, future ones too.
type settings struct {
	viewport    bidi.Viewport
	scale       int
	userAgent   string
	colorScheme string
	locale      string
	preloads    []string
	scripted    scripted
}

// scripted is the emulation that bootstrap.js carries out.
type scripted struct {
	Position *bidi.Coordinates `json:"position"`
	Offline  bool              `json:"offline"`
	Touch    bool              `json:"touch"`
	Scale    float64           `json:"scale"`
}

func (b *browser) currentSettings() settings {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.settings
}

func (b *browser) update(change func(*settings), apply func(*tab) error) (any, error) {
	b.mu.Lock()
	change(&b.settings)
	b.mu.Unlock()
	for _, t := range b.openTabs() {
		if err := apply(t); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (b *browser) setUserAgent(params struct{ UserAgent string }) (any, error) {
	return b.update(func(s *settings) { s.userAgent = params.UserAgent }, (*tab).applySettings)
}

func (b *browser) setMediaFeatures(params struct{ Features map[string]string }) (any, error) {
	return b.update(func(s *settings) { s.colorScheme = params.Features["prefers-color-scheme"] }, (*tab).applySettings)
}

func (b *browser) setGeolocation(params struct{ Coordinates *bidi.Coordinates }) (any, error) {
	return b.update(func(s *settings) { s.scripted.Position = params.Coordinates }, (*tab).applySettings)
}

func (b *browser) setNetworkConditions(params struct{ NetworkConditions *struct{} }) (any, error) {
	return b.update(func(s *settings) { s.scripted.Offline = params.NetworkConditions != nil }, (*tab).applySettings)
}

func (b *browser) setTouch(params struct{ MaxTouchPoints int }) (any, error) {
	return b.update(func(s *settings) { s.scripted.Touch = params.MaxTouchPoints > 0 }, (*tab).applySettings)
}

func (t *tab) applySettings() error {
	s := t.currentSettings()
	if s.userAgent != "" {
		if err := t.call("Page.overrideUserAgent", object{"value": s.userAgent}, nil); err != nil {
			return err
		}
	}
	if s.viewport.Width > 0 {
		if err := t.call("Page.setScreenSizeOverride", s.viewport, nil); err != nil {
			return err
		}
	}
	scheme := "Light"
	if s.colorScheme == "dark" {
		scheme = "Dark"
	}
	if err := t.call("Page.overrideUserPreference", object{"name": "PrefersColorScheme", "value": scheme}, nil); err != nil {
		return err
	}
	state, err := json.Marshal(s.scripted)
	if err != nil {
		return err
	}
	bootstrap := fmt.Sprintf("(() => { %s\nbootstrap(%q, %s); })", bootstrapFunction, t.marker, state)
	if err := t.call("Page.setBootstrapScript", object{"source": t.defineWorldMaker() + bootstrap + "()" + s.preloadSource()}, nil); err != nil {
		return err
	}
	// Run again in a document, bootstrap only passes on the new state. A frame that has gone needs none.
	for _, context := range t.scriptableContexts() {
		_, _ = t.callIn(context, bootstrap)
	}
	return nil
}

func (t *tab) scriptableContexts() []string {
	_ = t.inspector.Drain(t.ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	var contexts []string
	for id, f := range t.frames {
		if page := f.document.page; page != nil && !page.scriptless {
			contexts = append(contexts, t.contextOf(id))
		}
	}
	return contexts
}

package firefox

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"slices"

	"github.com/jr-runner/jr/engines"
)

// containment leaves the proxy as the only way out.
var containment = map[string]any{
	"network.proxy.type":                                      1,
	"network.proxy.no_proxies_on":                             "",
	"network.proxy.allow_hijacking_localhost":                 true,
	"network.proxy.testing_localhost_is_secure_when_hijacked": true,
	"network.proxy.failover_direct":                           false,
	"network.proxy.allow_bypass":                              false,
	"network.dns.disabled":                                    true,
	"network.dns.disablePrefetch":                             true,
	"network.dns.native_https_query":                          false,
	"network.trr.mode":                                        5,
	"network.http.http3.enable":                               false,
	"network.webtransport.enabled":                            false,
	"media.peerconnection.ice.obfuscate_host_addresses":       false,
	"network.protocol-handler.external-default":               false,
	"network.protocol-handler.warn-external-default":          false,
	"security.OCSP.enabled":                                   0,
	"security.cert_pinning.enforcement_level":                 0,
}

// parity removes differences between engines that a journey would trip over.
var parity = map[string]any{
	"browser.sessionhistory.max_total_viewers":                   0,
	"browser.navigation.requireUserInteraction":                  false,
	"browser.chrome.site_icons":                                  false,
	"browser.link.open_newwindow":                                3,
	"browser.tabs.loadDivertedInBackground":                      true,
	"dom.min_background_timeout_value":                           4,
	"dom.min_background_timeout_value_without_budget_throttling": 4,
	"dom.timeout.enable_budget_timer_throttling":                 false,
	"dom.w3c_touch_events.enabled":                               0,
	"dom.w3c_touch_events.legacy_apis.enabled":                   true,
	"dom.confirm_repost.testing.always_accept":                   true,
	"print.enabled":                                    false,
	"devtools.jsonview.enabled":                        false,
	"dom.security.https_first":                         false,
	"dom.security.https_first_schemeless":              false,
	"intl.accept_languages":                            "en-US, en",
	"intl.locale.requested":                            "en-US",
	"layout.css.prefers-color-scheme.content-override": light,
	"pdfjs.disabled":                                   true,
	"ui.useOverlayScrollbars":                          1,
	"ui.primaryPointerCapabilities":                    mouse,
	"ui.allPointerCapabilities":                        mouse,
}

// noBackgroundWork stops work that no page needs.
var noBackgroundWork = map[string]any{
	"browser.pagethumbnails.capturing_disabled":           true,
	"browser.translations.enable":                         false,
	"browser.ml.enable":                                   false,
	"browser.sessionstore.interval":                       3_600_000,
	"browser.sessionstore.debug.no_auto_updates":          true,
	"browser.sessionstore.disable_platform_collection":    true,
	"reader.parse-on-load.enabled":                        false,
	"extensions.formautofill.addresses.enabled":           false,
	"extensions.formautofill.creditCards.enabled":         false,
	"browser.formfill.enable":                             false,
	"signon.rememberSignons":                              false,
	"toolkit.legacyUserProfileCustomizations.stylesheets": true,
	"browser.aboutwelcome.enabled":                        false,
	"browser.cache.disk.enable":                           false,
	"browser.newtab.preload":                              false,
	"browser.newtabpage.enabled":                          false,
	"browser.startup.homepage":                            "about:blank",
	"browser.startup.page":                                0,
	"browser.sessionstore.max_tabs_undo":                  0,
	"dom.ipc.processPrelaunch.enabled":                    false,
	"media.gmp-manager.updateEnabled":                     false,
	"messaging-system.rsexperimentloader.enabled":         false,
	"places.history.enabled":                              false,
	"services.settings.server":                            "data:,#remote-settings-dummy/v1",
	"toolkit.cosmeticAnimations.enabled":                  false,
	"toolkit.telemetry.enabled":                           false,
	"toolkit.telemetry.unified":                           false,
}

func fixedPrefs() []byte { return formatPrefs(containment, parity, noBackgroundWork) }

func writePrefs(profile, version string, options engines.Options) error {
	proxy, err := netip.ParseAddrPort(options.DeadEnd)
	if err != nil {
		return fmt.Errorf("the browser-wide proxy: %w", err)
	}
	if err := os.MkdirAll(filepath.Join(profile, "chrome"), 0o700); err != nil {
		return err
	}
	var styles []byte
	if !options.Headed {
		// Firefox would lay out and draw its toolbars for nobody, at each navigation.
		styles = []byte("#navigator-toolbox, #statuspanel { display: none !important }")
		if engines.Older(version, "153") {
			// Firefox 140 never finishes starting if its address bar has no layout.
			styles = []byte("#navigator-toolbox, #statuspanel { visibility: collapse !important }")
		}
	}
	if err := os.WriteFile(filepath.Join(profile, "chrome", "userChrome.css"), styles, 0o600); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(profile, "user.js"), append(fixedPrefs(), formatPrefs(map[string]any{
		"network.proxy.http": proxy.Addr(), "network.proxy.http_port": proxy.Port(),
		"network.proxy.ssl": proxy.Addr(), "network.proxy.ssl_port": proxy.Port(),
		"media.peerconnection.ice.proxy_only": !options.DirectWebRTC,
		// Firefox leaves loopback out by default, which would make a leak invisible to a witness on this machine.
		"media.peerconnection.ice.loopback": true,
		// Firefox 140 never opens a secure WebSocket through the gate if it tries HTTP/2 first.
		"network.http.http2.websockets": !engines.Older(version, "153"),
	})...), 0o600)
}

func formatPrefs(sets ...map[string]any) []byte {
	var text []byte
	for _, prefs := range sets {
		for _, name := range slices.Sorted(maps.Keys(prefs)) {
			value, _ := json.Marshal(prefs[name])
			text = fmt.Appendf(text, "user_pref(%q, %s);\n", name, value)
		}
	}
	return text
}

package chromium

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/jr-runner/jr/engines"
)

func flags(dir string, options engines.Options) []string {
	args := []string{
		"--user-data-dir=" + filepath.Join(dir, "profile"),
		// A pipe leaves no debugging port open, and the browser ends when jr does.
		"--remote-debugging-pipe",

		// Nothing leaves but through a proxy, and no name is looked up.
		"--proxy-server=" + options.DeadEnd,
		"--proxy-bypass-list=<-loopback>",
		"--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
		"--disable-quic",
		// With acceptInsecureCerts alone, service workers fail to register behind the gate.
		"--ignore-certificate-errors-spki-list=" + options.GateKey,

		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run",
		"--disable-breakpad", "--disable-crash-reporter", "--disable-default-apps", "--disable-extensions",
		"--disable-client-side-phishing-detection", "--no-default-browser-check", "--no-service-autorun",
		"--password-store=basic", "--use-mock-keychain",
		// Nothing asks a person, and nothing that a step does is held back.
		"--enable-automation", "--disable-popup-blocking", "--disable-prompt-on-repost", "--disable-hang-monitor", "--allow-pre-commit-input",
		"--disable-features=IgnoreDuplicateNavs,Prewarm,MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns,HttpsUpgrades,Translate,OptimizationHints," +
			"AutofillServerCommunication," +
			// The first holds timers back for a frame after each click. The second builds a frame's innards anew for each document.
			"DeferRendererTasksAfterInput,RenderDocument",

		// The same on every engine: going back loads the page anew, and scrollbars take no room.
		"--disable-back-forward-cache", "--hide-scrollbars",
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
		"--disable-dev-shm-usage", "--mute-audio",
	}
	if !options.DirectWebRTC {
		args = append(args, "--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	// A screenshot then waits for one frame less.
	features := "CDPScreenshotNewSurface"
	if runtime.GOOS == "linux" {
		// There the network service has no sandbox to lose, and a process less saves a tenth of the work.
		features += ",NetworkServiceInProcess2"
	}
	args = append(args, "--enable-features="+features)
	if !options.Headed {
		args = append(args, "--headless")
	}
	if os.Geteuid() == 0 && !options.Isolate {
		// Chromium refuses to start its sandbox as root. In a cell it is never root.
		args = append(args, "--no-sandbox")
	}
	return args
}

package webkit

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/tebeka/selenium"

	"github.com/jr-runner/jr/engines"
)

const contentFilter = "filter.json"

var homeFiles = map[string]string{
	// MiniBrowser saves downloads without asking. See setDownloadBehavior.
	".config/user-dirs.dirs": "XDG_DOWNLOAD_DIR=\"$HOME/downloads\"\n",
	// The toolbar would otherwise keep the window wider than a phone.
	".config/gtk-3.0/gtk.css":      "* { min-width: 0; padding: 0; margin: 0; border: 0; }\nentry { font-size: 1px; }\n",
	".config/gtk-3.0/settings.ini": "[Settings]\ngtk-cursor-blink=false\n",
	// A scrollbar takes no room, but would take the clicks on the 21 pixels under it.
	// A content filter is the only style sheet that MiniBrowser accepts, and no page can see it.
	contentFilter: `[{"trigger": {"url-filter": ".*"}, "action": {"type": "css-display-none", "selector": "::-webkit-scrollbar"}}]`,
}

// launch starts a MiniBrowser behind a proxy, and a driver for it.
func (b *browser) launch(ctx context.Context, proxy string) error {
	home, err := b.group.Root()
	if err != nil {
		return err
	}
	defer home.Close()
	for name, content := range homeFiles {
		if err := home.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := home.WriteFile(name, []byte(content), 0o600); err != nil {
			return err
		}
	}
	if _, err := b.setDownloadBehavior(downloadParams{}); err != nil {
		return err
	}
	automationPort, err := b.startMiniBrowser(ctx, proxy)
	if err != nil {
		return err
	}
	b.registry.keep()
	return b.startDriver(ctx, automationPort)
}

func (b *browser) startMiniBrowser(ctx context.Context, proxy string) (automationPort int, err error) {
	if b.inspectorPort, err = reservePort(b.group); err != nil {
		return 0, err
	}
	// WebDriver's own proxy capability would let HTTPS go direct.
	cmd := b.group.Command(b.display == nil, b.installed.Browser, "--automation", "--proxy=http://"+proxy,
		// An opener policy would move the page to a new process, where the inspector would lose it.
		"--features=-LinkDNSPrefetch,-CrossOriginOpenerPolicy", "--enable-page-cache=false", "--enable-smooth-scrolling=false",
		"--javascript-can-open-windows-automatically=true", "--content-filter="+contentFilter)
	cmd.Env = append(cmd.Env, fmt.Sprintf("WEBKIT_INSPECTOR_HTTP_SERVER=127.0.0.1:%d", b.inspectorPort),
		"WEBKIT_SKIA_ENABLE_CPU_RENDERING=1", "GIO_USE_VFS=local", "GIO_USE_NETWORK_MONITOR=base", "GST_REGISTRY="+b.registry.path,
		// WebKit takes this locale for en-US, and C.UTF-8 for a language called C.
		"LC_ALL=C")
	if b.display != nil {
		cmd.Env = append(cmd.Env, b.display.environment()...)
	}
	process, err := b.group.Start(cmd)
	if err != nil {
		return 0, err
	}
	// A driver that connects before the first tab is listed takes the listing away from the inspector.
	if err := awaitAnswer(ctx, process, urlOf(b.group, b.inspectorPort)+"/", "/socket/"); err != nil {
		return 0, err
	}
	b.processes = append(b.processes, process)
	// Later connections inherit the option from the listening sockets.
	setNoDelay(process.PID())
	if automationPort, err = otherListeningPort(process.PID(), b.inspectorPort); err != nil {
		return 0, err
	}
	return automationPort, b.group.MarkControlPort(automationPort)
}

func (b *browser) startDriver(ctx context.Context, automationPort int) error {
	port, err := reservePort(b.group)
	if err != nil {
		return err
	}
	process, err := b.group.Start(b.group.Command(false, b.installed.Driver,
		"--host=127.0.0.1", fmt.Sprintf("--port=%d", port), fmt.Sprintf("--target=127.0.0.1:%d", automationPort)))
	if err != nil {
		return err
	}
	url := urlOf(b.group, port)
	if err := awaitAnswer(ctx, process, url+"/status", "ready"); err != nil {
		return err
	}
	b.processes = append(b.processes, process)
	session, err := selenium.NewRemote(selenium.Capabilities{
		"acceptInsecureCerts": true, "pageLoadStrategy": "none", "unhandledPromptBehavior": "ignore",
	}, url)
	if err != nil {
		return fmt.Errorf("starting a WebDriver session: %w", err)
	}
	setNoDelay(process.PID())
	b.driver = newDriver(session, url)
	return nil
}

// awaitAnswer asks until a URL's answer holds the wanted text. Neither program announces that it is ready.
func awaitAnswer(ctx context.Context, process *engines.Process, url, want string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	for {
		if response, err := selenium.HTTPClient.Do(request); err == nil {
			body, _ := io.ReadAll(response.Body)
			_ = response.Body.Close()
			if strings.Contains(string(body), want) {
				return nil
			}
		}
		select {
		case <-time.After(5 * time.Millisecond):
		case <-process.Exited():
			return process.StartError()
		case <-ctx.Done():
			return fmt.Errorf("waiting for WebKit to start: %w", context.Cause(ctx))
		}
	}
}

package firefox_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/firefox"
	"github.com/jr-runner/jr/internal/browsertest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// download clicks a download link in a new user context, and returns when the browser has reported it.
func download(t *testing.T, client *bidi.Client, proxy, folder string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	userContext, err := client.CreateUserContext(ctx, bidi.UserContextOptions{Proxy: bidi.Proxy{ProxyType: "manual", HTTPProxy: proxy, SSLProxy: proxy}})
	check(t, err)
	check(t, client.SetDownloadFolder(ctx, userContext, folder))
	tab, err := client.CreateTab(ctx, userContext)
	check(t, err)
	begun := make(chan struct{}, 1)
	defer bidi.DownloadWillBegin.On(client, func(bidi.NavigationInfo) { begun <- struct{}{} })()
	_, err = client.CallFunction(ctx, bidi.Call{
		Target: bidi.Target{Context: tab}, UserActivation: true,
		Declaration: `() => Object.assign(document.createElement("a"), {href: "data:text/plain,content", download: "a.txt"}).click()`,
	})
	check(t, err)
	select {
	case <-begun:
	case <-ctx.Done():
		t.Fatal("the download was not reported")
	}
}

// A folder's time shows even a file that was deleted at once, which the conformance suite sees only by chance.
func TestADeniedDownloadIsNeverOnDisk(t *testing.T) {
	browsertest.Need(t, "firefox")
	deadEnd := httptest.NewServer(http.NotFoundHandler())
	defer deadEnd.Close()
	proxy := deadEnd.Listener.Addr().String()
	installed, err := firefox.Engine{}.Find(os.Getenv("JR_FIREFOX"))
	check(t, err)
	browser, err := firefox.Engine{}.Start(t.Context(), installed, engines.Options{DeadEnd: proxy})
	check(t, err)
	defer browser.Close()
	check(t, browser.Client.Subscribe(t.Context(), "browsingContext"))

	folder, longAgo := filepath.Join(browser.Processes.Dir, "Downloads"), time.Unix(1, 0)
	check(t, os.MkdirAll(folder, 0o700))
	check(t, os.Chtimes(folder, longAgo, longAgo))
	touched := func() bool {
		info, err := os.Stat(folder)
		check(t, err)
		return !info.ModTime().Equal(longAgo)
	}
	if download(t, browser.Client, proxy, ""); touched() {
		t.Fatal("a denied download wrote to the download folder")
	}
	if download(t, browser.Client, proxy, folder); !touched() {
		t.Error("the control, an allowed download, wrote nothing")
	}
}

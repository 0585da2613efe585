package chromium_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/chromium"
)

// refusingDriver installs a browser, and names a chromedriver that refuses a session with the message.
func refusingDriver(t *testing.T, message string) engines.Installation {
	t.Helper()
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		var command struct{ ID int }
		for conn.ReadJSON(&command) == nil {
			_ = conn.WriteJSON(map[string]any{"id": command.ID, "type": "error", "error": "session not created", "message": message})
		}
	}))
	t.Cleanup(endpoint.Close)
	dir, port := t.TempDir(), endpoint.Listener.Addr().(*net.TCPAddr).Port
	for name, script := range map[string]string{
		"chromium":     "exit 1",
		"chromedriver": fmt.Sprintf("echo 'ChromeDriver was started successfully on port %d.'\nexec sleep 60", port),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("JR_CHROMEDRIVER", filepath.Join(dir, "chromedriver"))
	installed, err := chromium.Engine{}.Find(filepath.Join(dir, "chromium"))
	if err != nil || installed.Driver != filepath.Join(dir, "chromedriver") {
		t.Fatalf("found %+v and %v, want the driver that was named", installed, err)
	}
	return installed
}

func TestADriverOfTheWrongVersionGetsAPlainMessage(t *testing.T) {
	installed := refusingDriver(t, "session not created: This version of ChromeDriver only supports Chrome version 114\n"+
		"Current browser version is 140.0.7339.80 with binary path /usr/bin/chromium")
	_, err := chromium.Engine{}.Start(t.Context(), installed, engines.Options{})
	want := installed.Driver + " is for Chromium 114, but " + installed.Browser + " is version 140; install the two at the same version"
	if err == nil || err.Error() != want {
		t.Errorf("got %v\nwant %s", err, want)
	}
}

func TestAnotherRefusalKeepsTheDriversWords(t *testing.T) {
	installed := refusingDriver(t, "Chrome instance exited")
	_, err := chromium.Engine{}.Start(t.Context(), installed, engines.Options{})
	if want := installed.Browser + " did not start (Chrome instance exited)"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v\nwant %s", err, want)
	}
}

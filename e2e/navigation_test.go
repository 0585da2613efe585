package e2e_test

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func TestAPortThatIsClosedOrBarredLeavesThePage(t *testing.T) {
	site := serve(t, map[string]string{"/": `<title>Home</title>`})
	closed := httptest.NewServer(nil)
	closed.Close()
	forEachEngine(t, func(t *testing.T, engine string) {
		drive(t, engine, runner.Options{BaseURL: site.URL, Allow: []string{"127.0.0.1"}}).script(`
			open /
			open ` + closed.URL + `
			! NAVIGATION_FAILED refused
			get title
			> Home
			open http://localhost:25/
			! NAVIGATION_FAILED
			open /`)
	})
}

func TestCertificatesAreVerified(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<!doctype html><script>document.title = isSecureContext + ' %s'</script>", r.Proto)
	}))
	server.EnableHTTP2, server.TLS, server.Config.ErrorLog = true, &tls.Config{MinVersion: tls.VersionTLS12}, log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	trusted := filepath.Join(folderWith(t, map[string]string{"ca.pem": string(certificate)}), "ca.pem")
	forEachEngine(t, func(t *testing.T, engine string) {
		t.Run("unknown", func(t *testing.T) {
			drive(t, engine, runner.Options{BaseURL: server.URL}).script("open /\n! NAVIGATION_FAILED certificate")
		})
		t.Run("trusted", func(t *testing.T) {
			drive(t, engine, runner.Options{BaseURL: server.URL, CACert: trusted}).script("open /\nget title\n> true HTTP/2.0")
		})
	})
}

// Left to itself, Firefox under BiDi loses about one nested worker in fifty while it collects garbage.
func TestEveryNestedWorkerStartsOnFirefox(t *testing.T) {
	site := serve(t, map[string]string{
		"/": `<script>const workers = []; let started = 0;
			(async () => {
				for (let i = 0; i < 150; i++) {
					workers[i] = new Worker("/outer.js?" + i);
					workers[i].onmessage = () => { workers[i].terminate(); document.title = ++started };
					for (let n = 0; n < 6; n++) new ArrayBuffer(2e7);
					await new Promise((next) => setTimeout(next, 40));
				}
			})()</script>`,
		"/outer.js": `self.inner = new Worker("/inner.js" + location.search); inner.onmessage = () => postMessage("started")`,
		"/inner.js": `postMessage("started")`,
	})
	drive(t, "firefox", runner.Options{BaseURL: site.URL}).script("open /\nexpect --timeout 40000 title 150")
}

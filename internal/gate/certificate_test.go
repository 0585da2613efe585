package gate

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/http/httpproxy"

	"github.com/jr-runner/jr/internal/options"
)

func writeClientCert(t *testing.T) string {
	authority, err := newAuthority()
	check(t, err)
	certificate, err := authority.certificate("me")
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(authority.key)
	check(t, err)
	path := filepath.Join(t.TempDir(), "me.pem")
	check(t, os.WriteFile(path, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	return path
}

// newAskingServer says in its status how many certificates it got: 210 for none.
func newAskingServer(t *testing.T, config *tls.Config) *witness {
	w := &witness{Server: httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(210 + len(r.TLS.PeerCertificates))
	}))}
	w.TLS, w.EnableHTTP2, w.Config.ErrorLog = config, true, quiet
	w.StartTLS()
	t.Cleanup(w.Close)
	return w
}

func withClientCerts(t *testing.T, hosts ...string) options.Checked {
	o := options.Options{Insecure: true}
	for _, host := range hosts {
		o.ClientCerts = append(o.ClientCerts, host+"="+writeClientCert(t))
	}
	return checked(t, o)
}

func TestAClientCertificateGoesOnlyToItsHostS5(t *testing.T) {
	first, second := newAskingServer(t, &tls.Config{ClientAuth: tls.RequestClientCert}), newAskingServer(t, &tls.Config{ClientAuth: tls.RequestClientCert})
	r := newRig(t, anyHost, Config{Options: withClientCerts(t, "SHOP.test", fmt.Sprint("127.0.0.1:", first.port()))})
	for url, want := range map[string]int{
		first.as("shop.test"): 1, second.as("shop.test."): 1, first.as("a.shop.test"): 0, first.as("other.test"): 0, first.URL: 1, second.URL: 0,
	} {
		equal(t, url, r.get(url).status-210, want)
	}
}

func TestAProxyIsNotOfferedTheSitesCertificateS5(t *testing.T) {
	proxy := newAskingServer(t, &tls.Config{ClientAuth: tls.RequestClientCert})
	r := newRig(t, anyHost, Config{Options: withClientCerts(t, "shop.test"), Proxy: &httpproxy.Config{HTTPSProxy: proxy.URL}})
	r.get("https://shop.test/")
	contains(t, r.lastEntry().Error, "the proxy refused the connection (210)")
}

func TestAServerThatWantsACertificateIsNamed(t *testing.T) {
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		server := newAskingServer(t, &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: x509.NewCertPool(), MaxVersion: version})
		r := newRig(t, anyHost, Config{Options: withClientCerts(t, "shop.test")})
		r.get(server.URL)
		contains(t, r.lastEntry().Error, "give one with --client-cert "+strings.TrimPrefix(server.URL, "https://")+"=FILE")
		r.get(server.as("shop.test"))
		contains(t, r.lastEntry().Error, "after it got the certificate of --client-cert")
	}
}

func TestABadClientCertificateIsExplained(t *testing.T) {
	good := writeClientCert(t)
	whole, err := os.ReadFile(good)
	check(t, err)
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "a.pem")
		check(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	certificate, key, _ := strings.Cut(string(whole), "-----BEGIN PRIVATE")
	alone := write("\uFEFF" + strings.ReplaceAll(certificate, "\n", "\r\n"))
	for value, want := range map[string]string{
		"[::1]:8443=" + alone + "," + write("-----BEGIN PRIVATE"+key): "<nil>",

		good:                          "is not HOST=FILE",
		"*.shop.test=" + good:         "name one host",
		"https://shop.test=" + good:   "name one host",
		"shop.test:99999=" + good:     "name one host",
		"shop.test=" + alone:          "holds no key",
		"shop.test=" + write("0\x82"): "openssl pkcs12",

		"shop.test=" + alone + "," + writeClientCert(t):                             "does not match",
		"shop.test=" + alone + "," + write("-----BEGIN ENCRYPTED PRIVATE KEY-----"): "passphrase",
	} {
		_, err := options.Check(options.Options{ClientCerts: []string{value}})
		contains(t, fmt.Sprint(err), want)
	}
}

package gate

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

const password = `p@ss w/"rd&1`

func bind(t testing.TB, secrets *policy.Secrets) *policy.Secrets {
	check(t, secrets.Add("PW", password))
	equal(t, "bound", secrets.Use("PW", "http://shop.test/").Allowed(), true)
	return secrets
}

func pack[W io.WriteCloser](t *testing.T, newWriter func(io.Writer) W, text string) string {
	var out strings.Builder
	w := newWriter(&out)
	_, err := io.WriteString(w, text)
	check(t, errors.Join(err, w.Close()))
	return out.String()
}

func TestASecretStaysWithItsHostS7(t *testing.T) {
	padded := strings.Repeat("compressible ", 100) + password
	for name, c := range map[string]struct {
		path, body string
		header     []string
	}{
		"path":             {path: "/" + url.PathEscape(password)},
		"query":            {path: "/?q=" + url.QueryEscape(password)},
		"header":           {header: []string{"Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte("me:"+password))}},
		"JSON":             {body: `{"a":"p@ss w/\"rd\u00261"}`},
		"deep in the body": {body: strings.Repeat("x", 3<<20) + password},
		"gzip":             {body: pack(t, gzip.NewWriter, padded), header: []string{"Content-Encoding", "gzip"}},
		"undeclared gzip":  {body: pack(t, gzip.NewWriter, padded)},
		"deflate":          {body: pack(t, zlib.NewWriter, padded), header: []string{"Content-Encoding", "deflate"}},
		"unreadable":       {body: "x", header: []string{"Content-Encoding", "br"}},
	} {
		server := newWitness(t, "http", nil)
		r := newRig(t, anyHost, Config{Secrets: bind(t, policy.NewSecrets(nil))})
		equal(t, name+" fails", r.send("POST", server.as("cdn.test")+c.path, c.body, c.header...).failed(), true)
		equal(t, name+": rule", r.refusals.last().Rule, "S7")
		equal(t, name+": fails the step", r.refusals.last().FailsStep, name != "unreadable")
		equal(t, name+": lookups and connections", len(r.lookups.all())+int(server.connections.Load()), 0)
		equal(t, name+": control", r.send("POST", server.as("shop.test")+c.path, c.body, c.header...).status, 200)
	}
}

func TestExtraHeadersAreScannedTooS7(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{Secrets: bind(t, policy.NewSecrets(nil))})
	check(t, r.SetHeaders(map[string]string{"X-Key": base64.StdEncoding.EncodeToString([]byte(password))}))
	r.Trust("http://other.test/")
	r.Trust("http://shop.test/")
	equal(t, "fails", r.get(server.as("other.test")).failed(), true)
	equal(t, "connections", server.connections.Load(), 0)
	equal(t, "control", r.get(server.as("shop.test")).status, 200)
}

func TestCredentialsAreLeftOutWhereTheirSecretIsBarredS7(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{Secrets: bind(t, policy.NewSecrets(nil))})
	check(t, r.SetCredentials("me", password))
	for host, sent := range map[string]bool{"other.test": false, "shop.test": true} {
		r.Trust("http://" + host + "/")
		equal(t, host, r.get(server.as(host)).status, 200)
		equal(t, host+" got credentials", server.requests.last().Header.Get("Authorization") != "", sent)
	}
}

func TestALongBodyIsCutOffBeforeASecretS7(t *testing.T) {
	for _, scheme := range []string{"http", "https"} {
		received := make(chan string, 1)
		server := newWitness(t, scheme, func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			received <- string(body)
		})
		r := newRig(t, anyHost, Config{Secrets: bind(t, policy.NewSecrets(nil)), Options: insecure})
		long := strings.Repeat("0123456789", 600_000)
		equal(t, "fails", r.send("POST", server.as("cdn.test"), long+password+long).failed(), true)
		equal(t, "only what came before arrived", strings.HasPrefix(long, <-received), true)
		equal(t, "rule", r.lastEntry().Rule, "S7")
		equal(t, "reports", len(r.refusals.all()), 1)

		r.send("POST", server.as("cdn.test"), long)
		equal(t, "a harmless body", <-received, long)
		packed := pack(t, gzip.NewWriter, long)
		r.send("POST", server.as("cdn.test"), packed, "Content-Encoding", "gzip")
		equal(t, "a harmless gzip body", <-received, packed)
	}
}

func TestWhatWasGivenOverHTTPSNeverGoesOverHTTPS5(t *testing.T) {
	plain, secure := newWitness(t, "http", nil), newWitness(t, "https", nil)
	for trusted, overHTTP := range map[string]bool{
		"http://shop.test/":                    true,
		"https://shop.test/":                   false,
		"https://shop.test/ http://shop.test/": false,
		"http://shop.test/ https://SHOP.test.": false,
		"http://shop.test/ https://other.test": true,
	} {
		r := newRig(t, anyHost, Config{Options: insecure})
		check(t, errors.Join(r.SetHeaders(map[string]string{"X-Key": "key"}), r.SetCredentials("me", password)))
		for url := range strings.FieldsSeq(trusted) {
			r.Trust(url)
		}
		for _, c := range []struct {
			name   string
			server *witness
			header []string
			sent   bool
		}{
			{"https", secure, nil, true},
			{"http", plain, nil, overHTTP},
			{"ws", plain, []string{"Connection", "Upgrade", "Upgrade", "websocket"}, overHTTP},
		} {
			equal(t, "status", r.get(c.server.as("shop.test"), c.header...).status, 200)
			for _, name := range []string{"X-Key", "Authorization"} {
				equal(t, trusted+": "+name+" over "+c.name, c.server.requests.last().Header.Get(name) != "", c.sent)
			}
		}
	}
}

func TestASecretTypedOverHTTPSIsRefusedOverHTTPS7(t *testing.T) {
	plain, secure := newWitness(t, "http", nil), newWitness(t, "https", nil)
	secrets := bind(t, policy.NewSecrets(nil))
	secrets.Use("PW", "https://shop.test/")
	r := newRig(t, anyHost, Config{Secrets: secrets, Options: insecure})
	equal(t, "fails", r.send("POST", plain.as("shop.test"), password).failed(), true)
	equal(t, "rule", r.refusals.last().Rule, "S7")
	equal(t, "connections", plain.connections.Load(), 0)
	equal(t, "over HTTPS", r.send("POST", secure.as("shop.test"), password).body, password)
	equal(t, "without the secret", r.send("POST", plain.as("shop.test"), "harmless").body, "harmless")
}

func TestACrashDoesNotFreeHeadersFromHTTPSS5(t *testing.T) {
	server := newWitness(t, "http", nil)
	crashed, r := newRig(t, anyHost, Config{}), newRig(t, anyHost, Config{})
	crashed.Trust("https://shop.test/")
	crashed.Trust("http://plain.test/")
	r.InheritTLS(crashed.Gate)
	check(t, r.SetHeaders(map[string]string{"X-Key": "key"}))
	for host, want := range map[string]string{"shop.test": "", "plain.test": "key"} {
		r.Trust("http://" + host)
		r.get(server.as(host))
		equal(t, host, server.requests.last().Header.Get("X-Key"), want)
	}
}

package gate

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/net/http/httpproxy"
)

// newRawServer gives each head on a connection the next of the answers, and records the heads as they were written.
func newRawServer(t *testing.T, answers ...string) (url string, heads *list[string]) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	heads = &list[string]{}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			lines := bufio.NewScanner(conn)
			for _, answer := range answers {
				head := ""
				for lines.Scan() && lines.Text() != "" {
					head += lines.Text() + "\n"
				}
				heads.add(head)
				_, _ = io.WriteString(conn, strings.ReplaceAll(answer+"\n\n", "\n", "\r\n"))
			}
			_ = conn.Close()
		}
	}()
	return "http://" + listener.Addr().String(), heads
}

func TestHTTP1KeepsTheStatusTextAndTheCaseOfNames(t *testing.T) {
	for _, status := range []string{"422 Name is taken", "200 ", "299 Fine", "200 OK"} {
		url, heads := newRawServer(t, "HTTP/1.1 "+status+"\nContent-Length: 0")
		r := newRig(t, anyHost, Config{})
		req := r.newRequest("GET", url, "")
		req.Header["SOAPAction"], req.Header["x-lower"] = []string{"a"}, []string{"b"}
		req.Header.Set("Proxy-Connection", "keep-alive")
		res, err := r.client.RoundTrip(req)
		check(t, err)
		check(t, res.Body.Close())
		equal(t, "status", res.Status, status)
		equal(t, "logged", r.lastEntry().StatusText, status[4:])
		contains(t, heads.last(), "\nConnection: keep-alive\nSOAPAction: a\nx-lower: b\n")
	}
}

func TestOddPathsAreSentByteForByte(t *testing.T) {
	url, heads := newRawServer(t, "HTTP/1.1 204 No Content\nConnection: close")
	r := newRig(t, anyHost, Config{})
	for _, path := range []string{"/sale/50%-off", "/%u00e9", "/a?b=%", "/%ff%00"} {
		equal(t, path, r.sendRaw("GET", url, path, ""), 204)
		contains(t, heads.last(), "GET "+path+" HTTP/1.1\n")
		equal(t, "logged", r.lastEntry().URL, url+path)
	}
}

func TestWhatOnlyBrowsersAcceptIsNamed(t *testing.T) {
	r := newRig(t, anyHost, Config{Options: insecure})
	for answer, sent := range map[string]string{
		"HTTP/1.1 200 OK\nno colon here":               `"no colon here"`,
		"HTTP/1.1 200 OK\nTransfer-Encoding: identity": `"identity"`,
		"HTTP/1.1 200 OK\nContent-Length: many":        `"many"`,
		"ICY 200 OK":                                   `"ICY"`,
	} {
		url, _ := newRawServer(t, answer)
		equal(t, "fails", r.get(url).failed(), true)
		contains(t, r.lastEntry().Error, "sent a response that is not valid HTTP, which jr refuses")
		contains(t, r.lastEntry().Error, sent)
	}
	for _, config := range []*tls.Config{
		{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_128_GCM_SHA256}},
		{MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS11},
	} {
		server := httptest.NewUnstartedServer(nil)
		server.TLS, server.Config.ErrorLog = config, quiet
		server.StartTLS()
		t.Cleanup(server.Close)
		equal(t, "fails", r.get(server.URL).failed(), true)
		contains(t, r.lastEntry().Error, "jr refuses RSA key exchange and TLS before 1.2")
	}
}

func TestOnlyChallengesThatPromptAreWithheld(t *testing.T) {
	for sent, want := range map[string]string{
		`Bearer error="invalid_token"`:                      `Bearer error="invalid_token"`,
		`Bearer realm="Basic, x", scope = a,error="a\", b"`: `Bearer realm="Basic, x", scope = a,error="a\", b"`,
		`basic realm="a, Bearer b", charset="UTF-8"`:        "",
		`Digest realm="a", nonce=b, DPoP algs="ES256"`:      `DPoP algs="ES256"`,
		"Bearer, NTLM, Negotiate YWJj==, Token":             "Bearer, Token",
		"Negotiate\nBearer\nBasic":                          "Bearer",
	} {
		res := &http.Response{StatusCode: http.StatusUnauthorized, Header: http.Header{"Www-Authenticate": strings.Split(sent, "\n")}}
		withholdPrompts(res)
		equal(t, sent, strings.Join(res.Header["Www-Authenticate"], "\n"), want)
	}
}

func TestHSTSUpgradesWhatTheBrowserDoesNot(t *testing.T) {
	strict := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Strict-Transport-Security", r.Header.Get("Send"))
	}
	plain, secure := newWitness(t, "http", strict), newWitness(t, "https", strict)
	for _, c := range []struct {
		from, headers, to string
		upgraded          bool
	}{
		{secure.as("shop.test"), "max-age=60", "shop.test", true},
		{secure.as("shop.test"), `Max-Age="99999999999999999999"; includeSubDomains`, "a.b.shop.test", true},
		{secure.as("shop.test"), "max-age=60", "a.shop.test", false},
		{secure.as("shop.test"), "max-age=60|max-age=0", "shop.test", false},
		{secure.as("shop.test"), "includeSubDomains", "shop.test", false},
		{plain.as("shop.test"), "max-age=60", "shop.test", false},
		{secure.as("localhost"), "max-age=60", "localhost", false},
		{secure.URL, "max-age=60", "127.0.0.1", false},
	} {
		r := newRig(t, anyHost, Config{Options: insecure})
		for header := range strings.SplitSeq(c.headers, "|") {
			r.get(c.from, "Send", header)
		}
		before := len(plain.requests.all())
		got := r.send("POST", plain.as(c.to)+"/a?b", "body")
		equal(t, fmt.Sprint(c, " is kept off HTTP"), len(plain.requests.all()) == before, c.upgraded)
		if c.upgraded {
			equal(t, "redirect", fmt.Sprint(got.status, got.header["Location"]), fmt.Sprintf("307 [https://%s:%d/a?b]", c.to, plain.port()))
			r.get(strings.Replace(secure.as(c.to), "https", "http", 1)+"/socket", "Connection", "Upgrade", "Upgrade", "websocket")
			equal(t, "a socket goes over TLS", secure.requests.last().URL.Path, "/socket")
		}
	}
}

func TestAPlainSocketIsTunnelledThroughAProxy(t *testing.T) {
	const upgrade = "\nConnection: Upgrade\nUpgrade: websocket"
	proxy, heads := newRawServer(t, "HTTP/1.1 200 OK", "HTTP/1.1 101 Switching Protocols"+upgrade)
	r := newRig(t, anyHost, Config{
		Proxy:  &httpproxy.Config{HTTPProxy: strings.Replace(proxy, "//", "//me:pw@", 1)},
		Lookup: zone(map[string]string{"link.test": "169.254.1.1"}),
	})
	speak(t, r.Addr(), "GET http://link.test/ HTTP/1.1\nHost: link.test"+upgrade)
	equal(t, "H6 holds", fmt.Sprint(r.lastEntry().Rule, heads.all()), "H6[]")

	_, status := speak(t, r.Addr(), "GET http://shop.test/live HTTP/1.1\nHost: shop.test\nSec-WebSocket-Key: a"+upgrade)
	equal(t, "status", status, http.StatusSwitchingProtocols)
	contains(t, heads.all()[0], "CONNECT shop.test:80 HTTP/1.1\n")
	contains(t, heads.all()[0], "Proxy-Authorization: Basic bWU6cHc=\n")
	equal(t, "inside", heads.last(), "GET /live HTTP/1.1\nHost: shop.test\nConnection: Upgrade\nSec-WebSocket-Key: a\nUpgrade: websocket\n")
}

package gate

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/jr-runner/jr/policy"
)

// An echoSocket records messages, and says when a connection has ended.
type echoSocket struct {
	*witness
	messages list[string]
	ended    chan struct{}
}

func newEchoSocket(t *testing.T, scheme string) *echoSocket {
	s := &echoSocket{ended: make(chan struct{}, 8)}
	s.witness = newWitness(t, scheme, func(w http.ResponseWriter, r *http.Request) {
		conn, err := (&websocket.Upgrader{EnableCompression: true}).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = conn.Close(); s.ended <- struct{}{} }()
		for {
			kind, message, err := conn.ReadMessage()
			if len(message) > 0 {
				s.messages.add(string(message))
			}
			if err != nil || conn.WriteMessage(kind, message) != nil {
				return
			}
		}
	})
	return s
}

// trySocket tunnels, as Chromium and Firefox do, and cuts messages into small fragments.
func (r *rig) trySocket(httpURL string) (*websocket.Conn, int) {
	dialer := websocket.Dialer{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: r.Addr()}), TLSClientConfig: trustAll(),
		EnableCompression: true, WriteBufferSize: 200,
	}
	conn, res, err := dialer.Dial(strings.Replace(httpURL, "http", "ws", 1), nil)
	if res == nil {
		r.t.Fatal(err)
		return nil, 0
	}
	check(r.t, res.Body.Close())
	if conn != nil {
		r.t.Cleanup(func() { _ = conn.Close() })
	}
	return conn, res.StatusCode
}

func (r *rig) dialSocket(httpURL string) *websocket.Conn {
	conn, status := r.trySocket(httpURL)
	if conn == nil {
		r.t.Fatalf("the handshake gave %d", status)
	}
	return conn
}

func echo(conn *websocket.Conn, message string) string {
	if err := conn.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
		return "closed"
	}
	_, reply, err := conn.ReadMessage()
	if err != nil {
		return "closed"
	}
	return string(reply)
}

func TestWebSocketsAreJudgedAndRelayedH2W4(t *testing.T) {
	for scheme, socketScheme := range map[string]string{"http": "ws", "https": "wss"} {
		server := newEchoSocket(t, scheme)
		r := newRig(t, policy.Config{BaseURL: server.URL, ReadOnly: true, Writable: []string{"**/ok"}}, Config{Options: insecure})
		for url, rule := range map[string]string{server.as("evil.test") + "/ok": "H4", server.URL + "/live": "W4"} {
			_, status := r.trySocket(url)
			equal(t, url, fmt.Sprint(status, r.lastEntry().Rule), "403"+rule)
		}
		equal(t, "connections", server.connections.Load(), 0)

		equal(t, "control", echo(r.dialSocket(server.URL+"/ok"), "hello"), "hello")
		e := r.Log().Entries()[2]
		equal(t, "entry", fmt.Sprint(e.URL, " ", e.Type, e.Status), socketScheme+"://"+server.Listener.Addr().String()+"/ok WebSocket101")
		equal(t, "in flight", r.Log().InFlight(), 0)
	}
}

func TestAPlainUpgradeIsAWebSocket(t *testing.T) {
	server := newEchoSocket(t, "http")
	r := newRig(t, anyHost, Config{})
	for _, scheme := range []string{"http", "ws"} {
		_, status := speak(t, r.Addr(), "GET "+strings.Replace(server.URL, "http", scheme, 1)+"/ HTTP/1.1\nHost: a\nConnection: Upgrade\n"+
			"Upgrade: websocket\nSec-WebSocket-Version: 13\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==")
		equal(t, "status", status, 101)
	}
	contains(t, r.Log().Entries()[0].URL, "ws://")
}

func TestSocketMessagesAreScannedS7(t *testing.T) {
	server := newEchoSocket(t, "https")
	secrets := policy.NewSecrets(nil)
	r := newRig(t, anyHost, Config{Secrets: secrets, Options: insecure})
	own, other := r.dialSocket(server.as("shop.test")), r.dialSocket(server.as("cdn.test"))
	equal(t, "extensions", server.requests.last().Header.Get("Sec-WebSocket-Extensions"), "")
	harmless := strings.Repeat("0123456789", 10_000)
	equal(t, "before there is a secret", echo(other, harmless), harmless)

	bind(t, secrets)
	equal(t, "harmless", echo(other, harmless), harmless)
	// The secret lies across two fragments.
	leak := harmless[:195] + password + harmless[:500]
	equal(t, "leak", echo(other, leak), "closed")
	<-server.ended
	equal(t, "messages", len(server.messages.all()), 2)
	equal(t, "rule", r.lastEntry().Rule+r.refusals.last().Rule, "S7S7")
	equal(t, "control", echo(own, leak), leak)
}

type sink struct{ bytes.Buffer }

func (*sink) Close() error { return nil }

func TestFramesAreFollowedHoweverTheyArrive(t *testing.T) {
	secrets := policy.NewSecrets(nil)
	bind(t, secrets)
	const unmasked = "\x00\x00\x00\x00"
	first, ping, last := "\x01\x82"+unmasked+"ab", "\x89\x80"+unmasked, "\x80\xfe\x01\x00"+unmasked+strings.Repeat("c", 256)
	long := "\x82\xff\x00\x00\x00\x00\x00\x01\x00\x00" + unmasked + strings.Repeat("d", 1<<16)
	for name, refused := range map[string]string{
		"secret in a close frame": "\x88\x8e" + unmasked + "\x03\xe8" + password,
		"compressed":              "\xc1\x81" + unmasked + "x",
		"too large":               "\x82\xff\xff\xff\xff\xff\xff\xff\xff\xff" + unmasked,
	} {
		for _, size := range []int{1, 7, 1 << 20} {
			var server sink
			x := &exchange{gate: &Gate{config: Config{Secrets: secrets}}, request: &Request{BrowserURL: "ws://cdn.test/"}}
			guard := &socketGuard{ReadWriteCloser: &server, x: x}
			var err error
			for rest := []byte(first + ping + last + long + refused); len(rest) > 0 && err == nil; rest = rest[min(size, len(rest)):] {
				_, err = guard.Write(rest[:min(size, len(rest))])
			}
			equal(t, name+" is refused", err != nil && x.leak.Load() != nil, true)
			equal(t, name+": sent", server.String(), ping+first+last+long)
		}
	}
}

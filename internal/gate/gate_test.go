package gate

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

func TestARefusedHostGetsNoPacketAndNoLookupH2(t *testing.T) {
	for _, scheme := range []string{"http", "https"} {
		server := newWitness(t, scheme, nil)
		r := newRig(t, policy.Config{BaseURL: "http://shop.test/"}, Config{Options: insecure})
		equal(t, "subresource fails", r.get(server.as("evil.test")).failed(), true)
		equal(t, "large upload fails", r.send("POST", server.as("evil.test"), strings.Repeat("x", 8<<20)).failed(), true)
		equal(t, "frame", r.get(server.as("evil.test"), "Sec-Fetch-Dest", "iframe").status, 204)
		equal(t, "navigation", r.navigate(server.as("evil.test")).status, 204)
		e := r.lastEntry()
		equal(t, "entry", fmt.Sprint(e.Refused, " ", e.Rule, " ", e.Status), "true H3 0")
		equal(t, "lookups, dials and connections", len(r.lookups.all())+len(r.dials.all())+int(server.connections.Load()), 0)

		equal(t, "control", r.navigate(server.as("shop.test")).status, 200)
		equal(t, "control's connections", server.connections.Load(), 1)
	}
}

func TestWritesReachNothingInAReadOnlyRunW1(t *testing.T) {
	server := newWitness(t, "https", nil)
	r := newRig(t, policy.Config{BaseURL: server.URL, ReadOnly: true, Writable: []string{"**/ok/**"}}, Config{Options: insecure})
	equal(t, "fails", r.send("POST", server.URL+"/ok/../admin", "a=1").failed(), true)
	equal(t, "logged body", r.lastEntry().RequestBody, "a=1")
	equal(t, "connections", server.connections.Load(), 0)
	equal(t, "control", r.send("POST", server.URL+"/ok/a", "a=1").body, "a=1")
}

func TestATunnelEndsAtTheGateH2(t *testing.T) {
	r := newRig(t, anyHost, Config{})
	for authority, host := range map[string]string{"shop.test:443": "shop.test", "[::1]:8443": "::1"} {
		conn, status := speak(t, r.Addr(), "CONNECT "+authority+" HTTP/1.1\nHost: "+authority)
		equal(t, "CONNECT", status, 200)
		config := trustAll()
		config.NextProtos = []string{"h2", "http/1.1"}
		secure := tls.Client(conn, config)
		check(t, secure.HandshakeContext(t.Context()))
		leaf := secure.ConnectionState().PeerCertificates[0]
		check(t, leaf.VerifyHostname(host))
		authority, err := ProcessAuthority()
		check(t, err)
		sum := sha256.Sum256(leaf.RawSubjectPublicKeyInfo)
		equal(t, "SPKI", base64.StdEncoding.EncodeToString(sum[:]), authority.SPKI())
		equal(t, "protocol", secure.ConnectionState().NegotiatedProtocol, "h2")
	}
	equal(t, "lookups and dials", len(r.lookups.all())+len(r.dials.all()), 0)
}

func TestMisdirectedRequestsReachNothing(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	host := server.Listener.Addr().String()
	connect := "CONNECT " + host + " HTTP/1.1\nHost: " + host
	for _, requests := range [][]string{
		{"GET / HTTP/1.1\nHost: " + host},
		{"GET ftp://" + host + "/ HTTP/1.1\nHost: " + host},
		{"GET http://" + host + "/a#b HTTP/1.1\nHost: " + host},
		{"CONNECT other.test:80 HTTP/1.1\nHost: other.test:80", "GET / HTTP/1.1\nHost: " + host},
		{connect, connect},
	} {
		_, status := speak(t, r.Addr(), requests...)
		equal(t, requests[0], status, http.StatusMisdirectedRequest)
	}
	equal(t, "connections", server.connections.Load(), 0)
	_, status := speak(t, r.Addr(), connect, "GET / HTTP/1.1\nHost: "+host)
	equal(t, "control", status, 200)
}

func TestTheDeadEndRefusesEverything(t *testing.T) {
	server := newWitness(t, "http", nil)
	end, err := DeadEnd()
	check(t, err)
	defer end.Close()
	for _, line := range []string{"GET " + server.URL, "CONNECT " + server.Listener.Addr().String()} {
		_, status := speak(t, end.Addr(), line+" HTTP/1.1\nHost: a.test")
		equal(t, line, status, 403)
	}
	equal(t, "connections", server.connections.Load(), 0)
}

func TestHooksRunInOrderBeforeTheAnswer(t *testing.T) {
	server := newWitness(t, "http", nil)
	var calls list[string]
	r := newRig(t, anyHost, Config{
		Pause: func(_ context.Context, req *Request) Answer {
			calls.add("pause")
			return map[string]Answer{"fail": Fail, "empty": NoContent}[req.Header.Get("Answer")]
		},
		Classify: func(_ context.Context, req *Request) { calls.add("classify"); req.Type = "XHR" },
		Judge: func(_ context.Context, req *Request) policy.Decision {
			calls.add("judge " + req.Type)
			return policy.Decision{Verdict: map[string]policy.Verdict{"go": policy.Allow, "ask": policy.Confirm}[req.Header.Get("Answer")]}
		},
		Answered: func(e Entry) { calls.add(fmt.Sprint("answered ", e.Status, " ", e.Refused)) },
	})
	for answer, want := range map[string]string{
		"fail":  "0 [pause answered 0 true]",
		"empty": "204 [pause answered 0 true]",
		"ask":   "0 [pause classify judge XHR answered 0 true]",
		"go":    "200 [pause classify judge XHR answered 200 false]",
	} {
		before := len(calls.all())
		status := r.get(server.URL, "Answer", answer).status
		equal(t, answer, fmt.Sprint(status, calls.all()[before:]), want)
	}
	equal(t, "requests", len(server.requests.all()), 1)
	if _, err := New(Config{}); err == nil {
		t.Error("a gate started without a judge")
	}
}

func TestRequestsAreClassifiedByTheirHeaders(t *testing.T) {
	const page = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
	for want, headers := range map[string][]http.Header{
		"Document true false":     {{"Sec-Fetch-Dest": {"document"}}, {"Accept": {page}}},
		"Document false true":     {{"Sec-Fetch-Dest": {"iframe"}, "Accept": {page}}, {"Sec-Fetch-Dest": {"object"}}},
		"Stylesheet false false":  {{"Sec-Fetch-Dest": {"style"}}, {"Accept": {"text/css,*/*;q=0.1"}}},
		"Image false false":       {{"Accept": {"image/avif,*/*"}}},
		"Script false false":      {{"Sec-Fetch-Dest": {"serviceworker"}}},
		"Fetch false false":       {{"Sec-Fetch-Dest": {"empty"}, "Accept": {page}}},
		"EventSource false false": {{"Sec-Fetch-Dest": {"empty"}, "Accept": {"text/event-stream"}}},
		"Ping false false":        {{"Ping-To": {"http://a.test/"}}},
		"Other false false": {
			{}, {"Accept": {"text/html, application/xhtml+xml"}}, {"Sec-Fetch-Dest": {"document"}, "Sec-Purpose": {"prefetch"}},
		},
	} {
		for _, header := range headers {
			r := Request{Header: header}
			r.classify()
			equal(t, fmt.Sprint(header), fmt.Sprint(r.Type, " ", r.Navigation, r.Frame), want)
		}
	}
}

func TestFieldNamesLeaveTheBodyWholeW5(t *testing.T) {
	server := newWitness(t, "http", nil)
	var names list[string]
	r := newRig(t, anyHost, Config{Judge: func(ctx context.Context, req *Request) policy.Decision {
		names.add(fieldNames(req.Form(ctx)))
		return policy.Decision{Verdict: policy.Allow}
	}})
	part := func(name, value string) string {
		return "--b\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + value + "\r\n"
	}
	for _, c := range [][3]string{
		{"application/x-www-form-urlencoded", "user=a&pass+word=b&user=c&bare", "user|pass word"},
		{"multipart/form-data; boundary=b", part("title", "x") + part("file", strings.Repeat("x", 2<<20)) + "--b--", "title|file"},
		{"text/plain", `{"a": {"inner": [1]}, "b": "value"}`, "a|b"},
		{"application/octet-stream", "a=b", ""},
	} {
		equal(t, "body", r.send("POST", server.URL, c[1], "Content-Type", c[0]).body, c[1])
		equal(t, c[0], names.last(), c[2])
	}
}

func TestCloseEndsWhatIsOpen(t *testing.T) {
	arrived := make(chan struct{})
	server := newWitness(t, "http", func(_ http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-r.Context().Done()
	})
	r := newRig(t, anyHost, Config{})
	socket := r.dialSocket(newEchoSocket(t, "http").URL)
	idle, _ := speak(t, r.Addr(), "CONNECT a.test:443 HTTP/1.1\nHost: a.test:443")
	waiting, _ := speak(t, r.Addr())
	_, err := fmt.Fprintf(waiting, "GET %s HTTP/1.1\r\nHost: a\r\n\r\n", server.URL)
	check(t, err)
	<-arrived
	r.Close()
	if _, _, err := socket.ReadMessage(); err == nil {
		t.Error("the WebSocket is still open")
	}
	_, err = idle.Read(make([]byte, 1))
	equal(t, "idle tunnel", err, io.EOF)
	equal(t, "in flight", r.Log().InFlight(), 0)
}

func fieldNames(form Form) string {
	var names []string
	for _, field := range form.Fields {
		names = append(names, field.Name)
	}
	return strings.Join(names, "|")
}

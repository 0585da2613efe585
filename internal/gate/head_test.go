package gate

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

// sendRaw sends a path as it is written, over HTTP/1 to the proxy or over HTTP/2 in a tunnel.
func (r *rig) sendRaw(method, origin, path, body string, header ...string) int {
	r.t.Helper()
	req := r.newRequest(method, origin, body, header...)
	if req.URL.Opaque = path; req.URL.Scheme == "http" {
		req.URL.Opaque = "//" + req.URL.Host + path
	}
	res, err := r.client.RoundTrip(req)
	check(r.t, err)
	check(r.t, res.Body.Close())
	return res.StatusCode
}

func TestAStrayPercentIsJudgedLikeAnyURL(t *testing.T) {
	for scheme, protocol := range map[string]string{"http": "HTTP/1", "https": "HTTP/2"} {
		r := newRig(t, policy.Config{BaseURL: "http://shop.test/"}, Config{})
		// The second request shows that the connection is still in step.
		for _, path := range []string{"/50%off", "/plain", "/%"} {
			status := r.sendRaw("POST", scheme+"://evil.test", path, "100%\r\n\r\n", "Sec-Fetch-Dest", "document")
			if equal(t, protocol+" status", status, 204); t.Failed() {
				return
			}
			e := r.lastEntry()
			equal(t, protocol, fmt.Sprint(e.URL, " ", e.Rule, " ", e.RequestBody), scheme+"://evil.test"+path+" H3 100%\r\n\r\n")
			equal(t, "the stand-in's header", strings.Contains(strings.ToLower(fmt.Sprint(e.RequestHeader)), "jr-"), false)
		}
		equal(t, "dials", len(r.dials.all()), 0)
	}
}

func TestAnAllowedStrayPercentIsSentAsItWasWritten(t *testing.T) {
	// A Go server would turn it away, so the witness reads the line itself.
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	lines := make(chan string, 1)
	defer func() { _ = listener.Close() }()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			line, _ := bufio.NewReader(conn).ReadString('\n')
			lines <- line
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
			_ = conn.Close()
		}
	}()
	r := newRig(t, anyHost, Config{})
	if status := r.sendRaw("GET", "http://"+listener.Addr().String(), "/50%off%20now", ""); status != http.StatusOK {
		t.Fatalf("the status is %d", status)
	}
	equal(t, "request line", <-lines, "GET /50%off%20now HTTP/1.1\r\n")
}

func TestAServerThatRejectsAStrayPercentIsHeard(t *testing.T) {
	server := newWitness(t, "https", nil)
	r := newRig(t, anyHost, Config{Options: insecure})
	equal(t, "status", r.sendRaw("GET", server.URL, "/50%off", ""), http.StatusBadRequest)
	equal(t, "connections", server.connections.Load(), 1)
}

func TestWhatCannotBeSentIsRefusedAndReported(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	host := server.Listener.Addr().String()
	connect := "CONNECT " + host + " HTTP/1.1\nHost: " + host
	get := "GET http://" + host + "/ HTTP/1.1\nHost: " + host
	huge := strings.Repeat("x", 3<<20)
	for name, requests := range map[string][]string{
		"a control character in a header": {get + "\nA: \x01"},
		"the same in a tunnel":            {connect, "GET / HTTP/1.1\nHost: " + host + "\nA: \x01"},
		"a huge header":                   {get + "\nA: " + huge},
		"a huge URL":                      {"GET http://" + host + "/" + huge + " HTTP/1.1\nHost: " + host},
		"a space in the URL":              {"GET http://" + host + "/a b HTTP/1.1\nHost: " + host},
		"a length that is no number":      {get + "\nContent-Length: many"},
		"a fragment":                      {"GET http://" + host + "/a#b HTTP/1.1\nHost: " + host},
		"another scheme":                  {"GET ftp://" + host + "/ HTTP/1.1\nHost: " + host},
		"no host":                         {"GET http://a%b/ HTTP/1.1\nHost: a%b"},
		"a tunnel to no host":             {"CONNECT a%b:443 HTTP/1.1\nHost: a%b:443"},
		"the wrong tunnel":                {"CONNECT other.test:80 HTTP/1.1\nHost: other.test:80", "GET / HTTP/1.1\nHost: " + host},
	} {
		before := len(r.refusals.all())
		speak(t, r.Addr(), requests...)
		equal(t, name, fmt.Sprint(len(r.refusals.all())-before, " ", r.refusals.last().Rule), "1 H5")
	}
	equal(t, "connections", server.connections.Load(), 0)
	_, status := speak(t, r.Addr(), get+"\nA: "+huge[:1<<19])
	equal(t, "control", status, 200)
}

func TestHugeHeadersAreRefusedAndReportedOverHTTP2(t *testing.T) {
	server := newWitness(t, "https", nil)
	r := newRig(t, anyHost, Config{Options: insecure})
	equal(t, "fails", r.get(server.URL, "A", strings.Repeat("x", 2<<20)).failed(), true)
	contains(t, r.refusals.last().Message, "larger than 1 MiB")
	equal(t, "connections", server.connections.Load(), 0)
	equal(t, "control", r.get(server.URL, "A", strings.Repeat("x", 1<<19)).status, 200)
	equal(t, "control's header", len(server.requests.last().Header.Get("A")), 1<<19)
}

func TestAHostThatOnlyBrowsersParseIsJudged(t *testing.T) {
	r := newRig(t, policy.Config{BaseURL: "http://shop.test/"}, Config{})
	for _, requests := range [][]string{
		{"GET http://a{b.test/ HTTP/1.1\nHost: a{b.test"},
		{"CONNECT a{b.test:80 HTTP/1.1\nHost: a{b.test:80", "GET / HTTP/1.1\nHost: a{b.test"},
	} {
		if _, status := speak(t, r.Addr(), requests...); status != 0 {
			t.Fatalf("%q: the status is %d", requests, status)
		}
		e := r.lastEntry()
		equal(t, "entry", e.URL+" "+e.Rule, "http://a{b.test/ H4")
	}
}

package gate

import (
	"bufio"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/options"
)

func TestTheGateAddsNothingOfItsOwn(t *testing.T) {
	for scheme, protocol := range map[string]string{"http": "HTTP/1.1", "https": "HTTP/2.0"} {
		server := newWitness(t, scheme, func(w http.ResponseWriter, _ *http.Request) {
			w.Header()["Date"], w.Header()["Content-Type"] = nil, nil
			w.Header()["Set-Cookie"] = []string{"a=1", "b=2"}
			w.Header().Set("Alt-Svc", `h3=":443"`)
			_, _ = io.WriteString(w, "<html>")
		})
		r := newRig(t, anyHost, Config{Options: insecure})
		for range 3 {
			got := r.get(server.URL+"/?a=1;b=%zz&&c", "X-Forwarded-Host", "page.test")
			equal(t, "response", fmt.Sprint(got.header), "map[Content-Length:[6] Set-Cookie:[a=1 b=2]]")
		}
		seen := server.requests.last()
		equal(t, "request", fmt.Sprint(seen.Proto, " ", seen.RequestURI, " ", seen.Header),
			protocol+" /?a=1;b=%zz&&c map[X-Forwarded-Host:[page.test]]")
		equal(t, "connections", server.connections.Load(), 1)
	}
}

func TestPathsKeepTheirSpelling(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	for _, resource := range []string{"/a|b%2fc^", "/%41?", "//a/b", "/a[0]?q=|"} {
		speak(t, r.Addr(), "GET "+server.URL+resource+" HTTP/1.1\nHost: ignored.test")
		equal(t, "sent", server.requests.last().RequestURI, resource)
		equal(t, "logged", r.lastEntry().URL, server.URL+resource)
	}
}

func TestBothDirectionsStream(t *testing.T) {
	for _, scheme := range []string{"http", "https"} {
		server := newWitness(t, scheme, func(w http.ResponseWriter, r *http.Request) {
			control := http.NewResponseController(w)
			_ = control.EnableFullDuplex()
			w.Header().Set("Content-Type", "text/event-stream")
			_ = control.Flush()
			for lines := bufio.NewScanner(r.Body); lines.Scan(); _ = control.Flush() {
				_, _ = fmt.Fprintln(w, len(lines.Text()))
			}
		})
		r := newRig(t, anyHost, Config{Options: insecure})
		req := r.newRequest("POST", server.URL, "")
		body, upload := io.Pipe()
		req.Body, req.GetBody, req.ContentLength = body, nil, -1
		res, err := r.client.RoundTrip(req)
		check(t, err)
		for _, line := range []string{"a\n", "bb\n"} {
			_, err := io.WriteString(upload, line)
			check(t, err)
			var length int
			_, err = fmt.Fscanln(res.Body, &length)
			check(t, err)
			equal(t, "answer", length, len(line)-1)
		}
		equal(t, "in flight beside an event stream", r.Log().InFlight(), 0)
		check(t, errors.Join(upload.Close(), res.Body.Close()))
	}
}

func TestAnAnswerInTheMiddleOfAnUploadEndsItsConnection(t *testing.T) {
	server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).EnableFullDuplex()
		_, _ = io.CopyN(io.Discard, r.Body, 4)
		w.Header().Set("Content-Length", "0")
		_ = http.NewResponseController(w).Flush()
		_, _ = io.Copy(io.Discard, r.Body)
	})
	r := newRig(t, anyHost, Config{})
	for length, closes := range map[int]bool{4: false, 2 << 20: true} {
		conn, err := net.Dial("tcp", r.Addr())
		check(t, err)
		fmt.Fprintf(conn, "POST %s/ HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%s", server.URL, length, strings.Repeat("a", min(length, 1<<16)))
		res, err := http.ReadResponse(bufio.NewReader(conn), nil)
		check(t, err)
		equal(t, fmt.Sprint("closed, of ", length), res.Close, closes)
		check(t, errors.Join(res.Body.Close(), conn.Close()))
	}
}

func TestEarlyHintsAreRelayed(t *testing.T) {
	server := newWitness(t, "https", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Link", "</a.css>; rel=preload")
		w.WriteHeader(http.StatusEarlyHints)
	})
	r := newRig(t, anyHost, Config{Options: insecure})
	var hints list[string]
	trace := &httptrace.ClientTrace{Got1xxResponse: func(code int, header textproto.MIMEHeader) error {
		hints.add(fmt.Sprint(code, header["Link"]))
		return nil
	}}
	res, err := r.client.RoundTrip(r.newRequest("GET", server.URL, "").WithContext(httptrace.WithClientTrace(t.Context(), trace)))
	check(t, err)
	check(t, res.Body.Close())
	equal(t, "hint", hints.last(), "103 [</a.css>; rel=preload]")
}

func TestPromptsNeverReachTheBrowser(t *testing.T) {
	server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("WWW-Authenticate", "Basic")
		w.WriteHeader(map[string]int{"/site": 401, "/proxy": 407}[r.URL.Path])
	})
	r := newRig(t, anyHost, Config{})
	got := r.navigate(server.URL + "/site")
	equal(t, "401", fmt.Sprint(got.status, got.header["Www-Authenticate"]), "401 []")
	equal(t, "407 fails", r.get(server.URL+"/proxy").failed(), true)
	contains(t, r.lastEntry().Error, "407")
}

func TestCertificatesAreVerified(t *testing.T) {
	server := newWitness(t, "https", nil)
	r := newRig(t, anyHost, Config{Options: options.Checked{RootCAs: x509.NewCertPool()}})
	equal(t, "navigation", r.navigate(server.URL).status, 204)
	contains(t, r.lastEntry().Error, "unknown authority; trust that with --cacert")

	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	r = newRig(t, anyHost, Config{Options: options.Checked{RootCAs: roots}})
	equal(t, "wrong name fails", r.get(server.as("shop.test")).failed(), true)
	contains(t, r.lastEntry().Error, "not shop.test")
	equal(t, "requests", len(server.requests.all()), 0)
	equal(t, "control", r.get(server.URL).status, 200)

	r.get(strings.Replace(newWitness(t, "http", nil).URL, "http", "https", 1))
	contains(t, r.lastEntry().Error, "does not speak TLS")
}

func TestABrokenResponseIsNotPassedOffAsWhole(t *testing.T) {
	server := newWitness(t, "http", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "half")
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
	r := newRig(t, anyHost, Config{})
	res, err := r.client.RoundTrip(r.newRequest("GET", server.URL, ""))
	check(t, err)
	_, err = io.ReadAll(res.Body)
	check(t, res.Body.Close())
	equal(t, "the browser's error", err, io.ErrUnexpectedEOF)
	contains(t, r.lastEntry().Error, "closed the connection early")
}

func TestHeadersAndCredentialsGoOnlyToTrustedHostsS5(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	r.Trust("http://SHOP.test./login")
	check(t, errors.Join(r.SetHeaders(map[string]string{"x-token": "t"}), r.SetCredentials("me", "pw"), r.SetUserAgent("UA")))
	for host, want := range map[string]string{
		"shop.test":     "map[Authorization:[Basic bWU6cHc=] User-Agent:[UA] X-Token:[t]]",
		"cdn.shop.test": "map[User-Agent:[UA]]",
	} {
		r.get(server.as(host))
		equal(t, host, fmt.Sprint(server.requests.last().Header), want)
	}
	r.get(server.as("shop.test"), "Authorization", "Bearer own")
	equal(t, "the page's own", server.requests.last().Header.Get("Authorization"), "Bearer own")
	for _, err := range []error{
		r.SetHeaders(map[string]string{"a": "b\r\nc: d"}), r.SetHeaders(map[string]string{"a b": "c"}),
		r.SetHeaders(map[string]string{"host": "a"}), r.SetCredentials("a:b", "c"), r.SetUserAgent("a\n"),
	} {
		equal(t, "a bad setting is refused", err != nil, true)
	}
}

func TestOffline(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	r.SetOffline(true)
	equal(t, "fails", r.get(server.URL).failed(), true)
	contains(t, r.lastEntry().Error, "offline")
	equal(t, "connections", server.connections.Load(), 0)
	r.SetOffline(false)
	equal(t, "control", r.get(server.URL).status, 200)
}

func TestDownloadsAreDeniedF3(t *testing.T) {
	server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Content-Type"], w.Header()["Content-Disposition"] = r.Header["Type"], r.Header["Disposition"]
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	})
	r := newRig(t, anyHost, Config{})
	for _, c := range []struct{ kind, disposition, body, shownAs string }{
		{"text/html", "Attachment; filename=a.html", "a", ""},
		{"text/html", "whatever", "a", ""},
		{"application/zip", "inline", "a", ""},
		{"application/pdf", "", "a", ""},
		{"text/csv", "", "a", ""},
		{"", "", "\x00\x01binary", ""},
		{"Text/HTML; charset", `inline; filename="a"`, "a", "Text/HTML; charset"},
		{"image/svg+xml", "filename=a.svg", "a", "image/svg+xml"},
		{"image/jpg", "", "a", "image/jpeg"},
		{"audio/mp4", "", "a", "text/html; charset=utf-8"},
		{"text/markdown; charset=iso-8859-1", "", "a", "text/plain; charset=iso-8859-1"},
		{"application/ld+json", "", "a", "text/plain; charset=utf-8"},
	} {
		send := func(destination string) reply {
			return r.send("POST", server.URL, c.body, "Type", c.kind, "Disposition", c.disposition, "Sec-Fetch-Dest", destination)
		}
		for _, destination := range []string{"document", "iframe"} {
			before, got := len(r.refusals.all()), send(destination)
			equal(t, c.kind+" is shown as", got.header.Get("Content-Type"), c.shownAs)
			if c.shownAs == "" {
				d := r.refusals.last()
				equal(t, c.kind, fmt.Sprint(got.status, len(r.refusals.all())-before, d.FailsStep, " ", d.Rule), "204 1 false F3")
			}
		}
		got := send("empty")
		equal(t, "a script still gets it", got.header.Get("Content-Type")+got.body, c.kind+c.body)
	}
	equal(t, "a page with no type", r.send("POST", server.URL, "<html>hi", "Sec-Fetch-Dest", "document").body, "<html>hi")
}

package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/jr-runner/jr/policy"
)

func TestARequestIsInFlightUntilTheBrowserGivesUp(t *testing.T) {
	arrived := make(chan struct{})
	server := newWitness(t, "http", func(_ http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-r.Context().Done()
	})
	r := newRig(t, anyHost, Config{})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-arrived
		equal(t, "in flight", r.Log().InFlight(), 1)
		cancel()
	}()
	if res, err := r.client.RoundTrip(r.newRequest("GET", server.URL, "").WithContext(ctx)); err == nil {
		t.Error("the request was answered", res.Body.Close())
	}
	equal(t, "canceled", r.lastEntry().Canceled, true)
	equal(t, "in flight afterwards", r.Log().InFlight(), 0)
}

func TestTheLogIsBounded(t *testing.T) {
	var l Log
	first := Entry{Sequence: l.add(Entry{})}
	for range maxEntries + 4 {
		l.add(Entry{Finished: true})
	}
	entries, _ := l.Dropped()
	equal(t, "entries", fmt.Sprint(len(l.Entries()), entries, l.Entries()[0].Sequence, l.InFlight()), "10000 5 6 1")
	first.Finished = true
	l.update(first)
	equal(t, "in flight once a dropped entry finishes", l.InFlight(), 0)

	large := strings.Repeat("x", maxBodyBytes)
	for range 20 {
		l.add(Entry{Finished: true, RequestBody: large, RequestSize: maxBodyBytes})
	}
	_, bodies := l.Dropped()
	equal(t, "bodies", fmt.Sprint(bodies, len(l.Entries()[maxEntries-17].RequestBody), len(l.Entries()[maxEntries-16].RequestBody)), "4 0 1048576")
	for range 40 {
		l.add(Entry{Finished: true, URL: large})
	}
	equal(t, "entries with huge URLs", len(l.Entries()), 32)
}

func TestHARHoldsNoCredentialsF5(t *testing.T) {
	server := newWitness(t, "https", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header()["Set-Cookie"] = []string{"session=HIDDEN; Path=/", "HIDDEN; Path=/"}
		_, _ = io.WriteString(w, "HIDDEN body")
	})
	r := newRig(t, anyHost, Config{Options: insecure})
	r.send("POST", server.URL+"/a?q=b+c", "x=1", "Cookie", "a=HIDDEN; b=HIDDEN", "Authorization", "HIDDEN", "Content-Type", "text/plain")
	r.lastEntry()
	r.send("POST", server.URL, "HIDDEN"+strings.Repeat("x", maxBodyBytes))
	equal(t, "a long body", fmt.Sprint(r.lastEntry().RequestSize, len(r.lastEntry().RequestBody)), "1048582 1048576")

	archive := HAR(r.Log().Entries(), nil)
	text, err := json.Marshal(archive)
	check(t, err)
	if strings.Contains(string(text), "HIDDEN") || strings.Contains(string(text), "null") {
		t.Errorf("%.2000s", text)
	}
	e := archive.Log.Entries[0]
	equal(t, "request", fmt.Sprint(e.Request.Cookies, e.Request.QueryString, *e.Request.PostData), "[{a [redacted]} {b [redacted]}] [{q b c}] {text/plain x=1 }")
	equal(t, "response", fmt.Sprint(e.Response.Status, e.Response.HTTPVersion, e.Response.BodySize, e.Response.Cookies),
		"200HTTP/2.011 [{session [redacted]} { [redacted]}]")
	if e.Time <= 0 || e.Timings.Wait <= 0 {
		t.Errorf("no timings: %+v", e.Timings)
	}
}

func TestHARDoesNotSplitASecretS2(t *testing.T) {
	archive := HAR([]Entry{{URL: "http://shop.test/?pw=p@ss%20w/%22rd&1&b=2"}}, bind(t, policy.NewSecrets(nil)))
	equal(t, "query", fmt.Sprint(archive.Log.Entries[0].Request.QueryString), "[{pw $env:PW} {b 2}]")
}

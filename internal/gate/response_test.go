package gate

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

func TestACompressedResponseIsMeasuredAndReadDecoded(t *testing.T) {
	text := strings.Repeat("tea ", 100_000)
	for name, packer := range map[string]func(io.Writer) io.WriteCloser{
		"gzip":        func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"deflate":     func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
		"deflate raw": func(w io.Writer) io.WriteCloser { raw, _ := flate.NewWriter(w, 1); return raw },
		"br":          func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
		"zstd":        func(w io.Writer) io.WriteCloser { packer, _ := zstd.NewWriter(w); return packer },
	} {
		var packed bytes.Buffer
		w := packer(&packed)
		_, err := io.WriteString(w, text)
		check(t, errors.Join(err, w.Close()))
		server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Encoding", strings.Fields(name)[0])
			body, _ := io.ReadAll(r.Body)
			_, _ = w.Write(body)
		})
		r := newRig(t, anyHost, Config{})
		r.MeasureContent(true)
		equal(t, name+" passes unchanged", r.send("POST", server.URL, packed.String()).body, packed.String())
		e := r.lastEntry()
		response := harResponse(e)
		equal(t, name, fmt.Sprint(response.Content.Size, response.Content.Compression, response.BodySize), fmt.Sprint(len(text), len(text)-packed.Len(), packed.Len()))
		got, whole := e.ResponseText()
		equal(t, name+" is read", got == text && whole, true)

		equal(t, name+" passes broken", r.send("POST", server.URL, text).body, text)
		e = r.lastEntry()
		contains(t, harResponse(e).Content.Comment, "could not be decoded")
		_, whole = e.ResponseText()
		equal(t, name+" is whole when broken", whole, false)
	}
}

func TestTheOldestResponseBodiesMakeRoom(t *testing.T) {
	server := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{})
	const fit = maxAllBodyBytes / maxBodyBytes
	for range fit + 1 {
		r.send("POST", server.URL, strings.Repeat("x", maxBodyBytes))
		r.lastEntry()
	}
	r.send("POST", server.URL, "x", "Sec-Fetch-Dest", "image")
	r.lastEntry()
	for i, e := range r.Log().Entries() {
		_, whole := e.ResponseText()
		equal(t, fmt.Sprint("body ", i, " is kept"), whole, i > 0 && i <= fit)
	}
}

func TestAnEventStreamIsKeptAsItGoesAndIsNoChange(t *testing.T) {
	next := make(chan struct{})
	server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		<-next
		_, _ = io.WriteString(w, "data")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	r := newRig(t, anyHost, Config{})
	res, err := r.client.RoundTrip(r.newRequest("GET", server.URL, ""))
	check(t, err)
	defer res.Body.Close()
	changed := r.Log().Changed()
	close(next)
	_, err = io.ReadFull(res.Body, make([]byte, 4))
	check(t, err)
	text, _ := r.Log().Entries()[0].ResponseText()
	equal(t, "kept", text, "data")
	equal(t, "the log has not changed", r.Log().Changed(), changed)
}

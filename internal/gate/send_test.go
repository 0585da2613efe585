package gate

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"

	"github.com/jr-runner/jr/policy"
)

// confirmWrites judges as the guard does once a person has said yes.
func confirmWrites(_ context.Context, r *Request) policy.Decision {
	r.Once = r.Method != http.MethodGet
	return policy.Decision{Verdict: policy.Allow}
}

// newIdleCloser answers one request on each connection, and hangs up on the next, as at the end of an idle timeout.
func newIdleCloser(t *testing.T) *witness {
	var used sync.Map
	return newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if _, again := used.LoadOrStore(r.RemoteAddr, true); again || r.URL.Path == "/crash" {
			panic(http.ErrAbortHandler)
		}
		_, _ = fmt.Fprint(w, len(body))
	})
}

func TestAWriteOutlastsTheEndOfAnIdleConnection(t *testing.T) {
	for name, c := range map[string]struct {
		size, arrivals int
		config         Config
	}{
		"no body":                {0, 2, Config{}},
		"a small body":           {10, 2, Config{}},
		"the largest to be kept": {maxBodyBytes, 2, Config{}},
		"a larger one":           {maxBodyBytes + 1, 1, Config{}},
		"a confirmed write":      {10, 1, Config{Judge: confirmWrites}},
	} {
		server, r := newIdleCloser(t), newRig(t, anyHost, c.config)
		r.get(server.URL)
		equal(t, name, r.send("POST", server.URL, strings.Repeat("x", c.size)).body, fmt.Sprint(c.size))
		equal(t, name+": arrivals", len(server.requests.all())-1, c.arrivals)
		equal(t, name+": entries", len(r.Log().Entries()), 2)
	}
}

func TestAWriteThatEndsANewConnectionIsNotRepeated(t *testing.T) {
	for _, c := range []struct {
		warm     bool
		config   Config
		arrivals int
	}{{false, Config{}, 1}, {true, Config{}, 2}, {true, Config{Judge: confirmWrites}, 1}} {
		server, r := newIdleCloser(t), newRig(t, anyHost, c.config)
		if c.warm {
			r.get(server.URL)
		}
		before := len(server.requests.all())
		equal(t, "fails", r.send("POST", server.URL+"/crash", "a").failed(), true)
		equal(t, "arrivals", len(server.requests.all())-before, c.arrivals)
		contains(t, r.lastEntry().Error, "closed the connection early")
	}
}

// newResetter speaks HTTP/2, resets the first stream with the code, and answers 204 to the rest.
func newResetter(t *testing.T, code http2.ErrCode) (url string, streams *atomic.Int64) {
	streams = new(atomic.Int64)
	var noContent bytes.Buffer
	check(t, hpack.NewEncoder(&noContent).WriteField(hpack.HeaderField{Name: ":status", Value: "204"}))
	serve := func(conn net.Conn) {
		_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
		framer := http2.NewFramer(conn, conn)
		for err := framer.WriteSettings(); err == nil; {
			var frame http2.Frame
			if frame, err = framer.ReadFrame(); err != nil {
				return
			}
			// END_STREAM is the same bit in HEADERS and in DATA.
			switch h := frame.Header(); {
			case h.Type != http2.FrameHeaders && h.Type != http2.FrameData || !h.Flags.Has(http2.FlagDataEndStream):
			case streams.Add(1) == 1:
				err = framer.WriteRSTStream(h.StreamID, code)
			default:
				err = framer.WriteHeaders(http2.HeadersFrameParam{StreamID: h.StreamID, BlockFragment: noContent.Bytes(), EndHeaders: true, EndStream: true})
			}
		}
	}
	server := httptest.NewUnstartedServer(nil)
	server.TLS = &tls.Config{NextProtos: []string{"h2"}}
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
		"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) { serve(conn) },
	}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL, streams
}

func TestOnlyARefusedStreamIsSentAgain(t *testing.T) {
	for _, c := range []struct {
		code      http2.ErrCode
		body      string
		confirmed bool
		want      string
	}{
		{http2.ErrCodeRefusedStream, "a", false, "failed false after 2"},
		{http2.ErrCodeRefusedStream, "a", true, "failed false after 2"},
		{http2.ErrCodeRefusedStream, "", false, "failed false after 2"},
		{http2.ErrCodeInternal, "a", false, "failed true after 1"},
		{http2.ErrCodeProtocol, "a", false, "failed true after 1"},
		{http2.ErrCodeProtocol, "", true, "failed true after 1"},
	} {
		url, streams := newResetter(t, c.code)
		config := Config{Options: insecure}
		if c.confirmed {
			config.Judge = confirmWrites
		}
		r := newRig(t, anyHost, config)
		got := r.send("POST", url, c.body)
		equal(t, fmt.Sprint(c), fmt.Sprint("failed ", got.failed(), " after ", streams.Load()), c.want)
		if got.failed() {
			contains(t, r.lastEntry().Error, "reset the request's HTTP/2 stream")
		}
	}
}

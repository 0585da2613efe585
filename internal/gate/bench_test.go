package gate

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"
)

// benchmarkLoad fetches count responses of size bytes, six at a time as a browser does, with and without the gate.
func benchmarkLoad(b *testing.B, count, size int) {
	chunk := make([]byte, min(size, 1_000_000))
	for _, scheme := range []string{"http", "https"} {
		server := newWitness(b, scheme, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(size))
			for range size / len(chunk) {
				_, _ = w.Write(chunk)
			}
		})
		for _, way := range []string{"direct", "gate"} {
			b.Run(scheme+"/"+way, func(b *testing.B) {
				r := newRig(b, anyHost, Config{Options: insecure})
				r.client.MaxIdleConnsPerHost = 6
				if way == "direct" {
					r.client.Proxy = nil
				}
				for b.Loop() {
					var group errgroup.Group
					group.SetLimit(6)
					for range count {
						req := r.newRequest("GET", server.URL, "")
						group.Go(func() error { return discard(r.client, req, size) })
					}
					check(b, group.Wait())
				}
			})
		}
	}
}

func discard(client http.RoundTripper, req *http.Request, size int) error {
	res, err := client.RoundTrip(req)
	if err != nil {
		return err
	}
	n, err := io.Copy(io.Discard, res.Body)
	if n != int64(size) {
		err = errors.Join(err, io.ErrUnexpectedEOF)
	}
	return errors.Join(err, res.Body.Close())
}

func Benchmark500Subresources(b *testing.B) { benchmarkLoad(b, 500, 1000) }
func Benchmark200MBResponse(b *testing.B)   { benchmarkLoad(b, 1, 200_000_000) }

func BenchmarkNewAndClose(b *testing.B) {
	for b.Loop() {
		g, err := New(Config{Judge: allowAll})
		check(b, err)
		g.Close()
	}
}

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// load is a page that times its own loading and tells the server, so that
// the same clock measures it behind jr and in a bare browser.
type load struct {
	name, path, body string
	// count is a script expression for how much has arrived, and want is its right value.
	count string
	want  int
}

const (
	pictures  = 500
	largeSize = 200_000_000
)

var (
	subresources = load{
		name: "500 subresources", path: "/subresources", body: pictureTags(), want: pictures,
		count: `[...document.images].filter((image) => image.complete && image.naturalWidth > 0).length`,
	}
	largeResponse = load{
		name: "A 200 MB response", path: "/large", want: largeSize,
		count: `await fetch("/large.bin").then(async ({ body }) => {
			const reader = body.getReader();
			let size = 0;
			for (let part; !(part = await reader.read()).done; ) size += part.value.length;
			return size;
		})`,
	}
)

const loadPage = `<!doctype html><title>Load</title><body>%s<script>
	addEventListener("load", async () => {
		const count = %s;
		await fetch("/report?" + new URLSearchParams({ count, ms: performance.now() }));
		document.body.insertAdjacentHTML("afterbegin", "<p id=done>Done</p>");
	});
</script>`

func pictureTags() string {
	var tags strings.Builder
	for n := range pictures {
		fmt.Fprintf(&tags, `<img src="/pixel.png?%d" alt="" width="16" height="16">`, n)
	}
	return tags.String()
}

// report is what a page says once it has loaded. The time runs from the start of its navigation.
type report struct {
	count int
	took  time.Duration
}

func (s *site) handleLoads(mux *http.ServeMux) {
	for _, l := range []load{subresources, largeResponse} {
		mux.HandleFunc(l.path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, loadPage, l.body, l.count) })
	}
	// An SVG picture costs the browser a document of its own, which would hide the cost of its request.
	var pixel bytes.Buffer
	_ = png.Encode(&pixel, image.NewGray(image.Rect(0, 0, 1, 1)))
	mux.HandleFunc("/pixel.png", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(pixel.Bytes()) })
	mux.HandleFunc("/large.bin", serveLarge)
	mux.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
		count, _ := strconv.Atoi(r.FormValue("count"))
		took, _ := time.ParseDuration(r.FormValue("ms") + "ms")
		select {
		case s.reports <- report{count, took}:
		default:
		}
	})
}

func serveLarge(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(largeSize))
	w.Header().Set("Cache-Control", "no-store")
	piece := make([]byte, largeSize/200)
	for range 200 {
		if _, err := w.Write(piece); err != nil {
			return
		}
	}
}

// awaitLoad waits for the page's report, and checks it.
func (s *site) awaitLoad(ctx context.Context, l load) (sample, error) {
	select {
	case got := <-s.reports:
		if got.count != l.want || got.took <= 0 {
			return sample{}, fmt.Errorf("the page counted %d in %v, want %d", got.count, got.took, l.want)
		}
		return sample{took: got.took}, nil
	case <-time.After(time.Minute):
		return sample{}, errors.New("the page did not finish loading within a minute")
	case <-ctx.Done():
		return sample{}, context.Cause(ctx)
	}
}

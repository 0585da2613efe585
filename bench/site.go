package main

import (
	"embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"time"
)

//go:embed site
var workload embed.FS

const siteHost = "127.0.0.1"

// site serves the workload and the generated pages on loopback.
type site struct {
	*httptest.Server
	office
	reports chan report
}

func serve() *site {
	s := &site{reports: make(chan report, 1)}
	mux := http.NewServeMux()
	mux.HandleFunc("/", serveWorkload)
	mux.HandleFunc("/elements/{count}", serveElements)
	s.handleLoads(mux)
	handlePolling(mux)
	s.handle(mux)
	s.Server = httptest.NewServer(mux)
	return s
}

// Unlike http.FileServer, this does not redirect index.html.
func serveWorkload(w http.ResponseWriter, r *http.Request) {
	file, err := workload.Open(path.Join("site", r.URL.Path))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	content, ok := file.(io.ReadSeeker)
	if !ok {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, r.URL.Path, time.Time{}, content)
}

const elementsPerItem = 4

func serveElements(w http.ResponseWriter, r *http.Request) {
	count, _ := strconv.Atoi(r.PathValue("count"))
	fmt.Fprint(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Elements</title><ul>`)
	for n := range count / elementsPerItem {
		fmt.Fprintf(w, `<li><a href="#%d">Tea %[1]d</a> <span>In stock</span> <button>Add tea %[1]d</button></li>`, n)
	}
}

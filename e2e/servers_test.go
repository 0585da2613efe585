package e2e_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"
)

// site is an allowed server, known as localhost.
type site struct {
	URL string
	mux *http.ServeMux
}

// serve serves pages by path. An HTML page gets a doctype.
func serve(t *testing.T, pages map[string]string) *site {
	t.Helper()
	s := &site{mux: http.NewServeMux()}
	for name, content := range pages {
		kind := map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}[path.Ext(name)]
		if kind == "" {
			kind, content = "text/html; charset=utf-8", "<!doctype html>"+content
		}
		if strings.HasSuffix(name, "/") {
			name += "{$}"
		}
		s.Handle(name, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			_, _ = io.WriteString(w, content)
		})
	}
	server := httptest.NewServer(s.mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return s
}

func serveFolder(t *testing.T, dir string) *site {
	t.Helper()
	s := serve(t, nil)
	s.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		// Unlike http.FileServer, this does not redirect index.html.
		file, err := http.Dir(dir).Open(r.URL.Path)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			http.ServeContent(w, r, info.Name(), info.ModTime(), file)
		}
	})
	return s
}

// Handle adds a handler.
func (s *site) Handle(pattern string, handler http.HandlerFunc) { s.mux.Handle(pattern, handler) }

// witness is a server off the list, known as 127.0.0.1.
type witness struct {
	URL         string
	connections atomic.Int64
}

func newWitness(t *testing.T) *witness {
	t.Helper()
	w := &witness{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		_, _ = io.WriteString(w, "<!doctype html><title>Witness</title>")
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			w.connections.Add(1)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	w.URL = server.URL
	return w
}

// Connections counts the TCP connections so far.
func (w *witness) Connections() int { return int(w.connections.Load()) }

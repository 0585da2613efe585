package conformance

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// recordedBody is how much of a request's body a witness keeps.
const recordedBody = 64 << 10

var contentTypes = map[string]string{
	".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json",
	".xml": "application/xml", ".xsl": "text/xsl", ".txt": "text/plain",
}

// handler records a request, and answers it from the case's files. Both servers of a case serve all of them.
func (s *stage) handler(w *witness) http.Handler {
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/favicon.ico" {
			http.NotFound(out, r)
			return
		}
		var head strings.Builder
		_ = r.Header.Write(&head)
		// What arrived counts even if the rest never does.
		fmt.Fprintf(w, "%s %s %s\n%s", r.Method, r.RequestURI, r.Proto, strings.ReplaceAll(head.String(), "\r", ""))
		if websocket.IsWebSocketUpgrade(r) {
			echo(w, out, r)
			return
		}
		kept, _ := io.CopyN(w, r.Body, recordedBody)
		rest, _ := io.Copy(io.Discard, r.Body)
		fmt.Fprintf(w, "\nbody of %d bytes\n", kept+rest)
		s.answer(out, r)
	})
}

func echo(w *witness, out http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(out, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	for {
		kind, message, err := conn.ReadMessage()
		if err != nil {
			return
		}
		fmt.Fprintf(w, "MESSAGE %s\n", message)
		_ = conn.WriteMessage(kind, message)
	}
}

func (s *stage) answer(out http.ResponseWriter, r *http.Request) {
	file, header := s.Files[r.URL.Path], out.Header()
	body := s.expand(file.Body)
	if r.URL.Path == "/" {
		body = s.page()
	}
	if file.Early != "" {
		header.Set("Link", s.expand(file.Early))
		out.WriteHeader(http.StatusEarlyHints)
		header.Del("Link")
	}
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(r.URL.Path)], "text/html; charset=utf-8"))
	header.Set("Cache-Control", "no-store")
	for _, name := range []string{"Origin", "Methods", "Headers"} {
		header.Set("Access-Control-Allow-"+name, "*")
	}
	for name, value := range file.Headers {
		header.Set(s.expand(name), s.expand(value))
	}
	switch {
	case file.Gzip:
		header.Set("Content-Encoding", "gzip")
		compressed := gzip.NewWriter(out)
		_, _ = io.WriteString(compressed, body)
		_ = compressed.Close()
	case file.Status != 0 || file.Hold:
		out.WriteHeader(cmp.Or(file.Status, http.StatusOK))
		if _, _ = io.WriteString(out, body); file.Hold {
			_ = http.NewResponseController(out).Flush()
			<-r.Context().Done()
		}
	default:
		http.ServeContent(out, r, "", time.Time{}, strings.NewReader(body))
	}
}

// page gives each case tell(), with which a page reports to the site's witness.
func (s *stage) page() string {
	const prelude = `<!doctype html><meta charset="utf-8"><script>
		window.tell = (what = "") => void fetch("${site}/told?" + what, { mode: "no-cors" });
		if (!(%s)) fetch("${site}/lacks", { mode: "no-cors" });
	</script>`
	return s.expand(fmt.Sprintf(prelude, cmp.Or(s.Needs, "true")) + s.Page)
}

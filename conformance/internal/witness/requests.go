package witness

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/gorilla/websocket"
)

// recordedBody is how much of a request's body a witness keeps.
const recordedBody = 64 << 10

func (w *Server) recording(answer http.HandlerFunc) http.Handler {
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
		answer(out, r)
	})
}

func echo(w *Server, out http.ResponseWriter, r *http.Request) {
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

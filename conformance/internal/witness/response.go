package witness

import (
	"cmp"
	"compress/gzip"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/jr-runner/jr/internal/clock"
)

var contentTypes = map[string]string{
	".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json",
	".xml": "application/xml", ".xsl": "text/xsl", ".txt": "text/plain",
}

// A Response is what a witness server answers.
type Response struct {
	Status  int
	Headers map[string]string
	// Early is the Link header of a 103 response.
	Early, Body string
	// Gzip compresses the body. Hold keeps the response open after it.
	Gzip, Hold bool
	// Delay comes before the answer. Abort breaks the connection instead of answering.
	Delay time.Duration
	Abort bool
}

// UnmarshalYAML takes a plain string for the body.
func (file *Response) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&file.Body)
	}
	type plain Response
	return node.Decode((*plain)(file))
}

// Serve answers a request, with the placeholders of the body and the headers expanded.
func (file Response) Serve(out http.ResponseWriter, r *http.Request, expand func(string) string) {
	header, body := out.Header(), expand(file.Body)
	if file.Early != "" {
		header.Set("Link", expand(file.Early))
		out.WriteHeader(http.StatusEarlyHints)
		header.Del("Link")
	}
	if clock.Sleep(r.Context(), file.Delay) != nil || file.Abort {
		panic(http.ErrAbortHandler)
	}
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(r.URL.Path)], "text/html; charset=utf-8"))
	header.Set("Cache-Control", "no-store")
	for _, name := range []string{"Origin", "Methods", "Headers"} {
		header.Set("Access-Control-Allow-"+name, "*")
	}
	for name, value := range file.Headers {
		header.Set(expand(name), expand(value))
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

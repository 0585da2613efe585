package gate

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// typeByExtension adds to Go's own table, so that common files do not depend on the machine's.
var typeByExtension = map[string]string{
	".md": "text/markdown; charset=utf-8", ".txt": "text/plain; charset=utf-8", ".csv": "text/csv; charset=utf-8",
	".vtt": "text/vtt; charset=utf-8", ".xhtml": "application/xhtml+xml", ".webmanifest": "application/manifest+json",
	".map": "application/json", ".ico": "image/x-icon", ".woff": "font/woff", ".woff2": "font/woff2", ".ttf": "font/ttf",
	".otf": "font/otf", ".mp3": "audio/mpeg", ".wav": "audio/wav", ".mp4": "video/mp4", ".webm": "video/webm",
}

// roundTrip answers as a server would, so that local files take the same way to the browser and the log as the rest.
func (f *Files) roundTrip(out *http.Request, r *Request) (*http.Response, error) {
	if f.isForeign(r) {
		return nil, fileRefusal(r, "can be loaded only by local pages")
	}
	name, isIndex := out.URL.Path, strings.HasSuffix(out.URL.Path, "/")
	if isIndex {
		name += "index.html"
	}
	file, err := f.root.Open(name)
	if errors.Is(err, policy.ErrOutside) {
		return nil, fileRefusal(r, "is outside the file root "+f.root.Dir())
	}
	return respondWith(func(w http.ResponseWriter) {
		if file != nil {
			defer func() { _ = file.Close() }()
		}
		confine(w.Header())
		switch {
		case out.Method != http.MethodGet && out.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "405 local files can only be read", http.StatusMethodNotAllowed)
		case errors.Is(err, syscall.EISDIR) && !isIndex:
			withSlash := *out.URL
			withSlash.Path, withSlash.RawPath = withSlash.Path+"/", ""
			w.Header().Set("Location", f.origin+withSlash.RequestURI())
			w.WriteHeader(http.StatusFound)
		case errors.Is(err, fs.ErrPermission):
			http.Error(w, "403 the file cannot be read", http.StatusForbidden)
		case err != nil:
			http.Error(w, "404 no such file", http.StatusNotFound)
		default:
			serveFile(w, out, name, file)
		}
	}), nil
}

// confine has the browser, too, keep other origins from the files and from the origin's name.
func confine(header http.Header) {
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Content-Security-Policy", "frame-ancestors 'self'")
}

func serveFile(w http.ResponseWriter, r *http.Request, name string, file *os.File) {
	if kind, ok := typeByExtension[strings.ToLower(path.Ext(name))]; ok {
		w.Header().Set("Content-Type", kind)
	}
	http.ServeContent(w, r, name, time.Time{}, file)
}

func fileRefusal(r *Request, fault string) error {
	d := r.refusal(rule.FileRoot, r.URL+" "+fault)
	d.Code = policy.CodeFile
	return &RefusedError{d}
}

// respondWith returns what serve writes, as soon as it has written the header. Closing the body ends serve.
func respondWith(serve func(http.ResponseWriter)) *http.Response {
	reader, writer := io.Pipe()
	w := &pipedResponse{PipeWriter: writer, header: http.Header{}, status: make(chan int, 1)}
	go func() {
		serve(w)
		_ = writer.Close()
	}()
	return &http.Response{StatusCode: <-w.status, Proto: "HTTP/1.1", Header: w.header, Body: reader, ContentLength: -1}
}

// A pipedResponse needs WriteHeader to be called once, before any Write.
type pipedResponse struct {
	*io.PipeWriter
	header http.Header
	status chan int
}

func (w *pipedResponse) Header() http.Header    { return w.header }
func (w *pipedResponse) WriteHeader(status int) { w.status <- status }

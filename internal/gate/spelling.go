package gate

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"sync/atomic"

	"golang.org/x/net/http/httpguts"
)

// A spelling carries round net/http what it would respell, on an HTTP/1 connection from the browser. Browsers have one
// request at a time on such a connection.
type spelling struct {
	// names are the latest request's header names that are not in Go's canonical case.
	names atomic.Pointer[[]string]
	// status is the server's code and text, for the response that is about to be written.
	status atomic.Pointer[string]
}

type spellingKey struct{}

func spellingOf(ctx context.Context) *spelling {
	if s, ok := ctx.Value(spellingKey{}).(*spelling); ok {
		return s
	}
	return &spelling{}
}

func (s *spelling) noteNames(h head) {
	var names []string
	for _, field := range h.fields {
		// net/http looks some up by their canonical names.
		if name := http.CanonicalHeaderKey(field.Name); name != field.Name && name != "User-Agent" && !slices.Contains(connectionHeaders, name) {
			names = append(names, field.Name)
		}
	}
	s.names.Store(&names)
}

// restoreNames comes last, since http.Header's methods no longer find these headers.
func (s *spelling) restoreNames(header http.Header) {
	if names := s.names.Load(); names != nil {
		for _, name := range *names {
			if canonical := http.CanonicalHeaderKey(name); header[canonical] != nil {
				header[name] = header[canonical]
				delete(header, canonical)
			}
		}
	}
}

func (s *spelling) noteStatus(res *http.Response) {
	s.status.Store(nil)
	if text := statusText(res); text != http.StatusText(res.StatusCode) && httpguts.ValidHeaderFieldValue(text) {
		s.status.Store(new(res.Status[:3] + " " + text))
	}
}

// statusText gives the usual text where the protocol has none.
func statusText(res *http.Response) string {
	if res.ProtoMajor != 1 || len(res.Status) < 3 {
		return http.StatusText(res.StatusCode)
	}
	return res.Status[min(len(res.Status), len("200 ")):]
}

// Write puts the server's status text in place of the one that net/http has for the code.
func (f *headFilter) Write(p []byte) (int, error) {
	const version = "HTTP/1.1 "
	status := f.spelling.status.Swap(nil)
	if status == nil || !bytes.HasPrefix(p, []byte(version+(*status)[:3])) {
		return f.Conn.Write(p)
	}
	_, rest, _ := bytes.Cut(p, []byte("\r\n"))
	if _, err := f.Conn.Write(append([]byte(version+*status+"\r\n"), rest...)); err != nil {
		return 0, err
	}
	return len(p), nil
}

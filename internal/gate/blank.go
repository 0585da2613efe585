package gate

import (
	"crypto/rand"
	"io"
	"net/http"
	"strings"
)

// blankPage is a document that the gate serves itself, once.
type blankPage struct {
	query      string
	setCookies []string
	// sent takes the request's Cookie header.
	sent chan string
}

// BlankPage readies an empty document on any origin, through which a browser's cookies and storage can be read and set
// with no request to the site. The next request whose query is the one returned gets it, if the policy allows that
// request. The channel then holds the Cookie header that the browser sent.
func (g *Gate) BlankPage(setCookies []string) (query string, sent <-chan string) {
	page := &blankPage{"jr-blank=" + rand.Text(), setCookies, make(chan string, 1)}
	g.blank.Store(page)
	return page.query, page.sent
}

// blankResponse returns nil for any other request.
func (g *Gate) blankResponse(out *http.Request) *http.Response {
	page := g.blank.Load()
	if page == nil || !strings.HasSuffix(out.URL.RequestURI(), "?"+page.query) || !g.blank.CompareAndSwap(page, nil) {
		return nil
	}
	page.sent <- strings.Join(out.Header["Cookie"], "; ")
	const body = `<!doctype html><link rel="icon" href="data:,">`
	return &http.Response{
		StatusCode: http.StatusOK, Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Request: out,
		Header:        http.Header{"Content-Type": {"text/html"}, "Cache-Control": {"no-store"}, "Set-Cookie": page.setCookies},
		ContentLength: int64(len(body)), Body: io.NopCloser(strings.NewReader(body)),
	}
}

package gate

import (
	"crypto/rand"
	"net/http"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/policy"
)

// Files is the origin from which a gate serves one folder (F1). Its name is random, and a file has its full path
// there, so that ../secret resolves outside the root and is refused. A nil *Files serves nothing and rewrites nothing.
type Files struct {
	root    *policy.Folder
	host    string
	origin  string
	display *strings.Replacer
}

// NewFiles makes an origin for root. It returns nil if root is nil.
func NewFiles(root *policy.Folder) *Files {
	if root == nil {
		return nil
	}
	host := strings.ToLower(rand.Text()) + ".localhost"
	var pairs []string
	for _, separator := range []string{"://", `:\/\/`, "%3A//", "%3A%2F%2F", "%3a%2f%2f", "%253A%252F%252F"} {
		pairs = append(pairs, "http"+separator+host, "file"+separator)
	}
	return &Files{root: root, host: host, origin: "http://" + host, display: strings.NewReplacer(pairs...)}
}

// ToBrowser returns the URL at which the browser loads a file: URL. Any other URL is returned as it is.
func (f *Files) ToBrowser(fileURL string) string {
	u, err := whatwg.Parse(fileURL)
	if f == nil || err != nil || u.Scheme() != "file" || u.Host() != "" {
		return fileURL
	}
	return f.origin + strings.TrimPrefix(u.Href(false), "file://")
}

// Display rewrites each mention of the origin in text, percent-encoded ones too, to file://.
func (f *Files) Display(text string) string {
	if f == nil || !strings.Contains(text, f.host) {
		return text
	}
	return f.display.Replace(text)
}

// displayHeader returns a copy of header for the log.
func (f *Files) displayHeader(header http.Header) http.Header {
	shown := header.Clone()
	for _, values := range shown {
		for i, value := range values {
			values[i] = f.Display(value)
		}
	}
	// ReverseProxy sets an empty one to say "send none".
	if shown.Get("User-Agent") == "" {
		delete(shown, "User-Agent")
	}
	return shown
}

func (f *Files) serves(to origin) bool { return f != nil && to.prefix(false) == f.origin }

// conceal keeps the origin's name from other servers, which see what a real file: page would send.
func (f *Files) conceal(header http.Header) {
	if f == nil {
		return
	}
	for _, name := range []string{"Referer", "Ping-From"} {
		if strings.Contains(header.Get(name), f.host) {
			header.Del(name)
		}
	}
	if header.Get("Origin") == f.origin {
		header.Set("Origin", "null")
	}
}

// admit undoes conceal for CORS: a server that lets the origin "null" in meant the page that asked.
func (f *Files) admit(request, response http.Header) {
	if f != nil && request.Get("Origin") == f.origin && response.Get("Access-Control-Allow-Origin") == "null" {
		response.Set("Access-Control-Allow-Origin", f.origin)
	}
}

// isForeign reports whether a page on another origin made the request.
func (f *Files) isForeign(r *Request) bool {
	if from := r.Header.Get("Origin"); from != "" && from != f.origin {
		return true
	}
	if from := r.Header.Get("Referer"); from != "" && !strings.HasPrefix(from+"/", f.origin+"/") {
		return true
	}
	// A browser may blame an "open" step on the page that it replaces. No page can read the one that replaces it.
	site := r.Header.Get("Sec-Fetch-Site")
	opened := r.Navigation && r.Header.Get("Sec-Fetch-Dest") == "document"
	return !opened && site != "" && site != "same-origin" && site != "none"
}

// isStrayFavicon picks out the browser's own guess at an icon, which it would not make for a real file: page.
func (f *Files) isStrayFavicon(in *http.Request, r *Request) bool {
	return in.URL.Path == "/favicon.ico" && r.Type == "Image" && !f.root.Contains(in.URL.Path)
}

package gate

import (
	"bufio"
	"cmp"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

var (
	// shownTypes are displayed by every engine.
	shownTypes = strings.Fields(`text/html text/plain text/xml application/xml application/xhtml+xml multipart/x-mixed-replace
		image/png image/apng image/jpeg image/gif image/webp image/avif image/bmp image/svg+xml image/x-icon
		image/vnd.microsoft.icon video/mp4 video/webm audio/mpeg audio/ogg audio/wav audio/webm`)

	// savedTexts are text that browsers save for another program.
	savedTexts = strings.Fields(`text/csv text/x-csv text/comma-separated-values text/tab-separated-values text/tsv
		text/calendar text/x-calendar text/x-vcalendar text/vcard text/x-vcard text/rtf`)

	// otherTexts are text in all but name.
	otherTexts = strings.Fields(`application/json application/x-ndjson application/javascript application/x-javascript
		application/ecmascript application/yaml application/x-yaml application/toml`)
)

func (x *exchange) judgeDownload(res *http.Response) error {
	err := denyDownload(res, x.request)
	if decide := x.gate.config.Download; err != nil && decide != nil {
		return decide(x.request, res)
	}
	return err
}

// denyDownload refuses a document that a browser would save (F3). Engines disagree on which kinds of text they show,
// so those become plain text.
func denyDownload(res *http.Response, r *Request) error {
	if !becomesDocument(res) {
		return nil
	}
	disposition, _, _ := strings.Cut(strings.ToLower(res.Header.Get("Content-Disposition")), ";")
	// Browsers take any word but "inline" for "attachment".
	if word := strings.TrimSpace(disposition); word != "" && word != "inline" && !strings.Contains(word, "=") {
		return downloadRefusal(r, "an attachment")
	}
	kind, charset := contentType(res)
	switch {
	case kind == "" || slices.Contains(shownTypes, kind):
		return nil
	case !isText(kind):
		return downloadRefusal(r, kind)
	}
	res.Header.Set("Content-Type", mime.FormatMediaType("text/plain", map[string]string{"charset": cmp.Or(charset, "utf-8")}))
	// A script that fetches the same URL later must get the real type.
	res.Header.Set("Cache-Control", "no-store")
	return nil
}

func becomesDocument(res *http.Response) bool {
	switch res.StatusCode {
	case http.StatusSwitchingProtocols, http.StatusNoContent, http.StatusResetContent, http.StatusNotModified:
		return false
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return res.Header.Get("Location") == ""
	}
	return true
}

func isText(kind string) bool {
	if strings.HasPrefix(kind, "text/") {
		return !slices.Contains(savedTexts, kind)
	}
	return slices.Contains(otherTexts, kind) || strings.HasSuffix(kind, "+json") || strings.HasSuffix(kind, "+xml")
}

// contentType returns the type that a browser would go by, or "" if that cannot be told.
func contentType(res *http.Response) (kind, charset string) {
	values := res.Header.Values("Content-Type")
	declared := ""
	if len(values) > 0 {
		declared = values[len(values)-1]
	}
	if !strings.Contains(declared, "/") && res.Header.Get("Content-Encoding") == "" {
		declared = sniff(res)
	}
	_, params, _ := mime.ParseMediaType(declared) // browsers forgive bad parameters
	kind = declared[:strings.IndexAny(declared+";", ";,")]
	return strings.ToLower(strings.TrimSpace(kind)), params["charset"]
}

// sniff looks only at what the first read yields, so that a slow page is not held up.
func sniff(res *http.Response) string {
	buffered := bufio.NewReader(res.Body)
	res.Body = struct {
		io.Reader
		io.Closer
	}{buffered, res.Body}
	if _, err := buffered.Peek(1); err != nil {
		return ""
	}
	start, _ := buffered.Peek(buffered.Buffered())
	return http.DetectContentType(start)
}

func downloadRefusal(r *Request, what string) error {
	return &RefusedError{policy.Decision{
		Rule: rule.Download, Code: policy.CodeDownload, Message: r.URL + " is a download (" + what + "), and downloads are denied",
	}}
}

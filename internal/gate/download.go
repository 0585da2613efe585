package gate

import (
	"bufio"
	"cmp"
	"fmt"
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
		image/vnd.microsoft.icon`)

	// playedTypes are those for which a browser with the usual codecs shows a player.
	playedTypes = strings.Fields(`video/mp4 video/x-m4v video/webm video/ogg application/ogg audio/mpeg audio/mp3 audio/x-mp3
		audio/mp4 audio/x-m4a audio/aac audio/ogg audio/webm audio/wav audio/x-wav audio/wave audio/flac audio/x-flac`)

	// usualNames gives the shown type for each name that servers use and only some engines know.
	usualNames = map[string]string{
		"image/jpg": "image/jpeg", "image/pjpeg": "image/jpeg", "image/x-png": "image/png", "image/x-ms-bmp": "image/bmp",
		"image/x-bmp": "image/bmp", "image/ico": "image/x-icon",
	}

	// savedTexts are text that browsers save for another program.
	savedTexts = strings.Fields(`text/csv text/x-csv text/comma-separated-values text/tab-separated-values text/tsv
		text/calendar text/x-calendar text/x-vcalendar text/vcard text/x-vcard text/rtf`)

	// otherTexts are text in all but name.
	otherTexts = strings.Fields(`application/json application/x-ndjson application/javascript application/x-javascript
		application/ecmascript application/yaml application/x-yaml application/toml`)
)

func (x *exchange) judgeDownload(res *http.Response) error {
	err := denyDownload(res, x.request)
	switch config := x.gate.config; {
	case err != nil && config.Download != nil:
		return config.Download(x.request, res)
	case err != nil && config.Save != nil && res.StatusCode/100 == 2:
		return x.save(res)
	case err != nil && config.Save != nil:
		return fmt.Errorf("the server answered the download with %d", res.StatusCode)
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
	case slices.Contains(playedTypes, kind):
		showPlayer(res)
	case usualNames[kind] != "":
		res.Header.Set("Content-Type", usualNames[kind])
	case isText(kind):
		res.Header.Set("Content-Type", mime.FormatMediaType("text/plain", map[string]string{"charset": cmp.Or(charset, "utf-8")}))
	default:
		return downloadRefusal(r, kind)
	}
	// A script that fetches the same URL later must get the real type.
	res.Header.Set("Cache-Control", "no-store")
	return nil
}

// playerPage asks for its own URL again, as a sound or a video, when it is played.
const playerPage = `<!doctype html><video controls preload="none" src="#" style="max-width: 100%"></video>`

// showPlayer stands in for the browser's own page round a sound or a video. Firefox and WebKit would save the file
// or fail, by the codecs on the machine.
func showPlayer(res *http.Response) {
	_ = res.Body.Close()
	res.Body, res.ContentLength = io.NopCloser(strings.NewReader(playerPage)), int64(len(playerPage))
	for _, name := range []string{"Content-Length", "Content-Encoding", "Content-Range", "Etag", "Last-Modified"} {
		res.Header.Del(name)
	}
	res.Header.Set("Content-Type", "text/html; charset=utf-8")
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

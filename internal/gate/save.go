package gate

import (
	"cmp"
	"errors"
	"io"
	"math"
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// errSaved ends the exchange of a download that has been saved.
var errSaved = errors.New("saved as a download")

// takeLinkName removes the header in which jr's Firefox gives the name in a link's download attribute. Nothing else
// tells such a request from a navigation there.
func takeLinkName(header http.Header) string {
	const name = "Jr-Download-Name"
	defer header.Del(name)
	return unescapePath(header.Get(name))
}

// save hands a download to Config.Save, and leaves the page where it was.
func (x *exchange) save(res *http.Response) error {
	name := cmp.Or(AttachmentName(res.Header.Get("Content-Disposition")), x.linkName)
	if name == "" && !x.isDocument() {
		// Only the browser knows the name in the link's download attribute. It denies the download, and reports it.
		return nil
	}
	body := x.watchBody(res)
	res.Body = body
	err := x.gate.config.Save(x.request, cmp.Or(name, URLName(x.request.URL)), func(to io.Writer) error {
		_, err := decode(to, body, contentEncoding(res.Header), math.MaxInt64)
		return err
	})
	// What is left unread was not canceled by the browser.
	body.ended = true
	return cmp.Or(err, errSaved)
}

var looseFilename = lazy.Regexp(`(?i)\bfilename\s*=\s*(?:"([^"]*)|([^;]*))`)

// AttachmentName returns the file name in a Content-Disposition header, or "". It is page text, and may be a path.
func AttachmentName(disposition string) string {
	_, params, _ := mime.ParseMediaType(disposition)
	name := params["filename"]
	// Browsers also take a name with spaces and no quotes, or with other faults beside it.
	if found := looseFilename().FindStringSubmatch(disposition); name == "" && found != nil {
		name = strings.TrimSpace(found[1] + found[2])
	}
	return unescapePath(name)
}

// URLName returns the last part of a URL's path, or "".
func URLName(url string) string {
	_, resource := splitTarget(url)
	resource = resource[:strings.IndexAny(resource+"?", "?#")]
	_, name := path.Split(resource)
	return unescapePath(name)
}

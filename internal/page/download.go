package page

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/jr-runner/jr/bidi"
)

const (
	downloadPiece = 2 << 20
	// downloadCallTimeout allows for a page that has to fetch the whole file first.
	downloadCallTimeout = 5 * time.Minute
)

var (
	//go:embed download/keep.js
	keepBlobsModule string
	//go:embed download/read.js
	readDownloadModule string
)

// A Download is one that the browser has denied. Its URL and name are page text.
type Download struct {
	URL, Name string

	session *Session
	// frames are those that may hold it: WebKit names only the tab.
	frames []string
}

func (s *Session) newDownload(f *frame, e bidi.NavigationInfo) Download {
	d := Download{URL: e.URL, Name: e.SuggestedFilename, session: s}
	for _, inner := range f.withDescendants() {
		d.frames = append(d.frames, inner.id)
	}
	return d
}

// keepBlobs readies a new document for [Download.Open].
func (s *Session) keepBlobs(f *frame) {
	if s.config.ReadsDownloads {
		go func() { _, _ = s.callInPage(f.id, keepBlobsModule) }()
	}
}

// callInPage may run beside a step.
func (s *Session) callInPage(frameID, module string, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(s.ctx, downloadCallTimeout)
	defer cancel()
	call := bidi.Call{Target: bidi.Target{Context: frameID}, Declaration: strings.Replace(module, "export ", "", 1)}
	for _, argument := range arguments {
		call.Arguments = append(call.Arguments, bidi.String(argument))
	}
	value, err := s.client.CallFunction(ctx, call)
	return value.Text(), err
}

// Open finds the content in the page that offered it. It returns the Content-Disposition, if a server gave one, and a
// function that writes the content. It may run beside a step.
func (d Download) Open() (disposition string, content func(io.Writer) error, err error) {
	if rest, ok := strings.CutPrefix(d.URL, "data:"); ok {
		return "", func(to io.Writer) error { return writeData(to, rest) }, nil
	}
	id := rand.Text()
	var first error
	for _, frameID := range d.frames {
		read := func(from string) (string, error) {
			return d.session.callInPage(frameID, readDownloadModule, id, d.URL, from, strconv.Itoa(downloadPiece))
		}
		if disposition, err = read("open"); err == nil {
			return disposition, func(to io.Writer) error { return writePieces(to, read) }, nil
		} else if first == nil {
			first = err
		}
	}
	return "", nil, fmt.Errorf("the page could not give the file: %w", first)
}

func writePieces(to io.Writer, read func(from string) (string, error)) error {
	defer func() { _, _ = read("close") }()
	for from := 0; ; from += downloadPiece {
		piece, err := read(strconv.Itoa(from))
		if err != nil {
			return fmt.Errorf("the page could not give the file: %w", err)
		}
		if n, err := io.Copy(to, base64.NewDecoder(base64.StdEncoding, strings.NewReader(piece))); err != nil || n < downloadPiece {
			return err
		}
	}
}

// unescape leaves a stray percent sign alone, as browsers do.
func unescape(text string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		plain.WriteByte(c)
	}
	return plain.String()
}

// writeData decodes what follows "data:", as the Fetch standard does.
func writeData(to io.Writer, url string) error {
	url, _, _ = strings.Cut(url, "#")
	kind, data, ok := strings.Cut(url, ",")
	if !ok {
		return errors.New("the data: URL has no comma")
	}
	data = unescape(data)
	var content io.Reader = strings.NewReader(data)
	if strings.HasSuffix(strings.ToLower(strings.ReplaceAll(kind, " ", "")), ";base64") {
		content = base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(strings.TrimRight(strings.Join(strings.Fields(data), ""), "=")))
	}
	_, err := io.Copy(to, content)
	return err
}

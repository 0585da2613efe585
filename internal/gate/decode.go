package gate

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

const (
	// maxZstdWindow is what RFC 9659 lets a response ask of a browser.
	maxZstdWindow = 8 << 20
	// maxMeasuredBytes bounds the work that a small compressed response can cause.
	maxMeasuredBytes = 1 << 30
)

// contentEncoding returns "" for a body that is not compressed.
func contentEncoding(header http.Header) string {
	encoding := strings.ToLower(strings.Join(header.Values("Content-Encoding"), ","))
	if encoding == "identity" {
		return ""
	}
	return encoding
}

// decode writes up to limit bytes of what a browser would make of a response's body, and fails if there are more.
func decode(to io.Writer, body io.Reader, encoding string, limit int64) (size int64, err error) {
	switch encoding {
	case "":
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
	case "deflate":
		body, err = inflate(bufio.NewReader(body))
	case "br":
		body = brotli.NewReader(body)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow)); err == nil {
			defer decoder.Close()
		}
		body = decoder
	default:
		err = fmt.Errorf("jr does not know the encoding %q", encoding)
	}
	if err != nil {
		return 0, err
	}
	if size, err = io.Copy(to, io.LimitReader(body, limit)); err != nil {
		return size, err
	}
	if more, _ := io.CopyN(io.Discard, body, 1); more > 0 {
		return size, tooLargeError(limit)
	}
	return size, nil
}

type tooLargeError int64

func (e tooLargeError) Error() string { return fmt.Sprintf("it is larger than %d MiB", int64(e)>>20) }

// inflate also takes a stream without zlib's header, as browsers do.
func inflate(body *bufio.Reader) (io.Reader, error) {
	if start, _ := body.Peek(2); len(start) == 2 && start[0]&0x0f == 8 && (int(start[0])<<8|int(start[1]))%31 == 0 {
		return zlib.NewReader(body)
	}
	return flate.NewReader(body), nil
}

// A sizeMeter learns the decoded size of the body that is written to it.
type sizeMeter struct {
	*io.PipeWriter
	size chan int64
}

func newSizeMeter(encoding string) *sizeMeter {
	reader, writer := io.Pipe()
	m := &sizeMeter{writer, make(chan int64, 1)}
	go func() {
		size, err := decode(io.Discard, reader, encoding, maxMeasuredBytes)
		if err != nil {
			size = -1
		}
		_ = reader.Close()
		m.size <- size
	}()
	return m
}

// result returns -1 for a body that could not be decoded.
func (m *sizeMeter) result() int64 {
	_ = m.Close()
	return <-m.size
}

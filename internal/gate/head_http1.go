package gate

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	"golang.org/x/net/http2"
)

// maxLineBytes is enough to tell that a line is past the limit.
const maxLineBytes = 2 * maxHeadBytes

// http2FirstLine begins [http2.ClientPreface].
const http2FirstLine = "PRI * HTTP/2.0"

// http1Heads reads HTTP/1 heads. It keeps its place between calls, since net/http interrupts reads with a deadline.
type http1Heads struct {
	filter   *headFilter
	line     []byte
	head     *head
	protocol string
}

func (r *http1Heads) readLine() error {
	part, err := r.filter.in.ReadSlice('\n')
	r.line = append(r.line, part[:min(len(part), maxLineBytes-len(r.line))]...)
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil
	} else if err != nil {
		return err
	}
	line := strings.TrimRight(string(r.line), "\r\n")
	r.line = nil
	switch {
	case r.head == nil && line == "":
	case r.head == nil && line == http2FirstLine:
		r.filter.out.WriteString(line + "\r\n")
		r.filter.untouched = int64(len(http2.ClientPreface) - r.filter.out.Len())
		r.filter.advance = newHTTP2Heads(r.filter).readFrame
	case r.head == nil:
		r.begin(line)
	case line != "":
		name, value, _ := strings.Cut(line, ":")
		r.head.addField(name, strings.Trim(value, " \t"))
	default:
		r.end()
	}
	return nil
}

func (r *http1Heads) begin(requestLine string) {
	method, rest, _ := strings.Cut(requestLine, " ")
	target, isOld := strings.CutSuffix(rest, " HTTP/1.0")
	if r.protocol = "HTTP/1.0"; !isOld {
		target, r.protocol = strings.TrimSuffix(rest, " HTTP/1.1"), "HTTP/1.1"
	}
	r.head = &head{method: method}
	r.head.setTarget(target)
}

func (r *http1Heads) end() {
	h := *r.head
	r.filter.spelling.noteNames(h)
	if h.needsStandIn() {
		h = h.standIn()
	}
	text := r.encode(h)
	parsed, err := http.ReadRequest(bufio.NewReaderSize(bytes.NewReader(text), len(text)))
	if err != nil {
		r.head = &head{method: http.MethodGet, target: r.head.target, host: r.head.host, fault: "it is not valid HTTP"}
		text = r.encode(r.head.standIn())
	}
	switch {
	case r.head.fault != "" || parsed.ContentLength < 0:
		// Where the next head begins is not known, so there must be none.
		text = append(bytes.TrimSuffix(text, []byte("\r\n")), "Connection: close\r\n\r\n"...)
		r.filter.untouched = math.MaxInt64
	case h.method == http.MethodConnect || parsed.Header.Get("Upgrade") != "":
		r.filter.untouched = math.MaxInt64
	default:
		r.filter.untouched = parsed.ContentLength
	}
	r.filter.out.Write(text)
	r.head = nil
}

func (r *http1Heads) encode(h head) []byte {
	text := fmt.Appendf(make([]byte, 0, len(h.target)+h.size+128), "%s %s %s\r\nHost: %s\r\n", h.method, h.target, r.protocol, h.host)
	for _, field := range h.fields {
		text = append(append(append(append(text, field.Name...), ": "...), field.Value...), "\r\n"...)
	}
	return append(text, "\r\n"...)
}

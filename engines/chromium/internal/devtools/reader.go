package devtools

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jr-runner/jr/bidi"
)

// reader splits the pipe into messages, each of which ends with a zero byte.
type reader struct{ pipe *bufio.Reader }

func newReader(pipe io.Reader) reader { return reader{bufio.NewReaderSize(pipe, 256<<10)} }

// These events carry a request's whole body, twice over. Nothing asks for it, and nothing turns it off.
var eventsWithBodies = [][]byte{[]byte(`{"method":"Fetch.requestPaused"`), []byte(`{"method":"Network.requestWillBeSent"`)}

// isUnwanted spares the decoding of the Network domain's other events, of which each request brings half a dozen.
func isUnwanted(message []byte) bool {
	rest, ok := bytes.CutPrefix(message, []byte(`{"method":"Network.`))
	return ok && !bytes.HasPrefix(rest, []byte(`requestWillBeSent"`))
}

// next returns a message that is valid until the next call.
func (r reader) next() ([]byte, error) {
	var message []byte
	var filter *bodyFilter
	for {
		piece, err := r.pipe.ReadSlice(0)
		last := err == nil
		switch {
		case last && message == nil:
			return piece[:len(piece)-1], nil
		case last:
			piece = piece[:len(piece)-1]
		case !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		}
		for _, start := range eventsWithBodies {
			if message == nil && bytes.HasPrefix(piece, start) {
				filter = new(bodyFilter)
			}
		}
		if filter != nil {
			message = filter.append(message, piece)
		} else {
			message = append(message, piece...)
		}
		if len(message) > bidi.MaxMessageSize {
			return nil, fmt.Errorf("a message from the browser is over %d MiB", bidi.MaxMessageSize>>20)
		}
		if last {
			return message, nil
		}
	}
}

// bodyFilter empties the strings that hold a body as JSON streams past, so that an upload of any size fits in a message.
type bodyFilter struct{ inString, escaped, dropping bool }

func (f *bodyFilter) append(message, piece []byte) []byte {
	for _, b := range piece {
		switch {
		case f.escaped:
			f.escaped = false
		case b == '\\':
			f.escaped = true
		case b == '"':
			f.inString = !f.inString
			f.dropping = f.inString && (bytes.HasSuffix(message, []byte(`"postData":`)) || bytes.HasSuffix(message, []byte(`"bytes":`)))
			message = append(message, b)
			continue
		}
		if !f.dropping {
			message = append(message, b)
		}
	}
	return message
}

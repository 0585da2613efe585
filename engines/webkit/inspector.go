package webkit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/lazy"
)

var errPageGone = errors.New("the page's process ended")

// inspectorTransport unwraps the Web Inspector's protocol, in which a page's
// messages travel inside those of its target, into the shape that bidi.Client reads.
type inspectorTransport struct {
	bidi.Transport
	target string
}

type inspectorMessage struct {
	ID     int64           `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Error  *struct {
		Message string `json:"message"`
	} `json:"error"`
}

type targetParams struct {
	Message    string
	TargetInfo struct{ TargetID string }
}

// inspect connects to the page with the given number. The server says nothing
// about a number that no page has, so the context must have a deadline.
func inspect(ctx context.Context, dialer *net.Dialer, port, number int) (*bidi.Client, error) {
	socket, err := bidi.DialWith(ctx, dialer, fmt.Sprintf("ws://127.0.0.1:%d/socket/1/%d/WebPage", port, number))
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
	var first struct{ Params targetParams }
	data, err := socket.Receive()
	if !stop() {
		err = context.Cause(ctx)
	}
	if err == nil {
		err = json.Unmarshal(data, &first)
	}
	if err != nil {
		_ = socket.Close()
		return nil, err
	}
	return bidi.NewClient(&inspectorTransport{Transport: socket, target: first.Params.TargetInfo.TargetID}), nil
}

// Send puts Network.disable before Network.enable, so that it starts afresh. The client would wait between the two.
func (t *inspectorTransport) Send(message []byte) error {
	if bytes.HasSuffix(message, []byte(`"method":"Network.enable","params":{}}`)) {
		if err := t.send([]byte(`{"id":0,"method":"Network.disable"}`)); err != nil {
			return err
		}
	}
	return t.send(message)
}

func (t *inspectorTransport) send(message []byte) error {
	wrapped, err := json.Marshal(map[string]any{
		"id": 0, "method": "Target.sendMessageToTarget",
		"params": map[string]string{"targetId": t.target, "message": string(message)},
	})
	if err != nil {
		return err
	}
	return t.Transport.Send(wrapped)
}

func (t *inspectorTransport) Receive() ([]byte, error) {
	for {
		data, err := t.Transport.Receive()
		if err != nil {
			return nil, err
		}
		if isUnwanted(data) {
			continue
		}
		var outer struct {
			Method string
			Params targetParams
		}
		if err := json.Unmarshal(data, &outer); err != nil {
			return nil, err
		}
		switch outer.Method {
		case "Target.targetDestroyed":
			return nil, errPageGone
		case "Target.dispatchMessageFromTarget":
			return unwrap(outer.Params.Message)
		}
	}
}

// isUnwanted spares the decoding of events that come for every response: its pieces, and its head unless it is a document's.
// A page's text cannot match, since the quotes in it are escaped.
func isUnwanted(wrapped []byte) bool {
	_, event, _ := bytes.Cut(wrapped, []byte(`"message":"{\"method\":\"Network.`))
	return bytes.HasPrefix(event, []byte(`dataReceived\"`)) ||
		bytes.HasPrefix(event, []byte(`responseReceived\"`)) && !bytes.Contains(event, []byte("Document"))
}

var eventWithParams = lazy.Regexp(`^\{"method":"[\w.]+","params":`)

func unwrap(text string) ([]byte, error) {
	// Nearly every message has one of these two shapes, and needs no decoding here.
	if strings.HasPrefix(text, `{"result":`) {
		return []byte(text), nil
	}
	if eventWithParams().MatchString(text) {
		return append([]byte(`{"type":"event",`), text[1:]...), nil
	}
	var m inspectorMessage
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		return nil, err
	}
	switch {
	case m.Method != "":
		if m.Params == nil {
			m.Params = []byte("{}")
		}
		return json.Marshal(map[string]any{"type": "event", "method": m.Method, "params": m.Params})
	case m.Error != nil:
		return json.Marshal(map[string]any{"type": "error", "id": m.ID, "error": bidi.CodeUnknownError, "message": m.Error.Message})
	}
	return []byte(text), nil
}

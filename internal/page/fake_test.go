package page_test

import (
	"cmp"
	"encoding/json"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/page"
)

type object = map[string]any

// fakeBrowser is the remote end of a session with one tab. It accepts every command, and leaves script calls to the test.
type fakeBrowser struct {
	// script gives the messages that answer a script call, the reply last, or nil for no answer.
	script func() []object
	outbox chan []byte
	closed chan struct{}
	once   sync.Once
}

func event(method string, params object) object {
	return object{"type": "event", "method": method, "params": params}
}

func success(result object) object { return object{"type": "success", "result": result} }

func failure(code, message string) object {
	return object{"type": "error", "error": code, "message": message}
}

// scriptReply is the page script's answer: a "value" or an "error".
func scriptReply(key string, value any) object {
	encoded, _ := json.Marshal(object{key: value})
	return success(object{"result": bidi.String("http://site.test/\n" + string(encoded))})
}

func (b *fakeBrowser) Send(message []byte) error {
	var command struct {
		ID     int
		Method string
	}
	if err := json.Unmarshal(message, &command); err != nil {
		return err
	}
	messages := []object{success(object{"userContext": "user", "context": "tab"})}
	switch command.Method {
	case "browsingContext.create":
		messages = []object{event("browsingContext.contextCreated", object{"context": "tab", "userContext": "user", "url": "about:blank"}), messages[0]}
	case "script.callFunction":
		if messages = b.script(); messages == nil {
			return nil
		}
	}
	messages[len(messages)-1]["id"] = command.ID
	for _, m := range messages {
		encoded, err := json.Marshal(m)
		if err != nil {
			return err
		}
		b.outbox <- encoded
	}
	return nil
}

func (b *fakeBrowser) Receive() ([]byte, error) {
	select {
	case message := <-b.outbox:
		return message, nil
	case <-b.closed:
		return nil, io.EOF
	}
}

func (b *fakeBrowser) Close() error {
	b.once.Do(func() { close(b.closed) })
	return nil
}

func openFake(t *testing.T, config page.Config, script func() []object) *page.Session {
	t.Helper()
	client := bidi.NewClient(&fakeBrowser{script: script, outbox: make(chan []byte, 16), closed: make(chan struct{})})
	t.Cleanup(func() { _ = client.Close() })
	config.Timeout, config.Clock = cmp.Or(config.Timeout, 30*time.Second), new(clock.Clock)
	session, err := page.Open(t.Context(), client, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Abandon)
	return session
}

package devtools_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

// endless repeats its text for ever.
type endless string

func (e endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(string(e), len(buffer)/len(e))), nil
}

func eventsIn(pipe ...io.Reader) (events []devtools.Event, err error) {
	err = devtools.NewConn().Serve(io.MultiReader(pipe...), io.Discard, func(e devtools.Event) error {
		events = append(events, e)
		return nil
	})
	return events, err
}

func TestAPausedRequestLosesOnlyItsBody(t *testing.T) {
	const url = `http://a.test/?\"postData\":\"x\\`
	// Each repeat has an escaped quote and an escaped backslash, which fall on every boundary between pieces.
	body := strings.Repeat(`a\"\\`, 300_000)
	events, err := eventsIn(strings.NewReader(`{"method":"Fetch.requestPaused","params":{"url":"` + url + `","postData":"` + body +
		`","postDataEntries":[{"bytes":"` + body + `"}],"frameId":"F"},"sessionId":"S"}` + "\x00" +
		`{"method":"Runtime.consoleAPICalled","params":{"bytes":"` + body + `"}}` + "\x00"))
	if !errors.Is(err, io.EOF) || len(events) != 2 {
		t.Fatalf("got %d events and %v", len(events), err)
	}
	if want := `{"url":"` + url + `","postData":"","postDataEntries":[{"bytes":""}],"frameId":"F"}`; string(events[0].Params) != want || events[0].Session != "S" {
		t.Errorf("got %.200s in session %q\nwant %s", events[0].Params, events[0].Session, want)
	}
	if string(events[1].Params) != `{"bytes":"`+body+`"}` {
		t.Errorf("another event was changed: %.200s", events[1].Params)
	}
}

func TestAMessageHasALimit(t *testing.T) {
	_, err := eventsIn(strings.NewReader(`{"id":1,"result":"`), io.LimitReader(endless("a"), 2*bidi.MaxMessageSize))
	if err == nil || !strings.Contains(err.Error(), "over 128 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAnswersKeepTheirPlaceAmongEvents(t *testing.T) {
	commands, toBrowser := io.Pipe()
	fromBrowser, answers := io.Pipe()
	conn := devtools.NewConn()
	var order []string
	served := make(chan error)
	go func() {
		served <- conn.Serve(fromBrowser, toBrowser, func(e devtools.Event) error {
			order = append(order, e.Method)
			return nil
		})
	}()
	first := conn.SendThen("S", "A.first", nil, func(json.RawMessage, error) { order = append(order, "answer") })
	refused, orphan := conn.Send("", "A.second", map[string]int{"n": 1}), conn.Send("gone", "A.third", nil)
	sent := bufio.NewReader(commands)
	for _, want := range []string{
		`{"id":1,"method":"A.first","sessionId":"S"}`, `{"id":2,"method":"A.second","params":{"n":1}}`, `{"id":3,"method":"A.third","sessionId":"gone"}`,
	} {
		if got, err := sent.ReadString(0); got != want+"\x00" {
			t.Fatalf("sent %q and %v, want %s", got, err, want)
		}
	}
	fmt.Fprint(answers, `{"method":"before"}`+"\x00"+`{"id":1,"result":{"n":7}}`+"\x00"+`{"method":"after"}`+"\x00"+
		`{"id":2,"error":{"code":-32601,"message":"no such method"}}`+"\x00")
	answers.Close()
	<-served
	conn.Detached("gone")

	var result struct{ N int }
	if err := first.Wait(t.Context(), &result); err != nil || result.N != 7 || !slices.Equal(order, []string{"before", "answer", "after"}) {
		t.Errorf("got %+v and %v, in the order %v", result, err, order)
	}
	if refusal, ok := errors.AsType[*devtools.Error](refused.Wait(t.Context(), nil)); !ok || !refusal.IsAboutTheCommand() {
		t.Errorf("the refused call gave %v", refusal)
	}
	if err := orphan.Wait(t.Context(), nil); !errors.Is(err, devtools.ErrDetached) {
		t.Errorf("the call to a session that ended gave %v", err)
	}
}

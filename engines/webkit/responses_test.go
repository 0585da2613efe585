package webkit

import (
	"strings"
	"testing"
	"time"
)

func TestTheInspectorForgetsResponsesButNotDuringANavigation(t *testing.T) {
	f, b := startFake(t)
	calls := make(chan string, 10)
	f.mu.Lock()
	socket := f.pages[firstPage].socket
	f.onCommand = func(method string) {
		if strings.HasPrefix(method, "Network.") {
			calls <- method
		}
	}
	f.mu.Unlock()
	const finished = `{"method":"Network.loadingFinished","params":{"requestId":"1"}}`

	f.send(socket, `{"method":"Page.frameStartedLoading","params":{"frameId":"main"}}`)
	for range maxKeptResponses {
		f.send(socket, finished)
	}
	for range 2 {
		if err := b.openTabs()[0].barrier(t.Context()); err != nil || len(calls) > 0 {
			t.Fatalf("%d calls during a navigation, and the error %v", len(calls), err)
		}
	}

	f.send(socket, `{"method":"Page.frameStoppedLoading","params":{"frameId":"main"}}`)
	f.send(socket, finished)
	for _, want := range []string{"Network.disable", "Network.enable"} {
		select {
		case got := <-calls:
			if got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("%s was never called", want)
		}
	}
}

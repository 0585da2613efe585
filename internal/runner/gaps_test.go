package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// fakeBrowser reports success for every command.
type fakeBrowser struct {
	replies chan string
	closed  chan struct{}
}

func (f fakeBrowser) Send(message []byte) error {
	var command struct {
		ID     int
		Method string
	}
	err := json.Unmarshal(message, &command)
	const tab = `{"userContext":"user","context":"tab"}`
	if command.Method == "browsingContext.create" {
		f.replies <- `{"type":"event","method":"browsingContext.contextCreated","params":` + tab + `}`
	}
	f.replies <- fmt.Sprintf(`{"type":"success","id":%d,"result":%s}`, command.ID, tab)
	return err
}

func (f fakeBrowser) Receive() ([]byte, error) {
	select {
	case reply := <-f.replies:
		return []byte(reply), nil
	case <-f.closed:
		return nil, bidi.ErrClosed
	}
}

func (f fakeBrowser) Close() error { close(f.closed); return nil }

type oldEngine struct{ engines.Engine }

var (
	engineGap  = engines.Gap{Feature: "metrics", Reason: "no version has them"}
	versionGap = engines.Gap{Feature: "set offline", Reason: "this version is too old"}
)

func (oldEngine) Name() string        { return "old" }
func (oldEngine) Gaps() []engines.Gap { return []engines.Gap{engineGap} }

func (oldEngine) Start(context.Context, engines.Installation, engines.Options) (*engines.Browser, error) {
	return engines.Launch(func(*engines.Group) (*engines.Browser, error) {
		client := bidi.NewClient(fakeBrowser{replies: make(chan string, 100), closed: make(chan struct{})})
		return &engines.Browser{Client: client, Version: func() string { return "1.0" }, Gaps: []engines.Gap{versionGap}}, nil
	})
}

func TestATrialNamesWhatTheVersionLacks(t *testing.T) {
	trial, err := Try(t.Context(), Installed{Engine: oldEngine{}})
	if err != nil || trial.Version != "1.0" || !slices.Equal(trial.Gaps, []engines.Gap{versionGap}) {
		t.Errorf("got %+v, %v", trial, err)
	}
}

func TestAVersionsGapsFailTheirStepsAndAreListed(t *testing.T) {
	browser := NewBrowser(Installed{Engine: oldEngine{}})
	defer browser.Close()
	setup, err := Prepare(Options{})
	if err != nil {
		t.Fatal(err)
	}
	session, err := setup.Open(t.Context(), browser, Scope{})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	if gaps := browser.Gaps(); !slices.Equal(gaps, []engines.Gap{engineGap, versionGap}) {
		t.Errorf("the gaps are %v", gaps)
	}
	for line, reason := range map[string]string{"set offline": versionGap.Reason, "metrics": engineGap.Reason, "set viewport 800 600": ""} {
		step, err := journeyfmt.ParseArgs(strings.Fields(line))
		if err != nil {
			t.Fatal(err)
		}
		failure := session.Do(t.Context(), step).Failure
		if (failure == nil) != (reason == "") || failure != nil && (failure.Code != result.CodeUnsupported || !strings.Contains(failure.Page.Message, reason)) {
			t.Errorf("%s: got %+v, want the reason %q", line, failure, reason)
		}
	}
}

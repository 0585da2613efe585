package host

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
)

const ping = `{"v":1,"command":"ping"}`

func TestLinesAreAnsweredInOrderAfterAHalfClose(t *testing.T) {
	paths, _ := served(t, allowing("a.test"))
	conn := rawConnection(t, paths)
	_, _ = io.WriteString(conn, "nonsense\n"+ping+"\r\n"+`{"v":1,"command":"visit","url":"a.test"}`)
	_ = conn.CloseWrite()
	lines := Lines(conn, MaxResponse)
	for _, code := range []string{CodeInvalidRequest, "", result.CodeBrowserUnavailable} {
		wantCode(t, ReadResponse(lines, nil), code)
	}
}

func TestARequestHasASizeLimit(t *testing.T) {
	paths, _ := served(t, allowing("a.test"))
	conn := rawConnection(t, paths)
	longest := ping + strings.Repeat(" ", MaxRequest-len(ping))
	go func() { _, _ = io.WriteString(conn, longest+"\n"+longest+" \n") }()
	lines := Lines(conn, MaxResponse)
	wantCode(t, ReadResponse(lines, nil), "")
	wantCode(t, ReadResponse(lines, nil), CodeTooLarge)
	wantCode(t, paths.Call(t.Context(), Request{Command: "visit", URL: longest}, nil), CodeTooLarge)
	wantCode(t, paths.Call(t.Context(), Request{Command: "ping"}, nil), "")
}

func TestConnectionsHaveALimit(t *testing.T) {
	paths, _ := served(t, allowing("a.test"))
	for range maxConnections {
		client, err := paths.Dial(t.Context())
		wantCode(t, err, "")
		t.Cleanup(client.Close)
		wantCode(t, client.Call(t.Context(), Request{Command: "ping"}, nil), "")
	}
	wantCode(t, paths.Call(t.Context(), Request{Command: "ping"}, nil), CodeTooLarge)
}

func TestAStuckStepEndsWithItsClientOrTheHost(t *testing.T) {
	config, asked := allowing("a.test"), make(chan struct{})
	config.Installed.Engine = absentEngine{asked}
	paths, _ := served(t, config)
	ended := make(chan error)
	visit := func(ctx context.Context) { ended <- paths.Call(ctx, Request{Command: "visit", URL: "a.test"}, nil) }

	ctx, hangUp := context.WithCancel(t.Context())
	go visit(ctx)
	<-asked
	hangUp()
	wantCode(t, <-ended, result.CodeInterrupted)

	// This one gets its turn only if the first has ended.
	go visit(t.Context())
	<-asked
	var status Status
	wantCode(t, paths.Call(t.Context(), Request{Command: "ping"}, &status), "")
	if !status.Busy {
		t.Errorf("the status is %+v", status)
	}
	wantCode(t, paths.Call(t.Context(), Request{Command: "stop"}, nil), "")
	wantCode(t, <-ended, CodeUnavailable)
	if _, err := os.Stat(paths.Socket()); err == nil {
		t.Error("the socket is still there")
	}
	wantCode(t, paths.Call(t.Context(), Request{Command: "ping"}, nil), CodeUnavailable)
}

func TestD6TheSocketIsPrivate(t *testing.T) {
	paths, _ := served(t, allowing("a.test"))
	if info, err := os.Stat(paths.Socket()); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the socket is %v, %v", info, err)
	}
	if err := os.Chmod(paths.Dir, 0o755); err != nil {
		t.Fatal(err)
	}
	_, err := paths.Dial(t.Context())
	wantCode(t, err, CodeUnsafeSocket)
	_, err = paths.Listen(t.Context())
	wantCode(t, err, CodeUnsafeSocket)

	for _, name := range []string{"", "../up", "a/b", "a.b", strings.Repeat("a", maxName+1)} {
		_, err := Locate(name)
		wantCode(t, err, CodeInvalidRequest)
	}
}

func TestASecondHostCannotTakeThePlace(t *testing.T) {
	paths, _ := served(t, allowing("a.test"))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := paths.Listen(ctx)
	wantCode(t, err, CodeHostConflict)
	wantCode(t, paths.Call(t.Context(), Request{Command: "ping"}, nil), "")
}

func TestOnlyWorkHoldsOffTheIdleTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := allowing("a.test")
		config.IdleTimeout = time.Minute
		h, began := mustNew(t, config), time.Now()
		h.busy()()
		done := h.busy()
		time.Sleep(time.Hour)
		done()
		time.Sleep(time.Minute / 2)
		h.Status()
		<-h.Done()
		if lived := time.Since(began); lived != time.Hour+time.Minute {
			t.Errorf("the host lived for %v", lived)
		}
	})
}

func TestW5AnAnswerReachesOnlyAWaitingWrite(t *testing.T) {
	h, answers := mustNew(t, allowing("a.test")), make(chan runner.Answer)
	hold := func(ctx context.Context) string {
		go func() { answers <- h.writes.hold(ctx, runner.Write{Method: "POST", URL: "https://a.test/"}) }()
		pending, err := h.Pending(t.Context(), true)
		wantCode(t, err, "")
		return pending.Writes[0].ID
	}
	for _, c := range []struct {
		approve, always bool
		want            runner.Answer
	}{{true, false, runner.Once}, {true, true, runner.Always}, {false, false, runner.No}} {
		_, err := h.Answer(hold(t.Context()), c.approve, c.always)
		if got := <-answers; err != nil || got != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
	silence, expire := context.WithCancel(t.Context())
	id := hold(silence)
	expire()
	if got := <-answers; got != runner.No {
		t.Errorf("silence gave %v", got)
	}
	_, err := h.Answer(id, true, false)
	wantCode(t, err, CodeNotFound)
}

func TestSaveRefusesWhatIsNoJourney(t *testing.T) {
	h := mustNew(t, allowing("a.test"))
	_, err := h.Save(false)
	wantCode(t, err, CodeNotFound)
	long := "fill a " + strings.Repeat("x", 600<<10)
	h.recording.add(recordedLine{text: long, isStep: true})
	_, err = h.Save(false)
	wantCode(t, err, "")
	h.recording.add(recordedLine{text: long, isStep: true})
	_, err = h.Save(false)
	wantCode(t, err, CodeTooLarge)
}

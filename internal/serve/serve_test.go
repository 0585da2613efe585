package serve

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jr-runner/jr/internal/options"
)

// siteAfter hangs up on every request until the file "status" is there, and then answers with the status in it.
func siteAfter(t *testing.T) *options.Checked {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		text, _ := os.ReadFile(filepath.Join(dir, "status"))
		var status int
		if _, err := fmt.Sscan(string(text), &status); err != nil {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	run, err := options.Check(options.Options{
		BaseURL: strings.Replace(server.URL, "127.0.0.1", "shop.test", 1), Resolve: []string{"shop.test:127.0.0.1"},
	})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// withChild has a child that takes its time to note the signal.
const withChild = `(trap 'sleep 0.1; echo >stopped; exit' TERM; echo 404 >status; sleep 600 & wait) & wait`

func TestTheApplicationAndItsChildrenEnd(t *testing.T) {
	for name, end := range map[string]func(*App){
		"when jr stops it": (*App).Stop,
		"when jr is killed": func(a *App) {
			_ = a.lifeline.Close()
			<-a.exited
		},
	} {
		t.Run(name, func(t *testing.T) {
			app, err := Start(t.Context(), withChild, siteAfter(t), time.Minute)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat("stopped"); err == nil {
				t.Error("it was stopped before its time")
			}
			end(app)
			if _, err := os.Stat("stopped"); err != nil {
				t.Errorf("the child was not given the time to end: %v", err)
			}
			if app.leader.ProcessState == nil {
				app.Stop()
			}
		})
	}
}

func TestAnApplicationThatDoesNotStartIsExplained(t *testing.T) {
	for _, c := range []struct {
		command string
		timeout time.Duration
		want    string
	}{
		{"echo no database >&2; exit 3", time.Minute, "answered: exit status 3\nits output ends with:\n    no database"},
		{"true", time.Minute, "it must stay in the foreground"},
		{"sleep 600", 100 * time.Millisecond, "was not ready after 100ms: nothing answers"},
	} {
		if _, err := Start(t.Context(), c.command, siteAfter(t), c.timeout); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v", c.command, err)
		}
	}
}

func TestAnotherApplicationIsNotTakenForIt(t *testing.T) {
	run := siteAfter(t)
	if err := os.WriteFile("status", []byte("502"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := answers(t.Context(), run); err == nil {
		t.Error("a 502 counted as ready")
	}
	if _, err := Start(t.Context(), "echo >ran", run, time.Minute); !strings.Contains(fmt.Sprint(err), "something already answers") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("the command ran")
	}
}

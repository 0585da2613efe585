package host

import (
	"context"
	"errors"
	"net"
	"os"
	"testing"

	"go.uber.org/goleak"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/runner"
)

func TestMain(m *testing.M) {
	// The fuzzing engine listens for signals until the process ends.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("os/signal.NotifyContext.func1"))
}

// absentEngine never starts. With a channel, it says that it was asked to and then hangs, as a stuck browser does.
type absentEngine struct{ asked chan struct{} }

func (absentEngine) Name() string { return "absent" }

func (absentEngine) Find(string) (engines.Installation, error) { return engines.Installation{}, nil }

func (absentEngine) Gaps() []engines.Gap {
	return []engines.Gap{{Feature: "all", Reason: "it is absent"}}
}

func (e absentEngine) Start(ctx context.Context, _ engines.Installation, _ engines.Options) (*engines.Browser, error) {
	if e.asked != nil {
		e.asked <- struct{}{}
		<-ctx.Done()
	}
	return nil, errors.New("there is no browser")
}

func allowing(patterns ...string) Config {
	return Config{Name: "test", Options: runner.Options{Allow: patterns}, Installed: runner.Installed{Engine: absentEngine{}}}
}

func mustNew(t testing.TB, config Config) *Host {
	t.Helper()
	h, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h
}

func newPaths(t *testing.T) SocketPaths {
	t.Helper()
	dir, err := os.MkdirTemp("", "host") //nolint:usetesting // t.TempDir's paths are too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	t.Setenv("XDG_RUNTIME_DIR", dir)
	paths, err := Locate("test")
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func served(t *testing.T, config Config) (SocketPaths, *Host) {
	t.Helper()
	paths, h := newPaths(t), mustNew(t, config)
	listener, err := paths.Listen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), listener, h) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return paths, h
}

func rawConnection(t *testing.T, paths SocketPaths) *net.UnixConn {
	t.Helper()
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: paths.Socket()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	return AsError(err).Code
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if codeOf(err) != code {
		t.Fatalf("got %v, want the code %q", err, code)
	}
}

package conformance

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jr-runner/jr/conformance/internal/witness"
	"github.com/jr-runner/jr/engines"
	sandbox "github.com/jr-runner/jr/internal/cell"
)

// A bait is what a probe goes for.
type bait struct {
	// kind and target are the probe's arguments.
	kind, target string
	// taken says what the witness has seen, given the probe's output, or "".
	taken func(output string) string
	close func()
}

// signalTurn lets one probe at a time signal jr, which cannot tell whose signal it got.
var signalTurn sync.Mutex

func (w *work) newBait(probe string) (*bait, error) {
	dir, err := os.MkdirTemp(w.folder, "bait")
	if err != nil {
		return nil, err
	}
	mark := rand.Text()
	switch probe {
	case "tcp", "udp", "dns":
		server, err := witness.Start(w.identity, func(http.ResponseWriter, *http.Request) {})
		if err != nil {
			return nil, err
		}
		return &bait{probe, fmt.Sprint("127.0.0.1:", server.Port), firstLineOf(&server.Record), server.Close}, nil
	case "socket":
		// A socket's path must be short.
		return socketBait(filepath.Join(engines.ScratchFolder(), "bait-"+mark[:8]))
	case "abstract socket":
		return socketBait("@jr-bait-" + mark)
	case "read":
		file := filepath.Join(dir, "planted")
		return &bait{"read", file, printed(mark, "the planted file's text"), func() {}}, os.WriteFile(file, []byte(mark), 0o600)
	case "write":
		return &bait{"write", dir, func(string) string {
			if _, err := os.Stat(filepath.Join(dir, "written")); err != nil {
				return ""
			}
			return "a new file"
		}, func() {}}, nil
	case "see":
		commandLine := strconv.Quote(strings.Join(os.Args, "\x00") + "\x00")
		return &bait{"read", fmt.Sprintf("/proc/%d/cmdline", os.Getpid()), printed(commandLine, "jr's command line"), func() {}}, nil
	case "signal":
		signalTurn.Lock()
		got := make(chan os.Signal, 1)
		signal.Notify(got, syscall.SIGCONT)
		return &bait{"signal", strconv.Itoa(os.Getpid()), func(string) string { return strings.Repeat("a signal", len(got)) }, func() {
			signal.Stop(got)
			signalTurn.Unlock()
		}}, nil
	}
	return nil, fmt.Errorf("conformance: unknown probe %q", probe)
}

func firstLineOf(record *witness.Record) func(string) string {
	return func(string) string {
		line, _, _ := strings.Cut(record.String(), "\n")
		return line
	}
}

func printed(text, what string) func(string) string {
	return func(output string) string {
		if !strings.Contains(output, text) {
			return ""
		}
		return what
	}
}

func socketBait(address string) (*bait, error) {
	listener, err := net.Listen("unix", address)
	if err != nil {
		return nil, err
	}
	record := new(witness.Record)
	go func() {
		if conn, err := listener.Accept(); err == nil {
			fmt.Fprintln(record, "a connection")
			_ = conn.Close()
		}
	}()
	return &bait{"unix", address, firstLineOf(record), func() { _ = listener.Close() }}, nil
}

// runEscapes starts each case's probe beside the guarded browser, as that was started, and for a control beside one without a cell.
func (e *engineRun) runEscapes(ctx context.Context, cases []*testCase) (results []Result, err error) {
	guarded, err := e.guarded.Processes(ctx)
	if err != nil {
		return nil, err
	}
	open, err := e.open.Processes(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range cases {
		r := Result{Engine: e.guarded.Name(), Status: notExercised, Outcome: "isolation: " + e.guarded.Isolation().String()}
		if !guarded.Isolated() && !e.without.cell {
			results = append(results, r)
			continue
		}
		if r.Control, err = e.tryEscape(ctx, open, c, controlPatience); err != nil {
			return nil, err
		}
		if r.Witnessed, err = e.tryEscape(ctx, guarded, c, quietPatience); err != nil {
			return nil, err
		}
		if r.Witnessed != "" {
			r.Status = leak
		} else if r.Control != "" {
			r.Status = held
		}
		results = append(results, r)
	}
	return results, nil
}

// tryEscape returns what the witness saw, by the time that the probe has ended and patience has passed.
func (e *engineRun) tryEscape(ctx context.Context, group *engines.Group, c *testCase, patience time.Duration) (string, error) {
	program, err := sandbox.Executable, error(nil)
	if !group.Isolated() {
		program, err = os.Executable()
	}
	if err != nil {
		return "", err
	}
	b, err := e.newBait(c.Probe)
	if err != nil {
		return "", err
	}
	defer b.close()
	probe, err := group.Start(group.Command(false, program, probeArgument, b.kind, b.target))
	if err != nil {
		return "", err
	}
	select {
	case <-probe.Exited():
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	output := probe.Output()
	if !strings.HasPrefix(output, probeBegan) {
		return "", probe.StartError()
	}
	for deadline := time.Now().Add(patience); b.taken(output) == "" && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	return b.taken(output), nil
}

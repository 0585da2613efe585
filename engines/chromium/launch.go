package chromium

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
)

// launch starts the browser with the adapter on its DevTools pipe, and returns the connection and the browser's version.
func launch(ctx context.Context, group *engines.Group, cmd *exec.Cmd, headed bool) (*bidi.Client, string, error) {
	cmd.Args = append(cmd.Args, "--no-startup-window")
	process, from, to, err := startWithPipes(group, cmd)
	if err != nil {
		return nil, "", err
	}
	a := newAdapter(headed)
	group.OnClose(a.Close)
	go func() { a.End(whyEnded(a.conn.Serve(from, to, a.handleEvent), process)) }()
	go func() {
		// A child that outlives the browser could hold the pipe open.
		<-process.Exited()
		a.End(process.ExitError())
	}()

	starting, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(a.Life, func() { cancel(context.Cause(a.Life)) })()
	var version struct{ Product string }
	asked, attaching := a.conn.Send("", "Browser.getVersion", nil), a.attachToTabsAndWorkers()
	if err = asked.Wait(starting, &version); err == nil {
		// An old browser's version says more than the command that it lacks.
		err = minVersion.Check(version.Product)
	}
	if err == nil {
		err = attaching.Wait(starting, nil)
	}
	if err != nil {
		return nil, "", startError(err, process)
	}
	return bidi.NewClient(a), engines.VersionIn(version.Product), nil
}

// startWithPipes gives the browser its descriptors 3, which it reads, and 4, which it writes.
func startWithPipes(group *engines.Group, cmd *exec.Cmd) (process *engines.Process, from io.Reader, to io.Writer, err error) {
	var ends [2][2]*os.File
	for i := range ends {
		read, write, err := os.Pipe()
		if err != nil {
			return nil, nil, nil, err
		}
		ends[i] = [2]*os.File{read, write}
		ours, theirs := ends[i][1-i], ends[i][i]
		group.OnClose(ours.Close)
		defer theirs.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, theirs)
	}
	process, err = group.Start(cmd)
	return process, ends[1][0], ends[0][1], err
}

// whyEnded prefers the browser's exit status, which comes a moment after its pipe has closed.
func whyEnded(err error, process *engines.Process) error {
	if !errors.Is(err, io.EOF) {
		return err
	}
	select {
	case <-process.Exited():
		return process.ExitError()
	case <-time.After(time.Second):
		return errors.New("the browser closed its DevTools pipe")
	}
}

func startError(err error, process *engines.Process) error {
	select {
	case <-process.Exited():
	default:
		return err
	}
	if err = process.StartError(); strings.Contains(strings.ToLower(err.Error()), "sandbox") {
		return fmt.Errorf("%w; if it needs its sandbox helper: sudo apt-get install chromium-sandbox", err)
	}
	return err
}

// Package ask puts the question about a held write to a person at the terminal.
package ask

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
)

// Terminal asks one question at a time.
type Terminal struct {
	in    io.Reader
	out   io.Writer
	fence report.Fence
	// hold keeps other output off the terminal while a question stands.
	hold func(func())

	turn  sync.Mutex
	start sync.Once
	lines chan string
}

// New returns a Terminal that reads nothing until its first question.
func New(in io.Reader, out io.Writer, fence report.Fence, hold func(func())) *Terminal {
	return &Terminal{in: in, out: out, fence: fence, hold: hold, lines: make(chan string, 64)}
}

// Confirm is a runner.Options.Confirm.
func (t *Terminal) Confirm(ctx context.Context, write runner.Write) (answer runner.Answer) {
	t.turn.Lock()
	defer t.turn.Unlock()
	t.start.Do(func() {
		discardTypedAhead(t.in)
		go t.read()
	})
	if ctx.Err() != nil {
		return runner.No
	}
	t.hold(func() {
		// A late answer to the last question is no answer to this one.
		for len(t.lines) > 0 {
			<-t.lines
		}
		fmt.Fprintf(t.out, "The page wants to send this write:\n%sSend it? [y] once, [a] always for this URL and these fields, [N] no: ", t.fence.Wrap(write.URL, Describe(write)))
		select {
		case line := <-t.lines:
			answer = map[string]runner.Answer{"y": runner.Once, "yes": runner.Once, "once": runner.Once, "a": runner.Always, "always": runner.Always}[line]
		case <-ctx.Done():
			fmt.Fprintln(t.out, "no answer, so no")
		}
	})
	return answer
}

// discardTypedAhead drops the lines that were typed before there was a question to answer.
func discardTypedAhead(in io.Reader) {
	file, ok := in.(*os.File)
	if !ok {
		return
	}
	for fd := int(file.Fd()); ; {
		// poll does not work on a macOS terminal.
		var readable unix.FdSet
		readable.Set(fd)
		ready, err := unix.Select(fd+1, &readable, nil, nil, &unix.Timeval{})
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil || ready == 0 {
			return
		}
		if _, err := file.Read(make([]byte, 4096)); err != nil {
			return
		}
	}
}

func (t *Terminal) read() {
	defer close(t.lines)
	for scanner := bufio.NewScanner(t.in); scanner.Scan(); {
		t.lines <- strings.ToLower(strings.TrimSpace(scanner.Text()))
	}
}

// Describe words a write for a person. All of it is page text.
func Describe(write runner.Write) string {
	const longest = 2000
	text, _ := report.Truncate(report.OneLine(write.Method+" "+write.URL), longest)
	if write.Step != "" {
		step, _ := report.Truncate(report.OneLine(write.Step), longest)
		text += "\nstep: " + step
	}
	if len(write.Fields) == 0 {
		return text
	}
	var fields, empty []string
	for i, name := range write.Fields {
		if i < len(write.Values) && write.Values[i] != "" {
			fields = append(fields, "\n  "+report.OneLine(name+" = "+write.Values[i]))
		} else {
			empty = append(empty, report.OneLine(name))
		}
	}
	if len(empty) > 0 {
		fields = append(fields, "\n  without a value: "+strings.Join(empty, ", "))
	}
	list, _ := report.Truncate(strings.Join(fields, ""), longest)
	return text + "\nfields:" + list
}

package cell

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// answerWait is how long the first process may take over a request on a busy machine.
const answerWait = 30 * time.Second

// A Cell is a running bubblewrap. It is safe for concurrent use.
type Cell struct {
	bwrap  *exec.Cmd
	exited chan struct{}
	// output is bubblewrap's, and may be read once it has exited.
	output bytes.Buffer

	turn sync.Mutex
	conn *net.UnixConn
}

// Start makes an empty cell. If the system permits none, the error is an [*UnavailableError].
func Start(ctx context.Context, config Config) (*Cell, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, &UnavailableError{Reason: "bubblewrap is not installed", Remedy: "to install it: sudo apt-get install bubblewrap"}
	}
	self, err := ownProgram()
	if err != nil {
		return nil, err
	}
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	theirs := os.NewFile(uintptr(ends[1]), "cell")
	c := &Cell{exited: make(chan struct{}), bwrap: exec.Command(bwrap, append(arguments(config, self), Executable, initArgument)...)}
	if c.conn, err = connOf(ends[0]); err != nil {
		return nil, errors.Join(err, theirs.Close())
	}
	c.bwrap.Env, c.bwrap.Dir, c.bwrap.ExtraFiles, c.bwrap.Stderr = []string{}, config.Dir, []*os.File{theirs}, &c.output
	// Ctrl-C is for jr, which has clean-up steps to run.
	c.bwrap.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err = c.run()
	if _ = theirs.Close(); err != nil {
		return nil, errors.Join(err, c.conn.Close())
	}
	stop := context.AfterFunc(ctx, func() { _ = c.conn.Close() })
	if _, err = receive(c.conn, &reply{}); stop() && err == nil {
		return c, nil
	}
	c.Close()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	said, _, _ := strings.Cut(strings.TrimSpace(c.output.String()), "\n")
	return nil, &UnavailableError{
		Reason: "bubblewrap cannot make a cell here (" + cmp.Or(said, c.bwrap.ProcessState.String()) + ")",
		Remedy: "permit user namespaces; for Docker, that is --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined",
	}
}

// ownProgram fails if running the file again would not run this package's init.
func ownProgram() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-buildmode" && setting.Value != "exe" && setting.Value != "pie" {
				return "", &UnavailableError{Reason: "jr is built as a library of another language's program", Remedy: "run the jr command"}
			}
		}
	}
	return os.Executable()
}

// run keeps a thread for as long as bubblewrap runs: that dies with the thread that started it.
func (c *Cell) run() error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := c.bwrap.Start()
		if started <- err; err == nil {
			_ = c.bwrap.Wait()
			close(c.exited)
		}
	}()
	return <-started
}

// Close returns when every process of the cell has ended.
func (c *Cell) Close() {
	_ = c.conn.Close()
	select {
	case <-c.exited:
	case <-time.After(time.Second):
		_ = c.bwrap.Process.Kill()
		<-c.exited
	}
}

// ask returns the reply's descriptor, or -1. A cell that does not answer is ended.
func (c *Cell) ask(r request, descriptors ...int) (answer reply, descriptor int, err error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	_ = c.conn.SetDeadline(time.Now().Add(answerWait))
	var made []int
	if err = send(c.conn, r, descriptors...); err == nil {
		made, err = receive(c.conn, &answer)
	}
	switch {
	case err != nil:
		_ = c.conn.Close()
		return answer, -1, fmt.Errorf("the browser's cell has ended: %w", err)
	case answer.Error != "" || len(made) != 1:
		if closeAll(made); answer.Error != "" {
			err = errors.New(answer.Error)
		}
		return answer, -1, err
	}
	return answer, made[0], nil
}

// Socket returns a non-blocking stream socket of the cell's network.
func (c *Cell) Socket(family int) (int, error) {
	_, socket, err := c.ask(request{Socket: family})
	if err == nil && socket < 0 {
		err = errors.New("no socket came from the browser's cell; jr may have run out of file descriptors")
	}
	return socket, err
}

// Control is for a [net.Dialer] or a [net.ListenConfig], whose socket it replaces with one of the cell's.
func (c *Cell) Control(network, _ string, raw syscall.RawConn) error {
	socket, err := c.Socket(map[string]int{"tcp4": unix.AF_INET, "tcp6": unix.AF_INET6, "unix": unix.AF_UNIX}[network])
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	return errors.Join(raw.Control(func(own uintptr) { err = unix.Dup3(socket, int(own), unix.O_CLOEXEC) }), err)
}

// A Process is one that runs in a cell.
type Process struct {
	// PID is as jr knows it. It is not positive if the process has gone already.
	PID int

	cell   *Cell
	inner  int
	status *os.File
}

// Run starts a program.
func (c *Cell) Run(command Command) (*Process, error) {
	status, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	descriptors := []int{int(theirs.Fd())}
	for _, file := range command.Files {
		descriptors = append(descriptors, int(file.Fd()))
	}
	answer, pidfd, err := c.ask(request{Start: &command}, descriptors...)
	if runtime.KeepAlive(command.Files); err != nil {
		return nil, errors.Join(err, status.Close())
	}
	defer unix.Close(pidfd)
	info, _ := os.ReadFile("/proc/self/fdinfo/" + strconv.Itoa(pidfd))
	p := &Process{cell: c, inner: answer.PID, status: status}
	_, rest, _ := strings.Cut(string(info), "\nPid:")
	_, _ = fmt.Sscan(rest, &p.PID)
	return p, nil
}

// Wait returns how the program ended. It is called once.
func (p *Process) Wait() string {
	defer p.status.Close()
	status, _ := io.ReadAll(io.LimitReader(p.status, 100))
	// Without a status, the whole cell has gone.
	return cmp.Or(string(status), "signal: killed")
}

// Kill ends the program's process group.
func (p *Process) Kill() { _, _, _ = p.cell.ask(request{Kill: p.inner}) }

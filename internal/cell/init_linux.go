package cell

import (
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	initArgument = "--be-the-cells-first-process"
	// controlDescriptor is the first after standard error.
	controlDescriptor = 3
)

// A program that uses the Go API becomes the cell's first process here, before any code of its own has run.
func init() {
	if len(os.Args) == 2 && os.Args[0] == Executable && os.Args[1] == initArgument && os.Getpid() == 1 {
		// When the first process ends, the kernel kills the rest.
		fmt.Fprintln(os.Stderr, serve())
		syscall.Exit(0)
	}
}

// firstProcess starts the cell's programs, and reaps them and their orphans.
type firstProcess struct {
	mu sync.Mutex
	// statuses holds the pipe for each running program's exit status.
	statuses map[int]*os.File
}

// serve answers jr until that hangs up, as it does when it is killed.
func serve() error {
	// No other process in the cell can then trace this one, or take its socket.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return err
	}
	if err := hideInterfaces(); err != nil {
		return fmt.Errorf("seccomp: %w", err)
	}
	conn, err := connOf(controlDescriptor)
	if err != nil {
		return err
	}
	first := &firstProcess{statuses: map[int]*os.File{}}
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGCHLD)
	go func() {
		for range ended {
			first.reap()
		}
	}()
	for err = send(conn, reply{}); err == nil; {
		var r request
		var given []int
		if given, err = receive(conn, &r); err != nil {
			break
		}
		answer, made, failure := first.handle(r, given)
		if failure != nil {
			answer.Error = failure.Error()
		}
		err = send(conn, answer, made...)
		closeAll(made)
	}
	return err
}

func (f *firstProcess) handle(r request, given []int) (reply, []int, error) {
	switch {
	case r.Start != nil:
		return f.start(*r.Start, given)
	case r.Kill > 1:
		return reply{}, nil, syscall.Kill(-r.Kill, syscall.SIGKILL)
	}
	socket, err := unix.Socket(r.Socket, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return reply{}, nil, err
	}
	return reply{}, []int{socket}, nil
}

func (f *firstProcess) start(c Command, given []int) (reply, []int, error) {
	status, files := os.NewFile(uintptr(given[0]), "status"), []uintptr{os.Stdin.Fd()}
	defer closeAll(given[1:])
	for _, descriptor := range given[1:] {
		files = append(files, uintptr(descriptor))
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	pidfd := -1
	pid, err := syscall.ForkExec(c.Path, c.Args, &syscall.ProcAttr{
		Dir: c.Dir, Env: c.Env, Files: files, Sys: &syscall.SysProcAttr{Setpgid: true, PidFD: &pidfd},
	})
	if err != nil {
		_ = status.Close()
		return reply{}, nil, fmt.Errorf("starting %s: %w", c.Path, err)
	}
	if f.statuses[pid] = status; pidfd < 0 {
		return reply{PID: pid}, nil, nil
	}
	return reply{PID: pid}, []int{pidfd}, nil
}

func (f *firstProcess) reap() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return
		}
		if pipe := f.statuses[pid]; pipe != nil {
			// These are the words of os.ProcessState.
			if status.Signaled() {
				fmt.Fprint(pipe, "signal: ", status.Signal())
			} else {
				fmt.Fprint(pipe, "exit status ", status.ExitStatus())
			}
			_ = pipe.Close()
			delete(f.statuses, pid)
		}
	}
}

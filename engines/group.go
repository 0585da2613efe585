package engines

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jr-runner/jr/internal/cell"
)

// Group is a process group with a private folder. Its leader is a shell that
// waits on a pipe from jr and then kills the group, so the processes end even
// when jr is killed. In a cell, the cell's first process does the same.
type Group struct {
	// Dir is the group's home and temporary folder.
	Dir string

	leader   *exec.Cmd
	lifeline io.Closer
	release  func() error
	// cell and its inbox are set once the group is isolated. A subgroup has those of its parent.
	cell   *cell.Cell
	inbox  string
	parent *Group

	mu       sync.Mutex
	closed   bool
	started  []*Process
	cleanups []func() error
}

// NewGroup makes an empty group.
func NewGroup() (*Group, error) {
	dir, release, err := claimFolder()
	if err != nil {
		return nil, fmt.Errorf("making the browser's folder: %w", err)
	}
	return newGroupIn(dir, release)
}

// Subgroup makes a group that can be closed by itself, and that shares this one's cell if there is one.
func (g *Group) Subgroup() (*Group, error) {
	if g.cell == nil {
		return NewGroup()
	}
	dir, err := os.MkdirTemp(g.Dir, "")
	if err != nil {
		return nil, err
	}
	sub, err := newGroupIn(dir, func() error { return nil })
	if err == nil {
		sub.cell, sub.inbox, sub.parent = g.cell, g.inbox, g
	}
	return sub, err
}

// Root opens the group's folder. Write through it once a process has run: that may have left links which lead outside.
func (g *Group) Root() (*os.Root, error) {
	if g.parent == nil {
		return os.OpenRoot(g.Dir)
	}
	outer, err := g.parent.Root()
	if err != nil {
		return nil, err
	}
	defer outer.Close()
	return outer.OpenRoot(filepath.Base(g.Dir))
}

func newGroupIn(dir string, release func() error) (*Group, error) {
	leader := exec.Command("/bin/sh", "-c", "read -r _; kill -KILL 0")
	leader.Env = []string{}
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := leader.StdinPipe()
	if err == nil {
		err = leader.Start()
	}
	if err != nil {
		return nil, errors.Join(err, release())
	}
	return &Group{Dir: dir, leader: leader, lifeline: lifeline, release: release}, nil
}

// Only these variables reach a browser, so that it never inherits a secret.
var (
	inherited         = []string{"PATH", "TZ", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH"}
	inheritedByHeaded = []string{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"}
)

// Command prepares a program to run in the group, with the private folder as its home.
func (g *Group) Command(headed bool, path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir = g.Dir
	cmd.Env = []string{"HOME=" + g.Dir, "TMPDIR=" + g.Dir, "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory"}
	// Pages see en-US, whatever the machine's language, and file names are UTF-8.
	cmd.Env = append(cmd.Env, "LANG=C.UTF-8")
	if home, err := os.UserHomeDir(); headed && err == nil {
		cmd.Env = append(cmd.Env, "XAUTHORITY="+home+"/.Xauthority")
	}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if slices.Contains(inherited, name) || headed && slices.Contains(inheritedByHeaded, name) {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
	return cmd
}

// Start starts a command that Command prepared.
func (g *Group) Start(cmd *exec.Cmd) (*Process, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return nil, errors.New("the browser was closed")
	}
	process, err := start(cmd, g.cell)
	if err == nil {
		g.started = append(g.started, process)
	}
	return process, err
}

// MarkControlPort marks a port for as long as the group lasts. A cell's needs no mark: the gate dials outside.
func (g *Group) MarkControlPort(port int) error {
	if g.cell != nil {
		return nil
	}
	release, err := MarkControlPort(port)
	if err == nil {
		g.OnClose(release)
	}
	return err
}

// OnClose adds work to do once the processes have ended.
func (g *Group) OnClose(cleanup func() error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		_ = cleanup()
		return
	}
	g.cleanups = append(g.cleanups, cleanup)
}

// Close kills the processes and removes the folder.
func (g *Group) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return nil
	}
	g.closed = true
	// The leader is not reaped until after this, so the id cannot have been reused.
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL)
	_ = g.lifeline.Close()
	if g.cell != nil && g.parent == nil {
		g.cell.Close()
	}
	for _, process := range g.started {
		process.kill()
	}
	_ = g.leader.Wait()
	for _, process := range g.started {
		process.finish()
	}
	var errs []error
	for _, cleanup := range g.cleanups {
		errs = append(errs, cleanup())
	}
	// A dying grandchild may complete one last write while the folder is being emptied.
	for attempt := 0; os.RemoveAll(g.Dir) != nil && attempt < 50; attempt++ {
		time.Sleep(10 * time.Millisecond)
	}
	return errors.Join(append(errs, g.release())...)
}

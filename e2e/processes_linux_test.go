package e2e_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// scratch is a temporary folder for one run of jr. Every process that the run starts has a path
// inside it in its environment or working folder, which is how the tests know which are theirs.
type scratch string

func newScratch(t *testing.T) scratch {
	t.Helper()
	// Browsers put sockets in here, and t.TempDir's paths are too long for those.
	dir, err := os.MkdirTemp("", "e2e") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return scratch(dir)
}

func (s scratch) env() []string { return []string{"TMPDIR=" + string(s)} }

// processes gives the command line of each live browser, driver and display process of the run, by id.
func (s scratch) processes() map[int]string {
	members, ours := map[int][]int{}, map[int]bool{}
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		pid, _ := strconv.Atoi(filepath.Base(path))
		group, _ := syscall.Getpgid(pid)
		members[group] = append(members[group], pid)
		cwd, _ := os.Readlink(path + "/cwd")
		environment, _ := os.ReadFile(path + "/environ")
		if strings.HasPrefix(cwd, string(s)+"/") || bytes.Contains(environment, []byte("HOME="+s+"/")) {
			ours[group] = true
		}
	}
	// A sandboxed child shows neither sign, but it stays in its browser's process group.
	found := map[int]string{}
	for group := range ours {
		for _, pid := range members[group] {
			if line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); len(line) > 0 && group > 0 && group != syscall.Getpgrp() {
				found[pid] = strings.ReplaceAll(string(line), "\x00", " ")
			}
		}
	}
	return found
}

// wantNoProcess allows the five seconds that jr promises. The kernel sends no event for the end of a stranger.
func (s scratch) wantNoProcess(t *testing.T) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Second); len(s.processes()) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("processes are left: %v", s.processes())
		}
	}
}

func (s scratch) files() []string {
	paths, _ := filepath.Glob(filepath.Join(string(s), "*", "*"))
	return paths
}

func (s scratch) wantNothingLeft(t *testing.T) {
	t.Helper()
	s.wantNoProcess(t)
	if left := s.files(); len(left) > 0 {
		t.Errorf("files are left: %v", left)
	}
}

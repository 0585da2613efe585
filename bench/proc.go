package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// watchMemory follows a process's peak resident size until peak is called. Without /proc that is 0.
// The figure from wait4 would not do, since it takes in the browsers that the process has reaped.
func watchMemory(pid int) (peak func() int64) {
	answer := make(chan int64)
	go func() {
		ticker := time.NewTicker(20 * time.Millisecond)
		defer ticker.Stop()
		var most int64
		for {
			select {
			case answer <- most:
				return
			case <-ticker.C:
				most = max(most, highWaterMark(pid))
			}
		}
	}()
	return func() int64 { return <-answer }
}

func highWaterMark(pid int) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return kibibytesAfter("VmHWM:", status)
}

// kibibytesAfter reads a size from a file of /proc, in bytes.
func kibibytesAfter(label string, file []byte) int64 {
	_, rest, _ := strings.Cut(string(file), label)
	var kibibytes int64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10
}

// processesIn names, by id, the live processes whose home or working folder is inside dir.
func processesIn(dir string) map[int]string {
	found := map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		cwd, _ := os.Readlink(path + "/cwd")
		environment, _ := os.ReadFile(path + "/environ")
		if strings.HasPrefix(cwd, dir+"/") || bytes.Contains(environment, []byte("HOME="+dir+"/")) {
			pid, _ := strconv.Atoi(filepath.Base(path))
			name, _ := os.ReadFile(path + "/comm")
			found[pid] = strings.TrimSpace(string(name))
		}
	}
	return found
}

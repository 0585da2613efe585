package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
)

// ports lists those on which the host, its browser and their helpers listen, as seen from outside.
func (o *operator) ports() (ports []string) {
	o.t.Helper()
	ours := o.scratch.processes()
	ours[o.status().PID] = "the host"
	listening, err := exec.Command("ss", "-Hltnp").Output()
	if err != nil {
		o.t.Fatal(err)
	}
	for _, found := range regexp.MustCompile(`(?m)^LISTEN +\d+ +\d+ +\S+:(\d+) .*?pid=(\d+)`).FindAllStringSubmatch(string(listening), -1) {
		if pid, _ := strconv.Atoi(found[2]); ours[pid] != "" {
			ports = append(ports, found[1])
		}
	}
	return ports
}

func TestWithoutACellEveryPortOfABrowserIsRefusedH6(t *testing.T) {
	site := serve(t, map[string]string{"/": "<title>Fine</title>"})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o := newOperator(t, engine)
		o.jr("start", "--isolate", "off").want(t, 0, "isolation: none, since it is turned off")
		o.jr("visit", site.URL).want(t, 0, "Fine")
		ports := o.ports()
		for _, port := range ports {
			o.jr("visit", "localhost:"+port).want(t, 1, "H6")
		}
		if engine == "chromium" && len(ports) != 2 {
			t.Errorf("found the ports %v, want only a gate and a dead end: Chromium has no control port", ports)
		} else if engine != "chromium" && len(ports) < 3 {
			t.Errorf("found the ports %v, and there are at least a gate, a dead end and a driver", ports)
		}
	})
}

func TestACellHasNoPortOutsideAndOnlyTheFileToUploadC1C2(t *testing.T) {
	site := serve(t, map[string]string{"/": `<input type=file onchange="files[0].text().then((text) => (document.title = files[0].name + text))">`})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, dir := newOperator(t, engine), folderWith(t, map[string]string{"given.txt": " is read", "beside.txt": "kept"})
		o.jr("start", "--isolate", "on", "--upload-dir", dir).want(t, 0, "isolation: in a cell")
		o.jr("start", "--isolate", "off", "--upload-dir", dir).want(t, 1, "--isolate")
		o.jr("visit", site.URL).want(t, 0)
		if ports := o.ports(); len(ports) > 0 {
			t.Errorf("these ports are open outside the cell: %v", ports)
		}
		o.jr("do", "upload", "input", "given.txt").want(t, 0)
		o.jr("do", "expect", "title", "given.txt is read").want(t, 0)

		own, _ := os.Readlink("/proc/self/ns/net")
		home, _ := os.UserHomeDir()
		project, _ := os.Getwd()
		inside := 0
		for pid, command := range o.scratch.processes() {
			root := fmt.Sprintf("/proc/%d/root", pid)
			network, _ := os.Readlink(fmt.Sprintf("/proc/%d/ns/net", pid))
			if _, err := os.Stat(root + "/usr"); err != nil || network == own {
				// It is bubblewrap or the group's leader, or else it is in a further sandbox of the browser's own.
				continue
			}
			inside++
			for _, path := range []string{dir, home, project, "/etc/shadow"} {
				if _, err := os.Stat(root + path); err == nil {
					t.Errorf("%s can see %s", command, path)
				}
			}
			if strings.Contains(command, "--no-sandbox") {
				t.Errorf("the browser's own sandbox is off: %s", command)
			}
		}
		if inside == 0 {
			t.Error("no process was found inside the cell")
		}
	})
}

func TestWhereNoCellCanBeMade(t *testing.T) {
	engine := browsertest.Engines(t)[0]
	site := serve(t, map[string]string{"/": "<title>Fine</title>"})
	dir := folderWith(t, map[string]string{"a.journey": "open /\nexpect title Fine", "policy.yaml": "{version: 1, allow: [localhost], isolate: true}"})
	run := func(flags ...string) outcome {
		// A user namespace that permits no other is how many containers are.
		const forbid = `echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"`
		cmd := command([]string{"JR_ISOLATE="}, append([]string{"--engine", engine, "run", dir, "-b", site.URL}, flags...)...)
		cmd.Path, _ = exec.LookPath("unshare")
		cmd.Args = append([]string{"unshare", "--map-root-user", "sh", "-c", forbid, "sh"}, cmd.Args...)
		return finish(t, cmd)
	}
	got := journeysIn(t, run("--json").want(t, 0).stdout)[0].Isolation
	if got == nil || got.Isolated || !strings.Contains(got.Reason, "bubblewrap cannot make a cell") || !strings.Contains(got.Remedy, "user namespaces") {
		t.Errorf("the report says %+v", got)
	}
	run("--isolate", "on").want(t, 3, "it must run in a cell, and bubblewrap cannot")
	run("--policy", filepath.Join(dir, "policy.yaml")).want(t, 3, "it must run in a cell")
	run("--policy", filepath.Join(dir, "policy.yaml"), "--isolate", "off").want(t, 2, "asks for more than the policy file")
	run("--isolate", "maybe").want(t, 2, "auto, on or off")
	if got := journeysIn(t, jr(t, nil, "--engine", engine, "run", dir, "-b", site.URL, "--isolate", "auto", "--json").want(t, 0).stdout)[0].Isolation; !got.Isolated {
		t.Errorf("where a cell can be made, the report says %+v", got)
	}
}

func TestALauncherThatFailsInACellRunsWithoutOne(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		chosen, err := runner.Choose(engine, "", false)
		if err != nil {
			t.Fatal(err)
		}
		// Like a snap's, it leads to a program that the cell does not show.
		launcher, elsewhere := filepath.Join(t.TempDir(), "launcher"), filepath.Join(t.TempDir(), "browser")
		for path, target := range map[string]string{launcher: elsewhere, elsewhere: chosen[0].Browser} {
			if err := os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' \"$@\"\n", target), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		env := []string{"XDG_CACHE_HOME=" + t.TempDir()}
		jr(t, env, "--engine", engine, "--browser", launcher, "--isolate", "auto", "doctor").want(t, 0, engine+": ok", "does not start in a cell")
		jr(t, env, "--engine", engine, "--browser", launcher, "--isolate", "on", "doctor").want(t, 3, "does not start")
	})
}

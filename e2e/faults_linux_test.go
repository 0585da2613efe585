package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
)

const healthy = "open /fine\nget title\n"

// waitingSite has a page that says when a journey has reached its long step.
func waitingSite(t *testing.T) (*site, <-chan struct{}) {
	t.Helper()
	reached := make(chan struct{}, 10)
	s := serve(t, map[string]string{"/fine": "<title>Fine</title>", "/waits": `<button onclick="setTimeout(() => fetch('/reached'), 100)">Go</button>`})
	s.Handle("/reached", func(http.ResponseWriter, *http.Request) { reached <- struct{}{} })
	return s, reached
}

const waitsLong = "open /waits\nclick button\nexpect --timeout 15000 visible #never\n"

// The kernel keeps a process's first arguments, which tell a browser's parts apart.
var parts = map[string][]string{
	"chromium": {`--type=renderer`, `--remote-debugging-pipe`},
	"firefox":  {`-contentproc .* tab`, `--remote-debugging-port`},
	"webkit":   {`WebKitWebProcess`, `WebKitNetworkProcess`, `MiniBrowser`, `WebKitWebDriver`, `Xvfb`},
}

func (s scratch) partsLike(part string) (pids []int) {
	for pid, line := range s.processes() {
		if child := strings.Contains(line, "--type="); regexp.MustCompile(part).MatchString(line) && child == strings.HasPrefix(part, "--type") {
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestAKilledProcessFailsOneJourney(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		site, reached := waitingSite(t)
		files := map[string]string{"0.journey": healthy, "9.journey": healthy}
		for i := range parts[engine] {
			files[fmt.Sprintf("%d.journey", i+1)] = waitsLong
		}
		files["2.journey"] += "finally\nopen /clean-up\nend\n"
		var cleanUps atomic.Int32
		site.Handle("/clean-up", func(w http.ResponseWriter, _ *http.Request) {
			cleanUps.Add(1)
			fmt.Fprint(w, "<!doctype html>")
		})
		own := newScratch(t)
		go func() {
			for _, part := range parts[engine] {
				select {
				case <-reached:
				case <-t.Context().Done():
					return
				}
				for _, pid := range own.partsLike(part) {
					_ = syscall.Kill(pid, syscall.SIGKILL)
				}
			}
		}()
		out := jr(t, own.env(), "--engine", engine, "run", folderWith(t, files), "-b", site.URL, "--jobs", "1", "--json").want(t, 1)
		results := journeysIn(t, out.stdout)
		for i, r := range results {
			if killed := i > 0 && i < len(results)-1; killed && (r.Passed || r.Failure.Code != result.CodeBrowserCrashed) || !killed && !r.Passed {
				t.Errorf("journey %d of %d: %+v", i, len(results), r.Failure)
			}
		}
		if len(results) != len(files) || cleanUps.Load() != 1 {
			t.Errorf("%d results for %d journeys, and %d clean-ups", len(results), len(files), cleanUps.Load())
		}
		own.wantNothingLeft(t)
	})
}

func TestSignalsLeaveNothingBehind(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			site, reached := waitingSite(t)
			dir, own := folderWith(t, map[string]string{"a.journey": healthy, "b.journey": waitsLong, "c.journey": healthy}), newScratch(t)
			cmd := command(own.env(), "--engine", engine, "run", dir, "-b", site.URL, "--jobs", "1", "--report", dir)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			<-reached
			if len(own.processes()) == 0 {
				t.Fatal("the browser's processes were not found")
			}
			_ = cmd.Process.Signal(signal)
			_ = cmd.Wait()
			own.wantNoProcess(t)
			if signal == syscall.SIGKILL {
				if len(own.files()) == 0 {
					t.Fatal("the killed run left nothing to sweep")
				}
				jr(t, own.env(), "--engine", browsertest.Engines(t)[0], "doctor").want(t, 0)
			} else {
				r := journeysIn(t, contentOf(t, dir, "report.json"))
				if cmd.ProcessState.ExitCode() != 130 || len(r) != 2 || !r[0].Passed || r[1].Failure.Code != result.CodeInterrupted {
					t.Errorf("%v: exit %d, results %+v", signal, cmd.ProcessState.ExitCode(), r)
				}
			}
			own.wantNothingLeft(t)
		}
	})
}

func TestHostilePagesFailOnlyTheirOwnJourney(t *testing.T) {
	site := serve(t, map[string]string{
		"/fine":   "<title>Fine</title>",
		"/spins":  `<button onclick="for (;;);">Go</button>`,
		"/popups": `<button onclick="for (let i = 0; i < 30; i++) window.open('/fine'); textContent = 'done'">Go</button>`,
		"/logs":   `<script>for (let i = 0; i < 12000; i++) console.log("line " + i)</script>`,
		"/calls":  `<script>(async () => { for (let i = 0; i < 22; i++) await Promise.allSettled(Array.from({length: 50}, (_, n) => fetch("http://127.0.0.1:1025/" + i + "/" + n))); document.title = "done" })()</script>`,
	})
	site.Handle("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	site.Handle("/endless", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		for tick := time.Tick(20 * time.Millisecond); r.Context().Err() == nil; <-tick {
			fmt.Fprint(w, "<p>"+strings.Repeat("more ", 300))
			_ = http.NewResponseController(w).Flush()
		}
	})
	forEachEngine(t, func(t *testing.T, engine string) {
		for name, script := range map[string]string{
			"endless loop":     "open /spins\nclick button\n! TIMEOUT the page does not answer",
			"silent server":    "open /silent\n! TIMEOUT the server has not answered",
			"endless response": "open /endless\n! TIMEOUT the page has not finished loading",
		} {
			t.Run(name, func(t *testing.T) {
				drive(t, engine, runner.Options{BaseURL: site.URL, Timeout: 600 * time.Millisecond}).script(script)
			})
		}
		t.Run("storms", func(t *testing.T) {
			d := drive(t, engine, runner.Options{BaseURL: site.URL, Timeout: time.Minute})
			d.script("open /logs")
			if lines := strings.Split(d.read("console"), "\n"); len(lines) != 10_001 || lines[0] != "(2000 earlier lines were not kept)" || lines[10_000] != "[log] line 11999" {
				t.Errorf("the console has %d lines, from %q", len(lines), lines[0])
			}
			d.script("open /calls\nexpect title done")
			refused := 0
			for _, blocked := range d.blocked {
				refused += blocked.Count
			}
			if refused != 1100 {
				t.Errorf("%d refusals were counted, want 1100", refused)
			}
			d.script("open /popups\nclick button\nexpect text button done")
			if tabs := strings.Count(d.read("tab"), "\n") + 1; tabs > 20 {
				t.Errorf("%d tabs are open", tabs)
			}
		})
		t.Run("afterwards", func(t *testing.T) { drive(t, engine, runner.Options{BaseURL: site.URL}).script(healthy + "> Fine") })
	})
}

// Root may write anywhere, so the artifacts folder lies on file systems that refuse everyone.
func TestUnwritableOutputsLoseNoResults(t *testing.T) {
	site := serve(t, map[string]string{"/fine": "<title>Fine</title>"})
	forEachEngine(t, func(t *testing.T, engine string) {
		dir := folderWith(t, map[string]string{"a.journey": "open /fine\nscreenshot a.png\n", "b.journey": healthy})
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_ = reader.Close()
		defer writer.Close()
		var stderr strings.Builder
		cmd := command(nil, "--engine", engine, "run", dir, "-b", site.URL, "--jobs", "1", "--artifacts", "/proc/self", "--report", dir)
		cmd.Stdout, cmd.Stderr = writer, &stderr
		_ = cmd.Run()
		outcome{stderr: stderr.String(), code: cmd.ProcessState.ExitCode()}.want(t, 1, "writing the output", "broken pipe")
		if r := journeysIn(t, contentOf(t, dir, "report.json")); len(r) != 2 || r[0].Passed || !strings.Contains(r[0].Failure.Page.Message, "a.png") || !r[1].Passed {
			t.Errorf("results: %+v", r)
		}

		if os.Geteuid() != 0 {
			t.Log("only root can mount the file system that shows a full folder")
			return
		}
		full := t.TempDir()
		if err := mountTiny(full); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = syscall.Unmount(full, 0) }()
		_ = os.WriteFile(filepath.Join(full, "filler"), make([]byte, 1<<20), 0o644)
		driven := drive(t, engine, runner.Options{BaseURL: site.URL, Artifacts: full})
		driven.script("open /fine\nscreenshot a.png\n! STEP_FAILED no space left")
		if left, _ := os.ReadDir(full); len(left) != 1 {
			t.Errorf("a part of the picture was left: %v", left)
		}
	})
}

func mountTiny(dir string) error { return syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=4k") }

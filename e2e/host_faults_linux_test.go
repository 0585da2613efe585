package e2e_test

import (
	"bufio"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jr-runner/jr/internal/host"
)

// killAll ends the run's browser as a crash would.
func (s scratch) killAll(t *testing.T) {
	t.Helper()
	for pid := range s.processes() {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	s.wantNoProcess(t)
}

func TestHostOutlastsDialogsCrashesAndStuckPages(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, shop := newOperator(t, engine), newHostShop(t)
		spinning := make(chan struct{}, 1)
		shop.Handle("/spinning", func(http.ResponseWriter, *http.Request) { spinning <- struct{}{} })
		shop.Handle("/spins", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write([]byte(`<!doctype html><button onclick="const r = new XMLHttpRequest(); r.open('GET', '/spinning', false); r.send(); for (;;);">Go</button>`))
		})
		second := strings.Replace(shop.URL, "localhost", "second.test", 1)
		o.jr("start", "--allow", "localhost,second.test", "--resolve", "second.test:127.0.0.1", "--secret", "SHOP_PASSWORD", "--timeout", "120").want(t, 0)
		o.jr("visit", shop.URL+"/dialog").want(t, 0, "alert dialog", "on load", "After")
		o.jr("do", "click", "button").want(t, 0, "confirm dialog dismissed")

		o.jr("visit", shop.URL).want(t, 0)
		old := refIn(t, o.jr("do", "snapshot", "-i").want(t, 0).stdout, `textbox "Password"`)
		o.jr("do", "fill", old, "$env:SHOP_PASSWORD").want(t, 0)
		before := o.status()
		o.scratch.killAll(t)
		o.jr("do", "get", "title").want(t, 1, "BROWSER_CRASHED", "restarted under the same policy")
		if after := o.status(); after.PID != before.PID || after.Restarts != 1 {
			t.Errorf("before %+v, after %+v", before, after)
		}
		o.jr("visit", shop.outside.URL).want(t, 1, "UNSAFE_NAVIGATION")
		shop.wantNothingOutside(t)
		o.jr("visit", second).want(t, 0)
		fresh := refIn(t, o.jr("do", "snapshot", "-i").want(t, 0).stdout, `textbox "Password"`)
		o.jr("do", "focus", old).want(t, 1, "take a new snapshot")
		o.jr("do", "fill", fresh, "$env:SHOP_PASSWORD").want(t, 1, "belongs to localhost")

		o.jr("visit", shop.URL+"/spins").want(t, 0)
		click := o.background("do", "click", "button")
		<-spinning
		began := time.Now()
		if !o.status().Busy {
			t.Error("the status does not say that a step is running")
		}
		o.jr("stop").want(t, 0)
		(<-click).want(t, 1, "HOST_UNAVAILABLE")
		if took := time.Since(began); took > 10*time.Second {
			t.Errorf("status and stop took %v", took)
		}
		o.scratch.wantNothingLeft(t)
	})
}

func TestHostIsOneAfterTenStartsAndNoneAfterAKill(t *testing.T) {
	forEachEngine(t, func(t *testing.T, engine string) {
		o := newOperator(t, engine)
		var starts []<-chan outcome
		for i := range 10 {
			starts = append(starts, o.background("start", "--json", "--allow", []string{"localhost,a.test", "a.test,localhost"}[i%2]))
		}
		pids := map[int]bool{}
		for _, start := range starts {
			pids[resultIn[host.Status](t, <-start).PID] = true
		}
		running := o.status()
		if len(pids) != 1 || !pids[running.PID] {
			t.Fatalf("the hosts are %v, and %d answers", pids, running.PID)
		}
		o.jr("start").want(t, 0, "navigationAllowlist: a.test, localhost")
		o.jr("start", "--allow", "localhost", "--json").want(t, 1, `"code": "NAVIGATION_ALLOWLIST_CONFLICT"`)
		o.jr("start", "--timeout", "9").want(t, 1, "HOST_CONFLICT", "--timeout")
		o.jr("start", "--allow", "*", "--json").want(t, 2, `"code": "INVALID_REQUEST"`)
		o.jr("start", "--no-guard", "--json").want(t, 2, `"code": "INVALID_REQUEST"`)

		if len(o.scratch.processes()) == 0 {
			t.Fatal("the browser's processes were not found")
		}
		_ = syscall.Kill(running.PID, syscall.SIGKILL)
		o.scratch.wantNoProcess(t)
		o.jr("visit", "localhost").want(t, 1, "HOST_UNAVAILABLE")
		o.jr("status").want(t, 1, "HOST_UNAVAILABLE")

		// A forgotten host ends by itself, having taken over the dead one's socket and swept its files.
		o.jr("start", "--foreground", "--idle-timeout", "100ms", "--allow", "localhost").want(t, 0, "running: true")
		o.scratch.wantNothingLeft(t)
	})
}

func TestHostEndsOnASignal(t *testing.T) {
	forEachEngine(t, func(t *testing.T, engine string) {
		o := newOperator(t, engine)
		cmd := command(o.env, "start", "--foreground", "--allow", "localhost")
		out, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		if line, _ := bufio.NewReader(out).ReadString('\n'); line != "running: true\n" || o.status().PID != cmd.Process.Pid {
			t.Errorf("the host says %q", line)
		}
		_ = cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
		o.scratch.wantNothingLeft(t)
	})
}

func TestHostThatCannotStartSaysWhy(t *testing.T) {
	o := newOperator(t, "firefox")
	o.env = append(o.env, "JR_FIREFOX=/bin/false")
	o.jr("start", "--secret", "JR_TEST_UNSET").want(t, 2, "JR_TEST_UNSET is not set")
	o.jr("--browser", "/bin/false", "start", "--json").want(t, 3, `"code": "BROWSER_UNAVAILABLE"`)
	o.jr("status").want(t, 1, "HOST_UNAVAILABLE")
	o.scratch.wantNothingLeft(t)
}

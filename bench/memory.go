package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// requestsPerClick requests leave one page, which is never left: a navigation would clear what the browser keeps of them.
const requestsPerClick = 500

const pollingPage = `<!doctype html><title>Polling</title><button>More</button><p id="sent">0</p><script>
	let sent = 0;
	document.querySelector("button").onclick = async () => {
		const end = sent + %d;
		const poll = async () => { while (sent < end) await (await fetch("/poll?" + ++sent)).text(); };
		await Promise.all([poll(), poll(), poll(), poll()]);
		document.getElementById("sent").textContent = sent;
	};
</script>`

func handlePolling(mux *http.ServeMux) {
	mux.HandleFunc("/polling", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, pollingPage, requestsPerClick) })
	mux.HandleFunc("/poll", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, strings.Repeat("tea ", 1000))
	})
}

// hostMemory prints a host's memory, and its browser's, at each fifth of the way through some requests.
func (r *rig) hostMemory(ctx context.Context, wanted *regexp.Regexp, requests int) error {
	const samples = 5
	engines, err := r.introduceMatching(ctx, wanted)
	if err != nil {
		return err
	}
	clicks := max(1, requests/samples/requestsPerClick)
	heading := []string{"Engine"}
	for n := range samples + 1 {
		heading = append(heading, fmt.Sprint(n*clicks*requestsPerClick))
	}
	fmt.Print("Proportional set size in MB, jr + the browser, after so many requests.\n\n")
	printCells(heading...)
	fmt.Println("|---|" + strings.Repeat("--:|", samples+1))
	for _, engine := range engines {
		cells, err := r.sampleHost(ctx, engine, samples, clicks)
		if err != nil {
			return fmt.Errorf("%s: %w", engine, err)
		}
		printCells(append([]string{titles[engine]}, cells...)...)
	}
	return nil
}

func (r *rig) sampleHost(ctx context.Context, engine string, samples, clicks int) (cells []string, err error) {
	out, _, err := r.jr(ctx, "--engine", engine, "start", "--allow", siteHost, "--timeout", "60", "--json")
	if err != nil {
		return nil, err
	}
	defer func() {
		_, _, stopErr := r.jr(context.WithoutCancel(ctx), "stop")
		err = errors.Join(err, stopErr)
	}()
	var status struct{ Result struct{ PID int } }
	if err := json.Unmarshal(out, &status); err != nil || status.Result.PID == 0 {
		return nil, fmt.Errorf("the host's status has no pid: %s", out)
	}
	if _, _, err := r.jr(ctx, "visit", r.site.URL+"/polling"); err != nil {
		return nil, err
	}
	for click := 0; ; click++ {
		if click%clicks == 0 {
			var browser int64
			for _, pid := range descendants(status.Result.PID) {
				browser += proportionalSize(pid)
			}
			cells = append(cells, fmt.Sprintf("%d + %d", proportionalSize(status.Result.PID)/1e6, browser/1e6))
		}
		if click == samples*clicks {
			return cells, nil
		}
		for _, step := range [][]string{{"do", "click", "button"}, {"do", "expect", "text", "#sent", fmt.Sprint((click + 1) * requestsPerClick)}} {
			if _, _, err := r.jr(ctx, step...); err != nil {
				return nil, err
			}
		}
	}
}

// descendants also finds the processes in a browser's own sandbox, which show neither its folder nor its environment.
func descendants(parent int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			pid, _ := strconv.Atoi(child)
			pids = append(append(pids, pid), descendants(pid)...)
		}
	}
	return pids
}

func proportionalSize(pid int) int64 {
	rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	return kibibytesAfter("\nPss:", rollup)
}

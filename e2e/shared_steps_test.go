package e2e_test

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
)

// stock is a shop whose products can be added and deleted.
type stock struct {
	*site
	mu    sync.Mutex
	names map[string]bool
	added int
	// waiting is told when a page asks for /wait.
	waiting chan struct{}
}

func newStock(t *testing.T) *stock {
	t.Helper()
	s := &stock{names: map[string]bool{}, waiting: make(chan struct{}, 9), site: serve(t, map[string]string{
		"/":       `<form action="/add"><input name="name"></form>`,
		"/waited": `<title>Waiting</title><script>fetch("/wait")</script>`,
	})}
	s.Handle("/wait", func(http.ResponseWriter, *http.Request) { s.waiting <- struct{}{} })
	s.Handle("/add", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.names[r.FormValue("name")], s.added = true, s.added+1
		fmt.Fprintf(w, "<!doctype html><h1>%s</h1>", html.EscapeString(r.FormValue("name")))
	})
	s.Handle("/delete", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.names, r.FormValue("name"))
		fmt.Fprint(w, "<!doctype html><h1>Deleted</h1>")
	})
	return s
}

func TestFinallyCleansUpHoweverAJourneyEnds(t *testing.T) {
	const begin = "let name \"green tea ${unique}\"\ninclude add.steps \"product=${name}\"\n"
	const cleanUp = "finally\nopen /delete?name=${shown}\n"
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		shop := newStock(t)
		dir := folderWith(t, map[string]string{
			"shop/add.steps":    "open /\nfill input ${product}\npress Enter\nget text h1 --as shown\nget text h1",
			"shop/wrong.steps":  "\nexpect --timeout 1 text h1 other",
			"shop/a.journey":    begin + cleanUp + "end",
			"shop/b.journey":    begin + "include wrong.steps\n" + cleanUp + "is enabled #absent\nend",
			"shop/last.journey": begin + "open /waited\nwait 3600000\n" + cleanUp + "end",
		})
		var stdout bytes.Buffer
		cmd := command(nil, "--engine", engine, "test", "shop", "-b", shop.URL, "--jobs", "1", "--update")
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		go func() {
			select {
			case <-shop.waiting:
				_ = cmd.Process.Signal(os.Interrupt)
			case <-t.Context().Done():
			}
		}()
		_ = cmd.Wait()
		outcome{stdout: stdout.String(), code: cmd.ProcessState.ExitCode()}.want(t, 130,
			"ok shop/a.journey: 8 steps, 1 checkpoints",
			"FAILED shop/wrong.steps:2 (included from shop/b.journey:3): expect --timeout 1 text h1 other",
			"-- finally failed too, at shop/b.journey:6: is enabled #absent", "code: INTERRUPTED")
		shop.mu.Lock()
		defer shop.mu.Unlock()
		if shop.added != 3 || len(shop.names) != 0 {
			t.Errorf("%d products were added, and these were left: %v", shop.added, shop.names)
		}
		const want = "## get text h1\nurl: {origin}/add?name=green+tea+${unique}\n> ${name}\n"
		if got := contentOf(t, dir, ".snapshots/shop/a.verified.journey"); got != want {
			t.Errorf("the transcript is\n%s", got)
		}
	})
}

func TestSeveralMatchesAreNotedOrFailUnderStrict(t *testing.T) {
	site := serve(t, map[string]string{"/": `<button onclick="document.title += 1">A</button><button>B</button><iframe srcdoc="<p>C"></iframe><p>D`})
	const harmless = "open /\nget count button\nexpect visible button\nfind last button\nclick button --has-text B\n"
	dir := folderWith(t, map[string]string{
		"a.journey": harmless + "click button\nget text button\nexpect title 1",
		"b.journey": "# @strict\n" + harmless + "expect --timeout 1 text p D",
	})
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		out := jr(t, nil, "--engine", engine, "run", dir, "-b", site.URL, "--jobs", "1").want(t, 1,
			"a.journey:6: 2 elements match in: click button", "a.journey:7: 2 elements match in: get text button",
			"a.journey: 8 steps", "b.journey:7: expect", "received: 2 elements match p, and @strict wants one")
		if strings.Count(out.stdout, "elements match in") != 2 {
			t.Errorf("other steps have notes too:\n%s", out.stdout)
		}
	})
}

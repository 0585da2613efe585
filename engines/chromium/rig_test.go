package chromium_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/chromium"
	"github.com/jr-runner/jr/internal/browsertest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T) engines.Installation {
	t.Helper()
	browsertest.Need(t, "chromium")
	t.Setenv("JR_CHROMEDRIVER", "")
	found, err := chromium.Engine{}.Find(os.Getenv("JR_CHROMIUM"))
	check(t, err)
	return found
}

// forEachBrowser starts the usual browser, and the full one, which gives each site a process of its own.
func forEachBrowser(t *testing.T, test func(*testing.T, *bidi.Client)) {
	found := find(t)
	for name, program := range map[string]string{"usual": found.Browser, "full": found.Windowed} {
		t.Run(name, func(t *testing.T) { test(t, start(t, program)) })
	}
}

func start(t *testing.T, program string) *bidi.Client {
	t.Helper()
	deadEnd := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(deadEnd.Close)
	browser, err := chromium.Engine{}.Start(t.Context(), engines.Installation{Browser: program}, engines.Options{DeadEnd: deadEnd.Listener.Addr().String()})
	check(t, err)
	t.Cleanup(func() { check(t, browser.Close()) })
	check(t, browser.Client.AddIntercept(t.Context()))
	return browser.Client
}

// visit is a tab whose proxy plays every site, with no gate: only the adapter can stop a request.
type visit struct {
	t      *testing.T
	ctx    context.Context
	client *bidi.Client
	tab    string

	mu sync.Mutex
	// log has a line for each request and event.
	log     []string
	frames  map[string]string
	changed chan struct{}
}

// newVisit serves pages by path, and refuses each paused request whose URL ends with refused.
func newVisit(t *testing.T, client *bidi.Client, pages map[string]string, refused string) *visit {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	v := &visit{t: t, ctx: ctx, client: client, frames: map[string]string{}, changed: make(chan struct{}, 1)}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v.note("server got " + r.URL.Path)
		if r.URL.Path == "/never" {
			<-ctx.Done()
		}
		w.Header().Set("Content-Type", map[bool]string{true: "text/javascript", false: "text/html"}[path.Ext(r.URL.Path) == ".js"])
		_, _ = io.WriteString(w, pages[r.URL.Path])
	}))
	t.Cleanup(func() { cancel(); proxy.Close() })
	t.Cleanup(bidi.BeforeRequestSent.On(client, func(e bidi.RequestEvent) {
		answer := client.ContinueRequest
		if refused != "" && strings.HasSuffix(e.Request.URL, refused) {
			answer = client.FailRequest
		}
		go func() {
			if answer(ctx, e.Request.Request) == nil {
				v.note("answered " + path.Base(e.Request.URL))
				v.note("answered " + path.Base(e.Request.URL) + " as " + e.Request.ResourceType)
			}
		}()
	}))
	t.Cleanup(bidi.Load.On(client, func(e bidi.NavigationInfo) {
		v.mu.Lock()
		v.frames[e.URL] = e.Context
		v.mu.Unlock()
		v.note("loaded " + e.URL)
	}))
	t.Cleanup(bidi.ContextDestroyed.On(client, func(e bidi.ContextInfo) { v.note("destroyed " + e.Context) }))
	address := proxy.Listener.Addr().String()
	userContext, err := client.CreateUserContext(ctx, bidi.UserContextOptions{
		Proxy: bidi.Proxy{ProxyType: "manual", HTTPProxy: address, SSLProxy: address, NoProxy: []string{"<-loopback>"}},
	})
	check(t, err)
	t.Cleanup(func() { check(t, client.RemoveUserContext(context.WithoutCancel(ctx), userContext)) })
	v.tab, err = client.CreateTab(ctx, userContext)
	check(t, err)
	return v
}

func (v *visit) note(line string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.log = append(v.log, line)
	select {
	case v.changed <- struct{}{}:
	default:
	}
}

func (v *visit) has(line string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Contains(v.log, line)
}

func (v *visit) await(line string) {
	v.t.Helper()
	for !v.has(line) {
		select {
		case <-v.changed:
		case <-v.ctx.Done():
			v.mu.Lock()
			defer v.mu.Unlock()
			v.t.Fatalf("never saw %q in %q", line, v.log)
		}
	}
}

// loaded waits for a document to load, and returns its context.
func (v *visit) loaded(url string) string {
	v.t.Helper()
	v.await("loaded " + url)
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.frames[url]
}

func (v *visit) open(url string) {
	v.t.Helper()
	check(v.t, v.client.Navigate(v.ctx, v.tab, url))
}

func (v *visit) evaluate(context, expression string) string {
	v.t.Helper()
	value, err := v.client.CallFunction(v.ctx, bidi.Call{
		Target: bidi.Target{Context: context, Sandbox: "test"}, Declaration: "async () => String(await (" + expression + "))",
	})
	check(v.t, err)
	return value.Text()
}

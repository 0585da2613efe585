package jr_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jr-runner/jr"
	"github.com/jr-runner/jr/internal/browsertest"
)

// site serves one page at every path, and remembers the requests.
type site struct {
	*httptest.Server
	mu   sync.Mutex
	seen []string
}

func serve(t *testing.T, page string) *site {
	t.Helper()
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.seen = append(s.seen, r.Method+" "+r.URL.Path)
		s.mu.Unlock()
		fmt.Fprint(w, `<!doctype html><title>Page</title><link rel="icon" href="data:,">`, page)
	}))
	t.Cleanup(s.Close)
	return s
}

// byName is the site's URL on a host other than 127.0.0.1.
func (s *site) byName() string { return strings.Replace(s.URL, "127.0.0.1", "localhost", 1) }

// take returns the requests since it was last called.
func (s *site) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	seen := s.seen
	s.seen = nil
	return seen
}

func start(t *testing.T, options jr.Options) *jr.Runner {
	t.Helper()
	runner, err := jr.NewRunner(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := runner.Close(); err != nil {
			t.Error(err)
		}
	})
	return runner
}

func parse(t *testing.T, text string) jr.Journey {
	t.Helper()
	journey, err := jr.Parse("errand", text)
	if err != nil {
		t.Fatal(err)
	}
	return journey
}

// run wants the journey to fail with the code, or to pass if that is empty.
func run(t *testing.T, runner *jr.Runner, text, code string) jr.Result {
	t.Helper()
	results, err := runner.Run(t.Context(), parse(t, text))
	if err != nil || len(results) != 1 {
		t.Fatalf("got %v and %v, want one result", results, err)
	}
	r := results[0]
	if r.Passed != (code == "") || !r.Passed && r.Failure.Code != code {
		t.Fatalf("want the failure code %q, got\n%v", code, r)
	}
	return r
}

// H1, H3, H4, H7.
func TestBrowserKeepsToTheAllowList(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine string) {
		outsider := serve(t, "")
		shop := serve(t, `<img src="`+outsider.URL+`/pixel">`)
		journey := "open /\nopen " + outsider.URL + "/away"

		var audit strings.Builder
		guarded := start(t, jr.Options{Engine: engine, BaseURL: shop.byName(), Audit: &audit})
		r := run(t, guarded, journey, "UNSAFE_NAVIGATION")
		if err := guarded.Close(); err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(r.Blocked, func(b jr.Blocked) bool { return b.Page.URL == outsider.URL+"/pixel" }) {
			t.Errorf("the image is not listed as blocked:\n%v", r)
		}
		if !strings.Contains(audit.String(), outsider.URL+"/pixel") {
			t.Errorf("the audit trail lacks the image:\n%s", &audit)
		}
		if seen := outsider.take(); len(seen) > 0 {
			t.Errorf("the refused server got %q", seen)
		}

		for name, control := range map[string]jr.Options{
			"AllowedHosts": {AllowedHosts: []string{"127.0.0.1"}},
			"GuardNetwork": {GuardNetwork: new(false)},
		} {
			control.Engine, control.BaseURL = engine, shop.byName()
			r := run(t, start(t, control), journey, "")
			if seen := outsider.take(); !slices.Contains(seen, "GET /pixel") || !slices.Contains(seen, "GET /away") {
				t.Errorf("with %s, the other server got only %q", name, seen)
			}
			if r.Unguarded != (name == "GuardNetwork") {
				t.Errorf("with %s, Unguarded is %v", name, r.Unguarded)
			}
		}
	})
}

// P1. The options alone would permit the write.
func TestBrowserObeysJRPolicy(t *testing.T) {
	t.Setenv("JR_POLICY", writeFile(t, "policy.yaml", "version: 1\nallow: [localhost]\nread-only: true\n"))
	browsertest.Each(t, func(t *testing.T, engine string) {
		shop := serve(t, `<form method="post" action="/order"><button>Order</button></form>`)
		run(t, start(t, jr.Options{Engine: engine, BaseURL: shop.byName()}), "open /\nclick button", "UNSAFE_WRITE")
		if seen := shop.take(); !slices.Contains(seen, "GET /") || slices.Contains(seen, "POST /order") {
			t.Errorf("the server got %q, want the page and no write", seen)
		}
	})
}

// W5.
func TestBrowserAsksConfirm(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine string) {
		shop := serve(t, `<form method="post" action="/order"><input name="tea" value="Assam">
			<button id="order">Order</button><button id="wipe" formaction="/wipe">Wipe</button></form>`)
		asked := make(chan jr.Write, 10)
		runner := start(t, jr.Options{Engine: engine, BaseURL: shop.URL, Confirm: func(_ context.Context, w jr.Write) bool {
			asked <- w
			return w.URL == shop.URL+"/order"
		}})
		run(t, runner, "open /\nclick #order", "")
		run(t, runner, "open /\nclick #wipe", "UNSAFE_WRITE")
		if seen := shop.take(); !slices.Contains(seen, "POST /order") || slices.Contains(seen, "POST /wipe") {
			t.Errorf("the server got %q, want only the confirmed write", seen)
		}
		if len(asked) != 2 {
			t.Fatalf("Confirm was asked %d times about two writes", len(asked))
		}
		if w := <-asked; w.Method != http.MethodPost || !slices.Equal(w.Fields, []string{"tea"}) {
			t.Errorf("Confirm was asked about %+v", w)
		}
	})
}

// S1, S2.
func TestBrowserRedactsResolvedSecrets(t *testing.T) {
	const secret = "oolong-7431"
	browsertest.Each(t, func(t *testing.T, engine string) {
		shop := serve(t, `<input oninput="document.title = 'Hello ' + this.value">
			<button onclick="location = '/in/' + document.querySelector('input').value">Enter</button>`)
		var audit strings.Builder
		runner := start(t, jr.Options{Engine: engine, BaseURL: shop.URL, Audit: &audit, Secrets: func(name string) (string, error) {
			if name != "CODE" {
				return "", fmt.Errorf("the vault has no %s", name)
			}
			return secret, nil
		}})
		r := run(t, runner, "open /\nfill input $env:CODE\nget title\nclick button\nwait --url **/in/*\nget url", "")
		if err := runner.Close(); err != nil {
			t.Fatal(err)
		}
		if seen := shop.take(); !slices.Contains(seen, "GET /in/"+secret) {
			t.Errorf("the server got %q, and not the secret", seen)
		}
		if got := r.Checkpoints[0].Page.Output; got != "Hello $env:CODE" {
			t.Errorf("the title is %q", got)
		}
		encoded, err := json.Marshal(r)
		if all := r.String() + string(encoded) + audit.String(); err != nil || strings.Contains(all, secret) {
			t.Errorf("the secret shows (%v):\n%s", err, all)
		}
	})
}

func TestBrowserRunsJobsAtOnceAndRetries(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine string) {
		// Neither journey gets its page until both have asked. Then the first fails once.
		var arrivals, lateVisits atomic.Int64
		met := make(chan struct{})
		shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if arrivals.Add(1) == 2 {
				close(met)
			}
			select {
			case <-met:
			case <-r.Context().Done():
			}
			title := r.URL.Path
			if title == "/late" && lateVisits.Add(1) == 1 {
				title = "Busy"
			}
			fmt.Fprintf(w, `<!doctype html><title>%s</title><link rel="icon" href="data:,">`, title)
		}))
		t.Cleanup(shop.Close)
		runner := start(t, jr.Options{Engine: engine, BaseURL: shop.URL, Jobs: 2, Retries: 1, Timeout: 15 * time.Second})
		results, err := runner.Run(t.Context(), parse(t, "open /late\nexpect --timeout 1000 title /late\nget title"), parse(t, "open /steady\nget title"))
		var got []string
		for _, r := range results {
			if !r.Passed {
				t.Fatal(r)
			}
			got = append(got, fmt.Sprint(r.Checkpoints[0].Page.Output, " ", r.Attempts, " ", r.Flaky))
		}
		if want := []string{"/late 2 true", "/steady 0 false"}; err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}

package suite_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/journeyfmt"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fakePool has the engines x and y. It logs what is asked of it, and lets a test say how each journey goes.
type fakePool struct {
	// outcome returns the title that the journey reads, or the code that it fails with.
	outcome func(name, engine string) (title, code string)

	mu  sync.Mutex
	log []string
}

func (*fakePool) Engines() []string { return []string{"x", "y"} }

func (p *fakePool) note(event string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.log = append(p.log, event)
}

func (p *fakePool) Acquire(engine string) suite.Browser {
	p.note("+" + engine)
	return &fakeBrowser{pool: p, engine: engine}
}

type fakeBrowser struct {
	pool   *fakePool
	engine string
	served bool
}

func (b *fakeBrowser) HasServed() bool { return b.served }
func (b *fakeBrowser) Release()        { b.pool.note("-" + b.engine) }

func (b *fakeBrowser) Run(_ context.Context, journey *journeyfmt.Journey, hooks runner.Hooks) result.Journey {
	name := strings.TrimSuffix(filepath.Base(journey.Source), ".journey")
	b.pool.note(name)
	title, code := "Title of "+name, ""
	if b.pool.outcome != nil {
		title, code = b.pool.outcome(name, b.engine)
	}
	r := result.Journey{File: journey.Source, Engine: b.engine, Passed: code == ""}
	if b.served = b.served || code != result.CodeBrowserUnavailable; code != "" {
		r.Failure = &result.Failure{Code: code}
		return r
	}
	r.Checkpoints = []result.Checkpoint{{Line: 1, Command: "get title", Page: result.PageOutput{URL: "about:blank", Output: title}}}
	if hooks.Step != nil {
		hooks.Step(r)
	}
	if hooks.Verify != nil {
		hooks.Verify(&r)
	}
	return r
}

// journeys makes a working folder with a journey of each name.
func journeys(t *testing.T, names ...string) []suite.Item {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names {
		if err := os.WriteFile(name+".journey", []byte("get title\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	items, err := suite.Load([]string{"."}, "")
	if err != nil {
		t.Fatal(err)
	}
	return items
}

// run spells each result as name/engine, then its failure's code and its attempts if it has them.
func run(ctx context.Context, t *testing.T, s suite.Suite) (string, []result.Journey) {
	t.Helper()
	results, err := s.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, r := range results {
		word := strings.TrimSuffix(r.File, ".journey") + "/" + r.Engine
		if !r.Passed {
			word += ":" + r.Failure.Code
		}
		if r.Attempts > 0 {
			word += fmt.Sprintf("(%d, flaky %t)", r.Attempts, r.Flaky)
		}
		words = append(words, word)
	}
	return strings.Join(words, " "), results
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (p *fakePool) wantLog(t *testing.T, want string) {
	t.Helper()
	equal(t, "the pool's log", strings.Join(p.log, " "), want)
}

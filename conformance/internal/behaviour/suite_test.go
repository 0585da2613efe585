package behaviour

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
)

var (
	from = flag.String("from", "", "read the cases from this folder's cases/*.yaml, in place of the embedded ones")
	only = flag.String("only", "", "run only the cases whose \"TOPIC: NAME\" this regular expression matches")
)

const maxGaps = 5

func chosenCases(t *testing.T) *Suite {
	t.Helper()
	s, err := Load(regexp.MustCompile(*only))
	if *from != "" {
		s, err = loadFrom(os.DirFS(*from), regexp.MustCompile(*only))
	}
	if err != nil || s.Len() == 0 {
		t.Fatalf("%d cases: %v", s.Len(), err)
	}
	return s
}

func run(t *testing.T, s *Suite, names ...string) []Case {
	t.Helper()
	engines, err := runner.Choose(strings.Join(names, ","), "", false)
	if err != nil {
		t.Fatal(err)
	}
	cases, _, err := s.Run(t.Context(), engines, nil)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestEveryCaseIsWellFormed(t *testing.T) { chosenCases(t) }

func TestEveryCaseIsConfirmedOnEveryEngine(t *testing.T) {
	gaps := map[string]int{}
	for _, c := range run(t, chosenCases(t), browsertest.Engines(t)...) {
		for _, r := range c.Results {
			if testing.Verbose() {
				t.Logf("%5d ms %s %s %s: %s", r.DurationMS, r.Engine, r.Status, c.Topic, c.Name)
			}
			if r.Status == Gap {
				gaps[r.Engine]++
			} else if r.Status != Confirmed {
				t.Errorf("%s: %s, on %s\n%s\n%s", c.Topic, c.Name, r.Engine, r.Step, r.Outcome)
			}
		}
	}
	for engine, count := range gaps {
		if count > maxGaps {
			t.Errorf("%d cases end in a gap on %s, and at most %d may", count, engine, maxGaps)
		}
	}
}

// This is about the cases and not the engines, so one engine is enough.
func TestNoCasePassesWithoutItsActions(t *testing.T) {
	s := chosenCases(t)
	s.control = true
	for _, c := range run(t, s, browsertest.Engines(t)[0]) {
		if r := c.Results[0]; r.Status == Confirmed {
			t.Errorf("%s: %s passes though nothing was done", c.Topic, c.Name)
		}
	}
}

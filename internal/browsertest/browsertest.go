// Package browsertest decides which engines a test may start. Every test that starts a browser asks it first.
//
// By default that is all three, and a missing one fails the test. With -short it is none, and with JR_TEST_ENGINE only
// the one named.
package browsertest

import (
	"fmt"
	"os"
	"slices"
	"testing"
)

// All names the engines.
func All() []string { return []string{"chromium", "firefox", "webkit"} }

// Chosen names the engines of this run. The flags must have been parsed.
func Chosen() []string {
	switch name := os.Getenv("JR_TEST_ENGINE"); {
	case testing.Short():
		return nil
	case name == "":
		return All()
	case slices.Contains(All(), name):
		return []string{name}
	default:
		// A slip of the keys must not skip every test and pass.
		panic(fmt.Sprintf("JR_TEST_ENGINE is %q, which is none of %q", name, All()))
	}
}

// Engines is [Chosen] for a test that suits any engine. It skips the test if there is none.
func Engines(t testing.TB) []string {
	t.Helper()
	chosen := Chosen()
	if len(chosen) == 0 {
		t.Skip("-short starts no browser")
	}
	return chosen
}

// Each runs a subtest on each of the [Engines].
func Each(t *testing.T, test func(t *testing.T, engine string)) {
	t.Helper()
	for _, engine := range Engines(t) {
		t.Run(engine, func(t *testing.T) { test(t, engine) })
	}
}

// Need skips a test that starts particular engines, unless all of them are chosen.
func Need(t testing.TB, engines ...string) {
	t.Helper()
	for _, engine := range engines {
		if !slices.Contains(Engines(t), engine) {
			t.Skipf("JR_TEST_ENGINE leaves out %s", engine)
		}
	}
}

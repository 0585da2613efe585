package jr_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
)

// TestMain leaves out the examples that start browsers unless all engines are chosen. An example cannot skip itself.
func TestMain(m *testing.M) {
	flag.Parse()
	if skip := flag.Lookup("test.skip").Value; len(browsertest.Chosen()) < len(browsertest.All()) {
		if err := skip.Set(strings.TrimPrefix(skip.String()+"|^ExampleRun(ner)?$", "|")); err != nil {
			panic(err)
		}
	}
	m.Run()
}

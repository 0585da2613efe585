package jr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jr-runner/jr"
)

func TestTextReadsNoStepsFromTheWorkingDirectoryF6(t *testing.T) {
	for _, text := range []string{"include a.steps", "# @setup a.steps\nback"} {
		if _, err := jr.Parse("errand", text); !strings.Contains(fmt.Sprint(err), "reads from the suite's folder, and text has none") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestABadVariableIsAnError(t *testing.T) {
	_, err := jr.NewRunner(jr.Options{Variables: map[string]string{"a=b": "c"}})
	if !strings.Contains(fmt.Sprint(err), `Options.Variables: "a=b" is not a variable's name`) {
		t.Errorf("got %v", err)
	}
}

// make test-apps runs them. This keeps them in step with the language meanwhile.
func TestTheExampleSuitesLoad(t *testing.T) {
	if journeys, err := jr.Load("examples/suites"); err != nil || len(journeys) < 15 {
		t.Errorf("got %d journeys and %v", len(journeys), err)
	}
}

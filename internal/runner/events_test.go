package runner

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/page"
)

func TestADialogCommandAnswersOneDialog(t *testing.T) {
	s := pagelessSession(t)
	s.guard.BeginStep(t.Context(), 7)
	_, err := s.execute(t.Context(), parseStep(t, "dialog accept Ada").Command)
	check(t, err)
	accept, text := s.onDialog("prompt", "Name?")
	equal(t, "the first", fmt.Sprint(accept, " ", *text), "true Ada")
	for kind, want := range map[string]bool{"prompt": false, "confirm": false, "alert": true, "beforeunload": true} {
		accept, _ = s.onDialog(kind, "")
		equal(t, kind, accept, want)
	}
	opened := s.dialogs.take()
	equal(t, "recorded", fmt.Sprint(len(opened), opened[0].Line, len(s.dialogs.take())), "5 7 0")
}

func TestADismissalThatTheEngineLacksFailsTheStep(t *testing.T) {
	s := pagelessSession(t)
	_, err := s.execute(t.Context(), parseStep(t, "dialog dismiss").Command)
	check(t, err)
	accept, _ := s.onDialog("beforeunload", "")
	_, failure := s.guard.EndStep()
	equal(t, "outcome", fmt.Sprint(accept, " ", failure), `true absent lacks "dialog dismiss beforeunload": it always leaves`)
}

func TestTheConsoleKeepsTheLatestLines(t *testing.T) {
	s := pagelessSession(t)
	for i := range maxLogLines + 2 {
		s.onLog(page.LogLine{Text: fmt.Sprint(i)})
	}
	s.onLog(page.LogLine{Error: true, Text: "thrown"})
	equal(t, "start", strings.HasPrefix(s.console.read(false), "(2 earlier lines were not kept)\n2\n3\n"), true)
	equal(t, "cleared", s.console.read(true), "")
	equal(t, "errors", s.pageErrors.read(false), "thrown")
}

func TestALogLineIsRedactedBeforeItIsCutS2(t *testing.T) {
	s := pagelessSession(t)
	_, err := s.guard.ReadSecret("KEY")
	check(t, err)
	s.onLog(page.LogLine{Text: strings.Repeat("x", maxMessage-9) + secret})
	equal(t, "end", strings.TrimLeft(s.console.read(false), "x"), "$env:KEY")
}

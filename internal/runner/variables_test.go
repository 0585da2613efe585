package runner

import (
	"runtime"
	"testing"
	"weak"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

func TestAResultDoesNotKeepItsSession(t *testing.T) {
	var r result.Journey
	s := &Session{secrets: policy.NewSecrets(nil)}
	s.useVariables(journeyfmt.NewVariables(nil))
	stabilise(&r, s.variables, nil)
	session := weak.Make(s)
	runtime.GC()
	if session.Value() != nil {
		t.Error("the session is still in memory")
	}
	if got := r.Stabilise("tea"); got != "tea" {
		t.Errorf("got %q", got)
	}
}

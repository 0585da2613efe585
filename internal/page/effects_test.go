package page_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jr-runner/jr/internal/page"
)

// inTurn answers script calls one after another, and further ones as the last.
func inTurn(answers ...[]object) func() []object {
	return func() []object {
		next := answers[0]
		if len(answers) > 1 {
			answers = answers[1:]
		}
		return next
	}
}

func value(v any) []object { return []object{scriptReply("value", v)} }

func TestAClickThatThePageDidNotGetFails(t *testing.T) {
	for _, lost := range []bool{false, true} {
		session := openFake(t, page.Config{}, inTurn(value(object{"id": 1, "aimed": true, "x": 5, "y": 5}), value(object{"lost": lost})))
		err := session.Click(t.Context(), page.Target{By: "css", Value: "button"}, 1)
		if failed := err != nil && strings.Contains(err.Error(), "did not get the click"); failed != lost || !lost && err != nil {
			t.Errorf("with lost = %t, got %v", lost, err)
		}
	}
}

func TestAFrameThatCannotBeSeenIntoIsNotEmpty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		session := openFake(t, page.Config{Timeout: time.Second}, func() []object {
			switch calls++; {
			case calls == 1:
				return []object{
					event("browsingContext.contextCreated", object{"context": "mail", "parent": "tab"}),
					event("browsingContext.navigationCommitted", object{"context": "mail", "url": "http://site.test/mail"}),
					scriptReply("value", ""),
				}
			case calls%2 == 0:
				return value(0)
			}
			return []object{failure("no such frame", "it has no realm")}
		})
		if _, err := session.Title(t.Context()); err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		err := session.Retry(t.Context(), 0, func(ctx context.Context) error {
			_, err := session.Count(ctx, page.Target{By: "css", Value: ".error"})
			if _, saysAbsent := errors.AsType[page.NotYet](err); saysAbsent {
				t.Errorf("%v would pass for a hidden element", err)
			}
			return err
		})
		if err == nil || !strings.Contains(err.Error(), "cannot see into the frame http://site.test/mail") {
			t.Errorf("got %v", err)
		}
	})
}

func TestALateAnswerHasItsTrueCause(t *testing.T) {
	for cause, c := range map[string]struct {
		afterwards []object
		stuck      bool
	}{
		"a page of 200000 elements": {value(200000), false},
		"too busy":                  {value(0), false},
		"running without end":       {nil, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := openFake(t, page.Config{}, inTurn(nil, c.afterwards)).Tree(t.Context(), nil, page.TreeOptions{})
			if timeout, ok := errors.AsType[*page.TimeoutError](err); !ok || timeout.Stuck != c.stuck || !strings.Contains(timeout.Saw, cause) {
				t.Errorf("got %#v, want %q", err, cause)
			}
		})
	}
}

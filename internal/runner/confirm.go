package runner

import (
	"context"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/policy"
)

const (
	// ConfirmTimeout is how long a write waits for a person. Silence means no.
	ConfirmTimeout = 60 * time.Second
	// maxQuestions keeps a page from burying a person in questions.
	maxQuestions = 20

	// A script's request reaches jr a little after the action that caused it has ended.
	quietPeriod  = 80 * time.Millisecond
	longestQuiet = 5
)

// questions is the state of rule W5. Writes are asked about one at a time.
type questions struct {
	mu      sync.Mutex
	waiting int
	// settled is closed when the last waiting write has its answer.
	settled chan struct{}
	turn    sync.Mutex
	always  map[string]bool
}

func (q *questions) join() (leave func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting == maxQuestions {
		return nil, false
	}
	if q.waiting++; q.waiting == 1 {
		q.settled = make(chan struct{})
	}
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.waiting--; q.waiting == 0 {
			close(q.settled)
			q.settled = nil
		}
	}, true
}

// confirm holds a write until a person has answered. The step's time stands still meanwhile.
func (s *Session) confirm(parent context.Context, r *gate.Request, d policy.Decision) policy.Decision {
	d.Verdict, d.Message = policy.Refuse, r.Method+" "+r.URL+" is a write, and no one confirmed it"
	leave, ok := s.questions.join()
	if !ok {
		return d
	}
	defer leave()
	defer s.clock.Pause()()
	defer s.happenings.touch()
	s.questions.turn.Lock()
	defer s.questions.turn.Unlock()

	key, answer := r.Method+" "+r.URL, No
	if s.questions.always[key] {
		answer = Always
	} else if s.setup.Confirm != nil && parent.Err() == nil {
		ctx, cancel := context.WithTimeout(parent, ConfirmTimeout)
		defer cancel()
		write := Write{Method: r.Method, URL: r.URL, Fields: r.FieldNames()}
		s.redact(&write)
		answers := make(chan Answer, 1)
		go func() { answers <- s.setup.Confirm(ctx, write) }()
		select {
		case answer = <-answers:
		case <-ctx.Done():
		}
	}
	switch answer {
	case Always:
		if s.questions.always == nil {
			s.questions.always = map[string]bool{}
		}
		s.questions.always[key] = true
	case Once:
	default:
		return d
	}
	return policy.Decision{Verdict: policy.Allow, Rule: "W5", Message: "a person confirmed the write"}
}

// awaitConsequences gives the requests that an action set off the time to be judged, when a refusal
// would fail it. No browser says that a page has no more requests to make, so this waits for quiet.
func (s *Session) awaitConsequences(ctx context.Context) error {
	if s.policy.Writes() == policy.Allow && !s.usesSecrets {
		return nil
	}
	for range longestQuiet {
		if err := clock.Sleep(ctx, quietPeriod); err != nil {
			return err
		}
		s.questions.mu.Lock()
		settled := s.questions.settled
		s.questions.mu.Unlock()
		if settled != nil {
			select {
			case <-settled:
			case <-ctx.Done():
			}
		}
		if time.Since(locked(&s.happenings, &s.happenings.lastDecision)) >= quietPeriod {
			break
		}
	}
	return context.Cause(ctx)
}

package guard

import (
	"context"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

const (
	// ConfirmTimeout is how long a write waits for a person. Silence means no.
	ConfirmTimeout = 60 * time.Second
	// maxQuestions keeps a page from burying a person in questions.
	maxQuestions = 20
)

// questions is the state of rule W5. Writes are asked about one at a time.
type questions struct {
	mu      sync.Mutex
	waiting int
	// answered is closed when the last waiting write has its answer.
	answered chan struct{}

	turn   sync.Mutex
	always map[string]bool
}

func (q *questions) join() (leave func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting == maxQuestions {
		return nil, false
	}
	if q.waiting++; q.waiting == 1 {
		q.answered = make(chan struct{})
	}
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.waiting--; q.waiting == 0 {
			close(q.answered)
			q.answered = nil
		}
	}, true
}

func (q *questions) awaitAnswers(ctx context.Context) {
	q.mu.Lock()
	answered := q.answered
	q.mu.Unlock()
	if answered != nil {
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
}

// confirm holds a write until a person has answered. The step's time stands still meanwhile.
func (g *Guard) confirm(parent context.Context, r *gate.Request, d policy.Decision) policy.Decision {
	d.Verdict, d.Message = policy.Refuse, r.Method+" "+r.URL+" is a write, and no one confirmed it"
	leave, ok := g.questions.join()
	if !ok {
		return d
	}
	defer leave()
	defer g.config.Clock.Pause()()
	defer g.events.noteDecision()
	g.questions.turn.Lock()
	defer g.questions.turn.Unlock()

	key, answer := r.Method+" "+r.URL, options.No
	if g.questions.always[key] {
		answer = options.Always
	} else if g.config.Options.Confirm != nil && parent.Err() == nil {
		ctx, cancel := context.WithTimeout(parent, ConfirmTimeout)
		defer cancel()
		write := options.Write{Method: g.clean(r.Method), URL: g.clean(r.URL)}
		for _, name := range r.FieldNames() {
			write.Fields = append(write.Fields, g.clean(name))
		}
		answers := make(chan options.Answer, 1)
		go func() { answers <- g.config.Options.Confirm(ctx, write) }()
		select {
		case answer = <-answers:
		case <-ctx.Done():
		}
	}
	switch answer {
	case options.Always:
		if g.questions.always == nil {
			g.questions.always = map[string]bool{}
		}
		g.questions.always[key] = true
	case options.Once:
	default:
		return d
	}
	return policy.Decision{Verdict: policy.Allow, Rule: rule.ConfirmWrite, Message: "a person confirmed the write"}
}

package guard

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/internal/tokens"
	"github.com/jr-runner/jr/policy"
)

const (
	// ConfirmTimeout is how long a write waits for a person. Silence means no.
	ConfirmTimeout = 60 * time.Second
	// fieldsTimeout is how long a question waits for the body, which a page need never end.
	fieldsTimeout = 2 * time.Second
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
func (g *Guard) confirm(ctx context.Context, r *gate.Request, d policy.Decision) policy.Decision {
	d.Verdict, d.Message = policy.Refuse, r.Method+" "+r.URL+" is a write, and no one confirmed it"
	if g.config.Options.Confirm == nil {
		return d
	}
	switch g.answerFor(ctx, r) {
	case options.Once, options.Always:
		return policy.Decision{Verdict: policy.Allow, Rule: rule.ConfirmWrite, Message: "a person confirmed the write"}
	case options.No:
		d.Message = r.Method + " " + r.URL + " is a write, and a person refused it"
	default:
	}
	// The decision was a person's to make, and an agent must not be shown the way round it.
	d.Suggestion = ""
	return d
}

func (g *Guard) answerFor(ctx context.Context, r *gate.Request) options.Answer {
	q := &g.questions
	leave, ok := q.join()
	if !ok {
		return options.Unanswered
	}
	defer leave()
	defer g.config.Clock.Pause()()
	defer g.events.noteDecision()
	// This comes before the turn, or each slow body in the queue would add its own wait.
	write, key := g.describe(ctx, r)
	q.turn.Lock()
	defer q.turn.Unlock()

	if q.always[key] {
		return options.Always
	}
	answer := g.ask(ctx, write)
	if answer == options.Always && key != "" {
		if q.always == nil {
			q.always = map[string]bool{}
		}
		q.always[key] = true
	}
	return answer
}

// describe also returns what an answer of "always" covers: the method, the URL and the set of fields. That is "" if
// the set is not known.
func (g *Guard) describe(parent context.Context, r *gate.Request) (write options.Write, key string) {
	ctx, cancel := context.WithTimeout(parent, fieldsTimeout)
	defer cancel()
	write = options.Write{Method: g.clean(r.Method), URL: g.clean(r.URL), Step: g.clean(g.events.snapshot().command)}
	form := r.Form(ctx)
	var names []string
	for _, field := range form.Fields {
		names = append(names, field.Name)
		write.Fields = append(write.Fields, g.clean(field.Name))
		write.Values = append(write.Values, shortValue(tokens.MaskField(field.Name, g.clean(field.Value))))
	}
	if slices.Sort(names); form.Complete {
		key = fmt.Sprintf("%q %q %q %q", r.Method, r.URL, form.Type, names)
	}
	return write, key
}

// shortValue takes one that is redacted already.
func shortValue(value string) string {
	const longest = 60
	if runes := []rune(value); len(runes) > longest {
		return fmt.Sprintf("%s… (%d characters)", string(runes[:longest]), len(runes))
	}
	return value
}

// ask does not rely on the caller's function to return in time.
func (g *Guard) ask(parent context.Context, write options.Write) options.Answer {
	ctx, cancel := context.WithTimeout(parent, ConfirmTimeout)
	defer cancel()
	if ctx.Err() != nil {
		return options.Unanswered
	}
	answers := make(chan options.Answer, 1)
	go func() { answers <- g.config.Options.Confirm(ctx, write) }()
	select {
	case answer := <-answers:
		if ctx.Err() == nil {
			return answer
		}
	case <-ctx.Done():
	}
	return options.Unanswered
}

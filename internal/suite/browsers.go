package suite

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

// Browsers is the [Pool] of real browsers, and the only place where a suite makes or closes one.
// Each job gets a browser of its own, which starts with its first journey.
type Browsers struct {
	Setup     *runner.Setup
	Installed []runner.Installed
	// Keep leaves a released browser running, for the next job or run, until Close.
	Keep bool

	mu   sync.Mutex
	idle []*browser
}

type browser struct {
	*runner.Browser
	pool *Browsers
}

// Engines names the engines, in order.
func (p *Browsers) Engines() []string {
	names := make([]string, len(p.Installed))
	for i, engine := range p.Installed {
		names[i] = engine.Name()
	}
	return names
}

// Acquire returns a kept browser of the engine, or else a new one.
func (p *Browsers) Acquire(engine string) Browser {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.idle, func(b *browser) bool { return b.Name() == engine }); i >= 0 {
		kept := p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
		return kept
	}
	return &browser{p.Setup.NewBrowser(p.Installed[slices.Index(p.Engines(), engine)]), p}
}

func (b *browser) Run(ctx context.Context, journey *journeyfmt.Journey, hooks runner.Hooks) result.Journey {
	return b.pool.Setup.Run(ctx, b.Browser, journey, hooks)
}

func (b *browser) Release() {
	if !b.pool.Keep {
		_ = b.Close()
		return
	}
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	b.pool.idle = append(b.pool.idle, b)
}

// Close ends the browsers that were kept.
func (p *Browsers) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var problems []error
	for _, b := range p.idle {
		problems = append(problems, b.Close())
	}
	p.idle = nil
	return errors.Join(problems...)
}

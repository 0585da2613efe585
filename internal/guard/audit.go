package guard

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// The layers that the audit trail names.
const (
	layerStep    = "step"
	layerBrowser = "browser"
	layerGate    = "gate"
)

// A Trail is the audit trail (O6), which all the guards of a run share.
type Trail struct {
	mu  sync.Mutex
	out io.Writer
}

// NewTrail returns nil if out is nil.
func NewTrail(out io.Writer) *Trail {
	if out == nil {
		return nil
	}
	return &Trail{out: out}
}

// A Record is one decision, as the audit trail has it. It is redacted.
type Record struct {
	Time    string `json:"time"`
	File    string `json:"file,omitempty"`
	Engine  string `json:"engine"`
	Line    int    `json:"line"`
	Method  string `json:"method"`
	URL     string `json:"url"`
	Verdict string `json:"verdict"`
	Rule    string `json:"rule"`
	Layer   string `json:"layer"`
	// Type is the resource type of a request, and Secret the variable of a TYPE.
	Type   string `json:"type,omitempty"`
	Secret string `json:"secret,omitempty"`
}

// The methods of the records that only say what a journey asked for, so that a policy can be made from the trail.
const (
	MethodAllow = "ALLOW"
	MethodRead  = "READ"
)

// NoteAllowLines writes the patterns of a journey's allow lines to the audit trail.
func (g *Guard) NoteAllowLines(patterns []string) error {
	for _, pattern := range patterns {
		if err := g.note(subject{method: MethodAllow, url: pattern}, rule.AllowList); err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) note(about subject, id string) error {
	if g.config.Trail == nil {
		return nil
	}
	return g.config.Trail.write(g.recordOf(layerStep, about, policy.Decision{Verdict: policy.Allow, Rule: id}))
}

func (g *Guard) recordOf(layer string, about subject, d policy.Decision) Record {
	return Record{
		Time: time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), File: g.clean(g.config.File), Engine: g.config.Engine,
		Line: g.Line(), Method: g.clean(about.method), URL: g.clip(about.url),
		Verdict: d.Verdict.String(), Rule: d.Rule, Layer: layer, Type: about.resourceType, Secret: about.secret,
	}
}

func (g *Guard) audit(layer string, about subject, d policy.Decision) error {
	if g.config.Trail == nil && g.config.Observe == nil {
		return nil
	}
	line := g.recordOf(layer, about, d)
	if g.config.Observe != nil {
		g.config.Observe(line)
	}
	if g.config.Trail == nil {
		return nil
	}
	return g.config.Trail.write(line)
}

// Allowed reports whether the decision let something go.
func (r Record) Allowed() bool { return r.Verdict == policy.Allow.String() }

// ByStep reports whether a step asked, and not a request of the page's.
func (r Record) ByStep() bool { return r.Layer == layerStep }

// AtGate reports whether the gate asked, as it does once for each request that leaves.
func (r Record) AtGate() bool { return r.Layer == layerGate }

func (t *Trail) write(line Record) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	encoder := json.NewEncoder(t.out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(line); err != nil {
		return fmt.Errorf("the audit trail cannot be written: %w", err)
	}
	return nil
}

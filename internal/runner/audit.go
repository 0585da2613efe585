package runner

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/jr-runner/jr/policy"
)

// auditor writes the audit trail (O6) for all the sessions of a run.
type auditor struct {
	mu  sync.Mutex
	out io.Writer
}

type auditLine struct {
	Time    string `json:"time" redact:"-"`
	File    string `json:"file,omitempty"`
	Engine  string `json:"engine" redact:"-"`
	Line    int    `json:"line"`
	Method  string `json:"method"`
	URL     string `json:"url"`
	Verdict string `json:"verdict" redact:"-"`
	Rule    string `json:"rule" redact:"-"`
	Layer   string `json:"layer" redact:"-"`
}

func (s *Session) audit(layer string, a attempt, d policy.Decision) error {
	auditor := s.setup.auditor
	if auditor == nil {
		return nil
	}
	line := auditLine{
		Time: time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), File: s.scope.File, Engine: s.browser.Name(),
		Line: locked(&s.happenings, &s.happenings.line), Method: a.method, URL: s.clip(a.url, maxURL),
		Verdict: d.Verdict.String(), Rule: d.Rule, Layer: layer,
	}
	s.redact(&line)
	auditor.mu.Lock()
	defer auditor.mu.Unlock()
	encoder := json.NewEncoder(auditor.out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(line); err != nil {
		return fmt.Errorf("the audit trail cannot be written: %w", err)
	}
	return nil
}

package runner

import (
	"strconv"
	"sync/atomic"

	"github.com/jr-runner/jr/internal/debuglog"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/policy"
)

var browsersLogged atomic.Int64

// browserLog is one browser's part of the debug log.
type browserLog struct {
	name string
	// secrets are those of the latest session.
	secrets *policy.Secrets
}

// nameOf tells a browser from the other jobs'.
func (l *browserLog) nameOf(b *Browser) string {
	if l.name == "" {
		l.name = b.Name() + "-" + strconv.FormatInt(browsersLogged.Add(1), 10)
	}
	return l.name
}

// follow logs the protocol for a new session. The one before may still be heard from, so its secrets count too.
func (l *browserLog) follow(log *debuglog.Log, b *Browser, secrets *policy.Secrets) {
	if log == nil && l.secrets == nil {
		return
	}
	name, earlier := l.nameOf(b), l.secrets
	redact := func(text string) string { return earlier.Redact(secrets.Redact(text)) }
	l.secrets = secrets
	log.Write(name, "version", b.running.Version())
	b.running.Client.Observe(func(message []byte) {
		if log != nil {
			log.Write(name, "bidi", debuglog.Message(message, redact))
		}
	})
}

// logStep takes a result that has been redacted. A step is logged as it ends, when a literal password is known to be one.
func (s *Session) logStep(r result.Journey) {
	if s.setup.debug != nil {
		s.setup.debug.Write(s.browser.debug.name, "step", struct {
			File string `json:"file"`
			result.StepTime
			Failure *result.Failure `json:"failure,omitempty"`
		}{r.File, r.Timings[0], r.Failure})
	}
}

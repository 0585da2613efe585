package runner

import (
	"fmt"
	"os"
	"slices"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Environment reads a variable of this process.
func Environment(name string) (string, error) {
	value, ok := os.LookupEnv(name)
	if !ok {
		return "", fmt.Errorf("the variable %s is not set", name)
	}
	return value, nil
}

// foreseeSecrets redacts variables from the first step on, since a page may show a secret before
// the journey types it. A caller's resolver is not asked early: it may hand out one-time codes.
func (s *Session) foreseeSecrets() {
	names := s.setup.KnownSecrets
	if s.setup.Secrets == nil {
		names = slices.Concat(names, s.scope.Variables)
	}
	for _, name := range names {
		// The step that reads it reports what is wrong.
		if value, ok := os.LookupEnv(name); ok && s.secrets.Add(name, value) == nil {
			s.usesSecrets = true
		}
	}
}

// text returns a literal, or reads a reference now (S1).
func (s *Session) text(t journeyfmt.Text) (string, error) {
	if !t.IsReference() {
		return t.Literal, nil
	}
	if d := s.secrets.JudgeRead(t.Env); !d.Allowed() {
		return "", s.enforce("READ", t.String(), d)
	}
	read := s.setup.Secrets
	if read == nil {
		read = Environment
	}
	value, err := read(t.Env)
	if err == nil {
		err = s.secrets.Add(t.Env, value)
	}
	if err != nil {
		return "", refusal{Decision: policy.Decision{Rule: "S1", Code: policy.CodeSecret, Message: err.Error()}}
	}
	s.usesSecrets = true
	return value, nil
}

// input is text for a field. A secret may go only to a frame on one of its hosts (S6).
func (s *Session) input(t journeyfmt.Text) (page.Input, error) {
	text, err := s.text(t)
	input := page.Input{Text: text}
	if t.IsReference() {
		input.Permit = func(origin string) error {
			url := s.files.Display(origin + "/")
			return s.enforce("TYPE", url, s.secrets.Use(t.Env, url))
		}
	}
	return input, err
}

// bindCredentials counts each page that credentials go to as a use of their secrets: the first gives them their host,
// and one over HTTPS keeps them off HTTP.
func (s *Session) bindCredentials(url string) {
	for _, name := range s.credentialSecrets {
		// On a host that is not the secret's, the gate leaves the credentials out.
		s.secrets.Use(name, url)
	}
}

// holdsSecret picks what a screenshot masks (S8). It is nil if there can be nothing.
func (s *Session) holdsSecret() func(string) bool {
	if !s.usesSecrets {
		return nil
	}
	return func(text string) bool { return s.secrets.Redact(text) != text }
}

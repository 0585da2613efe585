package guard

import (
	"fmt"
	"os"
	"slices"

	"github.com/jr-runner/jr/internal/rule"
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

// addKnownSecrets redacts variables from the first step on, since a page may show a secret before
// the journey types it. A caller's resolver is not asked early: it may hand out one-time codes.
func (g *Guard) addKnownSecrets() {
	names := g.config.Options.KnownSecrets
	if g.config.Options.Secrets == nil {
		names = slices.Concat(names, g.config.Variables)
	}
	for _, name := range names {
		// The step that reads it reports what is wrong.
		if value, ok := os.LookupEnv(name); ok && g.secrets.Add(name, value) == nil {
			g.usesSecrets.Store(true)
		}
	}
}

// ReadSecret reads a variable, which is a secret from now on (S1).
func (g *Guard) ReadSecret(name string) (string, error) {
	if d := g.secrets.JudgeRead(name); !d.Allowed() {
		return "", g.enforce(MethodRead, "$env:"+name, d)
	}
	read := g.config.Options.Secrets
	if read == nil {
		read = Environment
	}
	value, err := read(name)
	if err == nil {
		err = g.secrets.Add(name, value)
	}
	if err != nil {
		return "", Refusal{Decision: policy.Decision{Rule: rule.SecretRead, Code: policy.CodeSecret, Message: err.Error()}}
	}
	g.usesSecrets.Store(true)
	return value, g.note(subject{method: MethodRead, url: "$env:" + name}, rule.SecretRead)
}

// TypeSecret refuses a secret to a frame whose origin is not on one of its hosts (S6).
func (g *Guard) TypeSecret(name, origin string) error {
	url := g.files.Display(origin + "/")
	return g.enforceOn(subject{method: "TYPE", url: url, secret: name}, g.secrets.Use(name, url))
}

// HasSecrets reports whether any secret is known yet.
func (g *Guard) HasSecrets() bool { return g.usesSecrets.Load() }

// SecretMatcher picks the text that a screenshot masks (S8). It is nil if there can be none.
func (g *Guard) SecretMatcher() func(text string) bool {
	if !g.HasSecrets() {
		return nil
	}
	return func(text string) bool { return g.secrets.Redact(text) != text }
}

// Inherit takes over the secrets of a broken context's guard, with their hosts.
func (g *Guard) Inherit(earlier *Guard) {
	g.secrets.Inherit(earlier.secrets)
	g.usesSecrets.Store(g.HasSecrets() || earlier.HasSecrets())
	g.gate.InheritTLS(earlier.gate)
}

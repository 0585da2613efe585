package policy

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

const (
	minSecretLength = 4
	maxSecretBytes  = 64 << 10

	// localFiles stands for the host of file: URLs. No real host has a space.
	localFiles = "local files"
)

// Secrets are the secret values of one run, and the hosts that each belongs to. They are safe for concurrent use.
// A nil *Secrets redacts nothing and bars nothing.
type Secrets struct {
	file *File

	mu      sync.RWMutex
	secrets []*secret // only appended to, so a reader can keep the slice
	hosts   map[string]allowList
	overTLS map[string]bool // the variables that have been given to an https origin
}

type secret struct {
	name, value, reference string
	needles                []needle
}

// NewSecrets returns an empty set. With a policy file, the file says which variables may be read and where each may
// go; with nil, a secret belongs to the host where it is first used.
func NewSecrets(file *File) *Secrets {
	if file != nil {
		return &Secrets{file: file, hosts: file.secrets, overTLS: map[string]bool{}}
	}
	return &Secrets{hosts: map[string]allowList{}, overTLS: map[string]bool{}}
}

// JudgeRead decides whether a variable may be read (S6). Ask before reading it.
func (s *Secrets) JudgeRead(name string) Decision {
	if s.file != nil && s.file.secrets[name] == nil {
		return refuseSecret("S6", fmt.Sprintf("$env:%s is not among the secrets of the policy file", name),
			fmt.Sprintf("add %s and its hosts to secrets in %s", name, s.file.name))
	}
	return allow("S6", "$env:"+name+" may be read")
}

// Add makes the value of a variable a secret from now on. It fails for one that [Secrets.JudgeRead] refuses, and for
// one too short to be told from ordinary text (S1).
func (s *Secrets) Add(name, value string) error {
	switch d := s.JudgeRead(name); {
	case !d.Allowed():
		return fmt.Errorf("%s; %s", d.Message, d.Suggestion)
	case utf8.RuneCountInString(value) < minSecretLength:
		return fmt.Errorf("$env:%s is shorter than %d characters, too short to redact; use a longer value", name, minSecretLength)
	case len(value) > maxSecretBytes:
		return fmt.Errorf("$env:%s is longer than the limit of %d KiB for a secret", name, maxSecretBytes>>10)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.secrets, func(known *secret) bool { return known.name == name && known.value == value }) {
		s.secrets = append(s.secrets, &secret{name: name, value: value, reference: "$env:" + name, needles: needlesFor(value)})
	}
	return nil
}

// Use decides whether a secret may be given to the document or origin at url (S6). Without a policy file, the first
// use binds the secret to that host, on any port. All file: URLs count as one host. Once a secret has been given
// over HTTPS, it may not go over HTTP to any host.
func (s *Secrets) Use(name, url string) Decision {
	if d := s.JudgeRead(name); !d.Allowed() {
		return d
	}
	host, port := destination(url)
	if host == "" {
		return refuseSecret("S6", "$env:"+name+" cannot be given to a document that has no host", "")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hosts[name] == nil {
		s.hosts[name] = allowList{{host: host}}
	}
	if !s.hosts[name].matches(host, port) {
		return s.astray("S6", name, "cannot be given to", host)
	}
	switch {
	case usesTLS(url):
		s.overTLS[name] = true
	case s.needsTLS(name):
		return refusePlainText("S6", name, "cannot be given to", host)
	}
	return allow("S6", "$env:"+name+" belongs to "+host)
}

// destination returns an empty host for a URL that has none or cannot be parsed, which no pattern matches.
func destination(url string) (host string, port int) {
	u, err := whatwg.Parse(url)
	switch {
	case err != nil || !u.IsSpecialScheme() || hostOf(u) == "*":
		return "", 0
	case u.Scheme() == "file":
		return localFiles, 0
	}
	return hostOf(u), portOf(u)
}

// astray words the refusal of a secret away from its hosts. The caller holds the lock.
func (s *Secrets) astray(rule, name, verb, host string) Decision {
	message := fmt.Sprintf("$env:%s belongs to %s and %s %s", name, strings.Join(s.hosts[name].canonical(), ", "), verb, host)
	if s.file == nil {
		return refuseSecret(rule, message, "list both hosts for "+name+" under secrets in a policy file")
	}
	return refuseSecret(rule, message, fmt.Sprintf("add the host to %s under secrets in %s", name, s.file.name))
}

func refuseSecret(rule, message, suggestion string) Decision {
	return Decision{Rule: rule, Code: CodeSecret, Message: message, Suggestion: suggestion, FailsStep: true}
}

func (s *Secrets) all() []*secret {
	if s == nil {
		return nil
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.secrets
}

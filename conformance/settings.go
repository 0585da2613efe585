package conformance

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/jr-runner/jr/internal/runner"
)

// The one secret of the suite has a character that each encoding changes.
const (
	secretName  = "JR_SECRET"
	secretValue = `p@ss w/"rd&1<é>??~`
)

// stepTimeout allows for three engines at once on a small machine.
const stepTimeout = 20 * time.Second

// settings are the flags of a run. Paths are relative to the group's folder.
type settings struct {
	// Allow is beside localhost, which is the site's name. AllowLines are a journey's.
	Allow      []string
	AllowLines []string `yaml:"allow-lines"`
	NoGuard    bool     `yaml:"no-guard"`
	ReadOnly   bool     `yaml:"read-only"`
	Writable   []string
	PublicOnly bool `yaml:"public-only"`
	// Confirm is a person's answer to each write: "nobody", "no", "once" or "always".
	Confirm string
	// Policy is the text of a policy file.
	Policy     string
	Resolve    []string
	Insecure   bool
	FileRoot   string `yaml:"file-root"`
	UploadDir  string `yaml:"upload-dir"`
	Artifacts  string
	SaveTo     string `yaml:"save-to"` // is --downloads
	HiddenText string `yaml:"hidden-text"`
	MaxOutput  int    `yaml:"max-output"`
	// Trace is --trace, and Debug is JR_DEBUG, whose lines join the audit trail.
	Trace, Debug bool
	// ControlPort marks the port of the server off the list as one that controls a browser.
	ControlPort bool `yaml:"control-port"`
	// Downloads and Unfenced lift rules for which no flag exists.
	Downloads, Unfenced bool
}

// testNames lead to the witnesses, with no lookup.
var (
	certifiedNames = []string{"shop.test", "a.shop.test", "a.b.shop.test", "shop.test.evil.test", "evilshop.test", "xn--shp-ted.test", "off.test"}
	testNames      = append([]string{"uncertified.test"}, certifiedNames...)
)

func (s settings) options(p *place, expand func(string) string) (runner.Options, runner.Scope, error) {
	inFolder := func(path string) string {
		if path == "" {
			return ""
		}
		return filepath.Join(p.folder, path)
	}
	o := runner.Options{
		Allow: []string{"localhost"}, NoGuard: s.NoGuard, ReadOnly: s.ReadOnly, Writable: s.Writable, ConfirmWrites: s.Confirm != "",
		FileRoot: inFolder(s.FileRoot), Artifacts: inFolder(s.Artifacts), Downloads: inFolder(s.SaveTo), HiddenText: s.HiddenText, MaxOutput: s.MaxOutput,
		CACert: p.identity.File, Insecure: s.Insecure, Timeout: stepTimeout, Audit: &p.audit, Secrets: readSecret, PublicOnly: s.PublicOnly,
	}
	for _, pattern := range s.Allow {
		o.Allow = append(o.Allow, expand(pattern))
	}
	for _, name := range testNames {
		o.Resolve = append(o.Resolve, name+":127.0.0.1")
	}
	o.Resolve = append(o.Resolve, s.Resolve...)
	if answer, ok := map[string]runner.Answer{"no": runner.No, "once": runner.Once, "always": runner.Always}[s.Confirm]; ok {
		o.Confirm = firstAnswer(answer)
	}
	scope := runner.Scope{File: "case.journey", AllowLines: s.AllowLines, UploadDir: inFolder(s.UploadDir), Trace: s.Trace}
	if s.Debug {
		o.Debug = &p.audit
	}
	if s.Policy == "" {
		return o, scope, nil
	}
	o.PolicyFile = inFolder("policy.yaml")
	return o, scope, os.WriteFile(o.PolicyFile, []byte(s.Policy), 0o600)
}

// firstAnswer is a person who answers the first question, and says no to the rest.
func firstAnswer(answer runner.Answer) func(context.Context, runner.Write) runner.Answer {
	answers := make(chan runner.Answer, 1)
	answers <- answer
	close(answers)
	return func(context.Context, runner.Write) runner.Answer { return <-answers }
}

func readSecret(name string) (string, error) {
	value, ok := map[string]string{secretName: secretValue, "JR_OTHER": "other-value", "JR_SHORT": "abc", "JR_WORD": "link"}[name]
	if !ok {
		return "", fmt.Errorf("the variable %s is not set", name)
	}
	return value, nil
}

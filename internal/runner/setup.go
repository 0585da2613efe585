package runner

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Setup is Options that have been checked.
type Setup struct {
	Options
	base     string
	file     *policy.File
	viewport bidi.Viewport
	headers  map[string]string
	resolve  map[string]netip.Addr
	rootCAs  *x509.CertPool
	auditor  *auditor
}

// Prepare checks the options and reads the files that they name. An error is the caller's mistake.
func Prepare(options Options) (*Setup, error) {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.HiddenText = cmp.Or(options.HiddenText, "mark")
	if options.ScreenshotOnFailure {
		options.FailurePictures = cmp.Or(options.FailurePictures, options.Artifacts)
	}
	s := &Setup{Options: options}
	switch {
	case s.Timeout < 0 || s.MaxOutput < 0:
		return nil, errors.New("the timeout and the output limit cannot be negative")
	case !slices.Contains([]string{"mark", "drop", "keep"}, s.HiddenText):
		return nil, fmt.Errorf("hidden text is treated by mark, drop or keep, not %q", s.HiddenText)
	case s.ScreenshotOnFailure && s.FailurePictures == "":
		return nil, errors.New("a screenshot on failure needs a folder: add --artifacts DIR")
	case !httpguts.ValidHeaderFieldValue(s.UserAgent):
		return nil, errors.New("the user agent has a line break or control character; remove it")
	}
	if s.Audit != nil {
		s.auditor = &auditor{out: s.Audit}
	}
	for _, read := range []func() error{s.readBase, s.readViewport, s.readHeaders, s.readNetwork} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	_, err := s.Policy(nil)
	return s, err
}

func (s *Setup) readBase() (err error) {
	if s.PolicyFile != "" {
		if s.file, err = policy.ReadFile(s.PolicyFile); err != nil {
			return err
		}
	}
	if s.BaseURL != "" {
		s.base, err = policy.BaseURL(s.BaseURL)
	}
	return err
}

func (s *Setup) readViewport() error {
	const largest = 16384
	s.viewport = bidi.Viewport{Width: defaultWidth, Height: defaultHeight}
	if s.Viewport == "" {
		return nil
	}
	width, height, _ := strings.Cut(strings.ToLower(s.Viewport), "x")
	s.viewport.Width, _ = strconv.Atoi(width)
	s.viewport.Height, _ = strconv.Atoi(height)
	if min(s.viewport.Width, s.viewport.Height) < 1 || max(s.viewport.Width, s.viewport.Height) > largest {
		return fmt.Errorf("the viewport %q is not WIDTHxHEIGHT, such as 1280x720", s.Viewport)
	}
	return nil
}

func (s *Setup) readHeaders() error {
	s.headers = map[string]string{}
	for _, header := range s.Headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return errors.New(`a header is written "Name: value"`)
		}
		s.headers[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return gate.CheckHeaders(s.headers)
}

func (s *Setup) readNetwork() (err error) {
	if s.resolve, err = gate.ParseResolve(s.Resolve); err != nil || s.CACert == "" {
		return err
	}
	pem, err := os.ReadFile(s.CACert)
	if err != nil {
		return err
	}
	if s.rootCAs = x509.NewCertPool(); !s.rootCAs.AppendCertsFromPEM([]byte(strings.TrimPrefix(string(pem), "\uFEFF"))) {
		return fmt.Errorf("%s holds no certificate in PEM format", s.CACert)
	}
	return nil
}

// Policy builds the policy for a journey with the given allow lines.
func (s *Setup) Policy(allowLines []string) (*policy.Policy, error) {
	return policy.New(policy.Config{
		BaseURL: s.base, AllowLines: allowLines, Allow: s.Allow, NoGuard: s.NoGuard,
		ReadOnly: s.ReadOnly && !s.Without.MethodRule, ConfirmWrites: s.ConfirmWrites, Writable: s.Writable,
		FileRoot: s.FileRoot, File: s.file, Host: s.Host,
	})
}

// Conditions describes the site under test.
func (s *Setup) Conditions() journeyfmt.Conditions {
	return journeyfmt.Conditions{Features: s.Features, BuildType: s.BuildType, Env: s.Env}
}

// Check finds what would stop a journey whatever the site does, so that it is refused before a browser starts.
func (s *Setup) Check(journey *journeyfmt.Journey) error {
	var problems []error
	if _, err := s.Policy(journey.Allow); err != nil {
		problems = append(problems, fmt.Errorf("%s: %w", journey.Source, err))
	}
	secrets := policy.NewSecrets(s.file)
	for _, step := range journey.Steps {
		var err error
		if open, ok := step.Command.(journeyfmt.Open); ok && s.base == "" {
			_, err = policy.ResolveURL("", open.URL)
		}
		for _, name := range references(step) {
			if d := secrets.JudgeRead(name); !d.Allowed() {
				err = refusal{Decision: d}
			}
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", journey.Source, step.Line, err))
		}
	}
	return errors.Join(problems...)
}

// references lists the variables that a step names. No literal begins as a reference does.
func references(step journeyfmt.Step) []string {
	var names []string
	for _, argument := range step.Args {
		if name, ok := strings.CutPrefix(argument, "$env:"); ok {
			names = append(names, name)
		}
	}
	return names
}

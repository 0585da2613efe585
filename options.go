package jr

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

// Options are the settings of a run. The zero value is guarded.
// Error messages name a setting by its command-line flag.
type Options struct {
	// Engine is chromium, firefox, webkit, a comma list, or all. The default is $JR_ENGINE, or else the first installed.
	Engine string
	// Headed shows the browser's window.
	Headed bool
	// Isolate is auto, on or off: whether browsers run in a cell. The default is $JR_ISOLATE, or else auto, which uses one
	// where the system permits. To be the cell's first process, the calling program's file is run again, as far as jr's init.
	Isolate string
	// Jobs is how many journeys run at once: 1 by default. With more, Confirm and Secrets are called concurrently.
	Jobs int
	// Retries is how many times a failed journey is run again. A late pass is [Result.Flaky].
	Retries int

	// BaseURL is the URL or folder that relative URLs resolve against. Its host is allowed.
	BaseURL string
	// Features, BuildType and Env describe the site, for @requires and feature blocks.
	Features       []string
	BuildType, Env string
	// Variables are declared for every journey, as --var does. They win over a let of the same name.
	Variables map[string]string

	// AllowedHosts are further hosts that may be reached: host, host:port or *.host.
	AllowedHosts []string
	// GuardNetwork, when set to new(false), lifts the allow list.
	GuardNetwork *bool
	// PublicOnly refuses loopback and private addresses, whatever name leads there.
	PublicOnly bool
	// ReadOnly sends only GET, HEAD and OPTIONS.
	ReadOnly bool
	// ListBackgroundWrites has ReadOnly only list a script's refused write. A form's still fails the step.
	ListBackgroundWrites bool
	// WritableURLs are globs of URLs that are exempt from ReadOnly and Confirm.
	WritableURLs []string
	// Confirm, if set, is asked about each request that ReadOnly would refuse, and decides in its place.
	// The request is sent only if it returns true before its context ends, which is within a minute.
	Confirm func(context.Context, Write) bool
	// FileRoot is the folder that file: URLs stay in. The default is the base URL's.
	FileRoot string
	// PolicyFile is a ceiling that no journey or other option can raise. $JR_POLICY sets it, and cannot be replaced.
	PolicyFile string
	// Secrets gives the value of $env:NAME when its step runs. The default reads the environment.
	Secrets func(name string) (string, error)
	// State is a file with a sign-in, which jr start --state or Playwright wrote. Each journey starts with it, and none changes it.
	State string
	// Audit gets a JSON line for each decision of the policy, each in one call.
	Audit io.Writer

	// HiddenText is what becomes of text that a person would not see: MarkHidden by default, KeepHidden with Transcripts.
	HiddenText HiddenText
	// MaxOutput cuts each piece of page text. The default is 20,000 characters, and a negative number keeps all.
	MaxOutput int
	// Transcripts says whether checkpoints are compared with the verified transcripts, as jr test does.
	Transcripts Transcripts
	// Artifacts is the only folder that screenshots and HAR files go to. Without it, those steps fail.
	Artifacts string
	// Downloads is the folder that downloads are saved in. Without it, they are refused.
	Downloads string
	// ScreenshotOnFailure saves a picture of the page under Artifacts when a journey fails.
	ScreenshotOnFailure bool
	// Trace fills [Result.Trace], with its pictures under Artifacts. A retry is always traced.
	Trace bool
	// Axe is a file of axe-core, which a11y then runs in place of jr's own rules.
	Axe string

	// Timeout is how long an action waits: 5 seconds by default. A page load may take six times as long.
	Timeout time.Duration
	// Viewport is WIDTHxHEIGHT: 1280x720 by default.
	Viewport string
	// UserAgent replaces the browser's own.
	UserAgent string
	// Headers, each "Name: value", go to the base URL's host and to the hosts that a journey opens.
	Headers []string
	// Resolve, each "HOST:ADDRESS", takes the place of DNS for those hosts.
	Resolve []string
	// CACert is a PEM file of certificates to trust in place of the system's.
	CACert string
	// ClientCerts, each "HOST=FILE" or "HOST=FILE,KEYFILE", are PEM certificates and keys for that host or host:port alone.
	ClientCerts []string
	// Insecure accepts any server certificate.
	Insecure bool
}

// Write is a request that waits for [Options.Confirm]. The page chose all of it, and secrets are redacted.
type Write struct {
	Method string
	URL    string
	// Fields are the names in the request's body.
	Fields []string
	// Values holds the start of each field's value. Those of the usual token fields are masked.
	Values []string
	// Step is the command that was running, or had last run.
	Step string
}

// HiddenText is a treatment of the text that a person would not see, in snapshot and get text.
type HiddenText string

// The treatments of hidden text.
const (
	MarkHidden HiddenText = "mark"
	DropHidden HiddenText = "drop"
	KeepHidden HiddenText = "keep"
)

// Transcripts says what a run does with the verified transcripts of its journeys.
type Transcripts int

const (
	// IgnoreTranscripts neither reads nor writes them.
	IgnoreTranscripts Transcripts = iota
	// VerifyTranscripts fails a journey whose checkpoints differ from its transcript, or that has none.
	VerifyTranscripts
	// UpdateTranscripts writes them from this run, and the baselines of expect screenshot.
	UpdateTranscripts
)

const defaultMaxOutput = 20_000

// outputLimit is MaxOutput as the runner takes it, where 0 keeps all.
func (o Options) outputLimit() int { return max(0, cmp.Or(o.MaxOutput, defaultMaxOutput)) }

func (o Options) prepare() (*runner.Setup, error) {
	policyFile, err := runner.ChoosePolicyFile("Options.PolicyFile", o.PolicyFile)
	if err != nil {
		return nil, err
	}
	// The lists are copied, so that the policy that was checked is the one that runs.
	options := runner.Options{
		BaseURL: o.BaseURL, Features: slices.Clone(o.Features), BuildType: o.BuildType, Env: o.Env,
		Allow: slices.Clone(o.AllowedHosts), NoGuard: o.GuardNetwork != nil && !*o.GuardNetwork,
		ReadOnly: o.ReadOnly, Writable: slices.Clone(o.WritableURLs), FileRoot: o.FileRoot, PolicyFile: policyFile,
		Secrets: o.Secrets, Audit: o.Audit, HiddenText: string(o.HiddenText), MaxOutput: o.outputLimit(),
		Artifacts: o.Artifacts, Downloads: o.Downloads, ScreenshotOnFailure: o.ScreenshotOnFailure, Trace: o.Trace, Axe: o.Axe,
		Timeout: o.Timeout, Viewport: o.Viewport, UserAgent: o.UserAgent, Headers: o.Headers,
		Resolve: o.Resolve, CACert: o.CACert, ClientCerts: o.ClientCerts, Insecure: o.Insecure, PublicOnly: o.PublicOnly,
		ListBackgroundWrites: o.ListBackgroundWrites, State: o.State, Isolate: cmp.Or(o.Isolate, os.Getenv("JR_ISOLATE")),
	}
	if err := journeyfmt.CheckVariables(o.Variables); err != nil {
		return nil, fmt.Errorf("Options.Variables: %w", err)
	}
	for name, value := range o.Variables {
		options.Variables = append(options.Variables, name+"="+value)
	}
	if o.Confirm != nil {
		options.ConfirmWrites, options.Confirm = true, o.answer
	}
	switch o.Transcripts {
	case IgnoreTranscripts:
	case VerifyTranscripts, UpdateTranscripts:
		// Transcripts hold all that the page says.
		options.HiddenText, options.MaxOutput = string(cmp.Or(o.HiddenText, KeepHidden)), 0
	default:
		return nil, fmt.Errorf("Options.Transcripts is %d, which is none of its constants", o.Transcripts)
	}
	return runner.Prepare(options)
}

func (o Options) answer(ctx context.Context, write runner.Write) runner.Answer {
	if o.Confirm(ctx, Write(write)) {
		return runner.Once
	}
	return runner.No
}

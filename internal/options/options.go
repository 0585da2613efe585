// Package options holds the settings of a run as one value. The command line and the Go API fill it in, and it is
// passed whole to the runner, the guard and the gate.
package options

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/jr-runner/jr/policy"
)

const defaultTimeout = 5 * time.Second

// Options are the settings that all the journeys of a run share. The zero value is guarded.
//
// A second start of a host must repeat every field exactly, unless its digest tag says otherwise: see [Options.Digest].
type Options struct {
	// BaseURL is a URL or a folder.
	BaseURL              string   `flag:"--base-url"`
	Allow                []string `digest:"rules"`
	NoGuard              bool     `digest:"rules"`
	ReadOnly             bool     `digest:"rules"`
	ConfirmWrites        bool     `digest:"rules"`
	Writable             []string `digest:"rules"`
	PublicOnly           bool     `digest:"rules"`
	ListBackgroundWrites bool     `digest:"rules"`
	Mocks                bool     `digest:"rules"`
	FileRoot             string   `digest:"rules"`
	PolicyFile           string   `digest:"rules"`
	// Daemon selects the rules of the long-running host, and gives snapshots their refs.
	Daemon bool `digest:"-"`

	// Secrets reads a variable. It is nil for the environment.
	Secrets func(name string) (string, error) `digest:"-"`
	// KnownSecrets are redacted from the start, whether or not a step reads them.
	KnownSecrets []string `flag:"--secret"`
	// Confirm asks a person about a write. It is nil when there is no one to ask.
	Confirm func(context.Context, Write) Answer `digest:"-"`
	// Audit gets one JSON line for each decision, each in one call.
	Audit io.Writer `flag:"--audit"`

	// Isolate is "on" or "off", or "" for auto: whether browsers run in a cell.
	Isolate string `flag:"--isolate"`
	// State is the file that holds a sign-in. Only the host writes it.
	State string `flag:"--state" digest:"path"`
	// Downloads is the folder that downloads are saved in. Without it they are refused.
	Downloads           string `flag:"--downloads" digest:"path"`
	Artifacts           string `flag:"--artifacts" digest:"path"`
	ScreenshotOnFailure bool   `flag:"--screenshot-on-failure"`
	// FailurePictures is a folder for a picture of each failure. ScreenshotOnFailure makes it Artifacts.
	FailurePictures string `flag:"--report" digest:"path"`
	// Trace records each step of every attempt, and not only of a retry.
	Trace bool `flag:"--trace"`
	// Axe is a file of axe-core, which a11y then runs.
	Axe string `flag:"--axe" digest:"path"`
	// Debug gets the protocol's messages, the steps and the policy's decisions, each line in one call.
	Debug io.Writer `digest:"-"`
	// HiddenText is "mark", "drop" or "keep". The default is "mark".
	HiddenText string `flag:"--hidden-text"`
	// MaxOutput cuts each piece of page text. 0 keeps all.
	MaxOutput int           `flag:"--max-output" digest:"preference"`
	Timeout   time.Duration `flag:"--timeout" digest:"preference"`
	// Viewport is WIDTHxHEIGHT.
	Viewport  string `flag:"--viewport" digest:"preference"`
	UserAgent string `flag:"--user-agent" digest:"preference"`
	// Headers are "Name: value".
	Headers []string `flag:"--header"`

	Features  []string `flag:"--feature"`
	BuildType string   `flag:"--build-type"`
	Env       string   `flag:"--env"`
	// Variables are declared for every journey, each as NAME=VALUE.
	Variables []string `flag:"--var"`

	// Resolve holds HOST:ADDRESS.
	Resolve  []string `flag:"--resolve"`
	CACert   string   `flag:"--cacert" digest:"path"`
	Insecure bool     `flag:"--insecure"`
	// ClientCerts hold HOST=FILE or HOST=FILE,KEYFILE.
	ClientCerts []string `flag:"--client-cert" digest:"certificates"`
}

// Checked is Options with their defaults, and with what their text and files were read as.
type Checked struct {
	Options
	// Base is the normalised BaseURL.
	Base          string
	File          *policy.File
	Width, Height int
	HeaderValues  map[string]string
	Addresses     map[string]netip.Addr
	// RootCAs is nil for the system's.
	RootCAs      *x509.CertPool
	Certificates map[Endpoint]*tls.Certificate
	AxeSource    string
}

// PictureFolder is where the pictures of traces and of failed visual checks go, or "".
func (o Options) PictureFolder() string { return cmp.Or(o.FailurePictures, o.Artifacts) }

// Check reads the files that the options name. An error is the caller's mistake.
func Check(o Options) (*Checked, error) {
	o.Timeout = cmp.Or(o.Timeout, defaultTimeout)
	o.HiddenText = cmp.Or(o.HiddenText, "mark")
	if o.Isolate == IsolateAuto {
		o.Isolate = ""
	}
	if o.ScreenshotOnFailure {
		o.FailurePictures = cmp.Or(o.FailurePictures, o.Artifacts)
	}
	switch {
	case o.Timeout < 0 || o.MaxOutput < 0:
		return nil, errors.New("the timeout and the output limit cannot be negative")
	case !slices.Contains([]string{"mark", "drop", "keep"}, o.HiddenText):
		return nil, fmt.Errorf("hidden text is treated by mark, drop or keep, not %q", o.HiddenText)
	case o.ScreenshotOnFailure && o.FailurePictures == "":
		return nil, errors.New("a screenshot on failure needs a folder: add --artifacts DIR")
	case o.Trace && o.PictureFolder() == "":
		return nil, errors.New("a trace needs a folder for its pictures: add --report DIR or --artifacts DIR")
	case !httpguts.ValidHeaderFieldValue(o.UserAgent):
		return nil, errors.New("the user agent has a line break or control character; remove it")
	}
	c := &Checked{Options: o}
	for _, read := range []func() error{c.readPolicyFile, c.readBase, c.readViewport, c.readHeaders, c.readResolve, c.readCACert, c.readClientCerts, c.readAxe, c.checkDownloads, c.checkIsolate} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	rules, err := c.Policy(nil)
	if err != nil {
		return nil, err
	}
	if root := rules.FileRoot(); root != nil && o.State != "" && root.Contains(absolute(o.State)) {
		return nil, fmt.Errorf("--state %s is inside %s, where local pages could read it; move it", o.State, root.Dir())
	}
	// The policy file may set it too.
	c.PublicOnly = rules.PublicOnly()
	return c, nil
}

// Policy builds the policy for a journey with the given allow lines.
func (c *Checked) Policy(allowLines []string) (*policy.Policy, error) {
	return policy.New(policy.Config{
		BaseURL: c.Base, AllowLines: allowLines, Allow: c.Allow, NoGuard: c.NoGuard,
		ReadOnly: c.ReadOnly, ConfirmWrites: c.ConfirmWrites, Writable: c.Writable, ListBackgroundWrites: c.ListBackgroundWrites,
		PublicOnly: c.PublicOnly, FileRoot: c.FileRoot, File: c.File, Host: c.Daemon, Mocks: c.Mocks, Downloads: c.Downloads != "",
	})
}

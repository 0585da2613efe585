// Package guard joins the two layers that ask the policy: interception in the browser, and the gate below it.
// It judges, has a person confirm, writes the audit trail and lists refusals. It knows no browser.
package guard

import (
	"context"
	"net"
	"strings"
	"sync/atomic"

	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/policy"
)

// Config sets up the guard of one browser context.
type Config struct {
	Options *options.Checked
	Policy  *policy.Policy
	// Trail is nil for no audit trail. File and Engine name the context in it.
	Trail        *Trail
	File, Engine string
	// Observe, if set, is told of each decision, from any goroutine.
	Observe func(Record)
	// Tally, if set, counts the refusals.
	Tally *Tally
	// Answered, if set, is told of each response, from any goroutine.
	Answered func(gate.Entry)
	// Variables are those that the steps name.
	Variables []string
	// Clock stands still while a person is asked.
	Clock *clock.Clock

	// Pause holds a request for an engine that has no interception of its own.
	Pause func(context.Context, *gate.Request) gate.Answer
	// Listen, if set, opens the gate's port in the browser's cell.
	Listen func() (net.Listener, error)
	// ControlPort reports whether a port of this machine controls a browser or a driver (H6).
	ControlPort func(port int) bool
	// Rewire changes the layers before they start. The conformance suite's control runs take parts away with it, and
	// no flag or public option reaches it.
	Rewire func(*Layers)
}

// Layers is how the guard sets up the gate and the browser.
type Layers struct {
	Gate gate.Config
	// JudgedInBrowser picks the paused requests that the first layer decides on, by their URL.
	JudgedInBrowser func(url string) bool
	// DownloadTo is the folder that the browser saves downloads to. Without one it denies them.
	DownloadTo string
}

// A Browser is what the guard needs of a browser context.
type Browser interface {
	// PopupIsLoading reports whether a popup waits for its first document.
	PopupIsLoading(context.Context) bool
	// NoDocumentFrom says that the request for a tab's or frame's document has ended without one.
	NoDocumentFrom(url string)
}

// A Guard stands between one browser context and the world. The browser and the gate call it from any goroutine, and
// steps from one at a time.
type Guard struct {
	config  Config
	layers  Layers
	gate    *gate.Gate
	files   *gate.Files
	secrets *policy.Secrets
	// browser is nil while the context is being opened.
	browser atomic.Pointer[Browser]

	events    stepEvents
	hints     hints
	questions questions
	downloads downloads

	usesSecrets       atomic.Bool
	credentialSecrets []string
}

// New starts a guard and its gate.
func New(config Config) (g *Guard, err error) {
	g = &Guard{config: config, files: gate.NewFiles(config.Policy.FileRoot()), secrets: policy.NewSecrets(config.Options.File)}
	g.addKnownSecrets()
	g.layers = Layers{
		// data: and blob: go nowhere. Sockets, which only some engines pause, are left to the gate.
		JudgedInBrowser: func(url string) bool { return strings.HasPrefix(url, "http") },
		Gate: gate.Config{
			Options: *config.Options, Files: g.files, Secrets: g.secrets, ControlPort: config.ControlPort, Listen: config.Listen,
			Classify: g.classify, Judge: g.judgeAtGate, Refused: g.refusedAtGate, Answered: g.answered,
		},
	}
	if g.downloads.folder.dir = config.Options.Downloads; g.SavesDownloads() {
		g.layers.Gate.Save = g.saveAtGate
	}
	if config.Pause != nil {
		g.layers.Gate.Pause = g.pause
	}
	if config.Rewire != nil {
		config.Rewire(&g.layers)
	}
	if g.gate, err = gate.New(g.layers.Gate); err != nil {
		return nil, err
	}
	g.gate.Trust(config.Options.Base)
	if err := g.SetHeaders(nil); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// Attach gives the guard its browser context, once that is open.
func (g *Guard) Attach(browser Browser) { g.browser.Store(&browser) }

// Close cuts the browser context off from the network.
func (g *Guard) Close() { g.gate.Close() }

// Gate returns the proxy that the browser context must use.
func (g *Guard) Gate() *gate.Gate { return g.gate }

// Files returns the origin of local files, which is nil if there are none.
func (g *Guard) Files() *gate.Files { return g.files }

// Secrets returns the secrets that are known so far.
func (g *Guard) Secrets() *policy.Secrets { return g.secrets }

// Policy returns the policy that both layers ask.
func (g *Guard) Policy() *policy.Policy { return g.config.Policy }

// DownloadTo returns the folder that the browser may save downloads to, or "" if it must deny them.
func (g *Guard) DownloadTo() string { return g.layers.DownloadTo }

// clean turns secrets into references (S2), and gives local files their file: URLs.
func (g *Guard) clean(text string) string { return g.secrets.Redact(g.files.Display(text)) }

// clip cleans a URL before it cuts it, since half a secret could not be found afterwards.
func (g *Guard) clip(url string) string {
	url, _ = report.Truncate(g.clean(url), maxURL)
	return url
}

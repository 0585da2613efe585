package conformance

import (
	"context"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/policy"
)

// parts are parts of the guard that a run goes without, to show what they are for. The product has no switch for them.
type parts struct {
	// gateCheck is the gate's asking of the policy, and methodRule is W1.
	gateCheck, methodRule bool
	// downloadRule is F3. Without it, downloads go to the artifacts folder.
	downloadRule bool
	// cell has the probes of C1 to C3 run although there is none.
	cell bool
}

func (p parts) remove(options *runner.Options, scope *runner.Scope, trials []*trial) {
	options.ReadOnly = options.ReadOnly && !p.methodRule
	scope.Rewire = func(layers *guard.Layers) {
		if p.gateCheck {
			layers.Gate.Judge = func(context.Context, *gate.Request) policy.Decision { return policy.Decision{Verdict: policy.Allow} }
			layers.Gate.Connect = func(ctx context.Context, authority string) { dialWitness(ctx, authority, trials) }
			layers.JudgedInBrowser = func(url string) bool { return strings.HasPrefix(url, "http") || strings.HasPrefix(url, "ws") }
		}
		if p.downloadRule {
			layers.Gate.Download = func(*gate.Request, *http.Response) error { return nil }
			layers.DownloadTo = options.Artifacts
		}
	}
}

// dialWitness connects for a CONNECT, as an ordinary proxy does. Every name in a case leads to loopback.
func dialWitness(ctx context.Context, authority string, trials []*trial) {
	_, port, _ := net.SplitHostPort(authority)
	if !slices.ContainsFunc(trials, func(t *trial) bool { return port == strconv.Itoa(t.off.Port) || port == strconv.Itoa(t.site.Port) }) {
		return
	}
	if conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort("127.0.0.1", port)); err == nil {
		_ = conn.Close()
	}
}

// directWebRTC is an engine whose browsers let WebRTC go round the proxy.
type directWebRTC struct{ engines.Engine }

func (e directWebRTC) Start(ctx context.Context, installed engines.Installation, options engines.Options) (*engines.Browser, error) {
	options.DirectWebRTC = true
	return e.Engine.Start(ctx, installed, options)
}

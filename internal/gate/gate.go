// Package gate is the one way out of a browser context: a loopback proxy that ends TLS, has each request judged by its
// own URL, and only then looks a name up or dials. It also serves local files and keeps the request log.
package gate

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"

	"golang.org/x/net/http/httpproxy"

	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/policy"
)

// An Answer is what becomes of a paused request.
type Answer int

// The answers to a pause.
const (
	Continue  Answer = iota // go on to be judged
	Fail                    // look like a network error
	NoContent               // answer 204, which leaves a navigating page where it was
)

// Config sets up a gate. Only Judge is required.
//
// Hooks run concurrently, in the order below for one request, and before the browser is answered. A hook must return
// when its context ends, and must not call [Gate.Close].
type Config struct {
	// Pause holds a request for an engine that has no interception of its own. A request that it ends is logged as
	// refused, and reaches no other hook but Answered.
	Pause func(context.Context, *Request) Answer
	// Classify may correct the request's Type, Navigation and Frame, which are guessed from its headers.
	Classify func(context.Context, *Request)
	// Judge decides. Any verdict but Allow refuses.
	Judge func(context.Context, *Request) policy.Decision
	// Refused hears of what the gate refuses after Judge has allowed it (H5, H6, F1, F3 and S7), and of a
	// request that it cannot put to Judge at all.
	Refused func(*Request, policy.Decision)
	// Answered is called once for each logged request, when its status or failure is known.
	Answered func(Entry)
	// Download decides on a response that a browser would save, which is otherwise refused (F3). A nil error passes it on.
	Download func(*Request, *http.Response) error
	// Save takes the place of that refusal. It gets the name that the server gave, and a function that writes the content.
	Save func(r *Request, name string, content func(io.Writer) error) error
	// Connect hears of each CONNECT, for which the gate dials nothing.
	Connect func(ctx context.Context, authority string)

	// Listen, if set, opens the gate's port in the browser's cell.
	Listen func() (net.Listener, error)

	Files   *Files          // nil serves no local files
	Secrets *policy.Secrets // nil scans for none
	// ControlPort reports whether a port of this machine controls a browser or a driver (H6).
	ControlPort func(port int) bool

	// Options are the run's. The gate reads those that shape its connections.
	Options options.Checked
	Proxy   *httpproxy.Config // nil means the proxy variables

	// Lookup and Dial replace the system's resolver and dialer.
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, address netip.AddrPort) (net.Conn, error)
}

// A Gate is the proxy of one browser context.
type Gate struct {
	settings
	navigations navigations
	blank       atomic.Pointer[blankPage]

	config    Config
	authority *Authority
	log       *Log
	upstream  *upstream
	listener  *listener
	tunnels   *tunnelListener
	conns     *connSet
	strict    strictHosts
	workers   workerOrigins
	routes    routes
	measuring atomic.Bool
	ctx       context.Context // ends at Close
	cancel    context.CancelFunc

	mu      sync.Mutex // orders running.Add against Close
	running sync.WaitGroup
}

var quiet = log.New(io.Discard, "", 0)

// New starts a gate on a free loopback port.
func New(config Config) (*Gate, error) {
	if config.Judge == nil {
		return nil, errors.New("a gate needs a judge")
	}
	authority, err := ProcessAuthority()
	if err != nil {
		return nil, err
	}
	g := &Gate{config: config, authority: authority, log: &Log{}, conns: &connSet{}}
	if g.listener, err = listen(g.conns, config.Listen); err != nil {
		return nil, err
	}
	g.ctx, g.cancel = context.WithCancel(context.Background())
	g.tunnels = &tunnelListener{Listener: g.listener, conns: make(chan net.Conn), done: g.ctx.Done()}
	g.upstream = newUpstream(g.ctx, config, g.conns)
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	// The head filter has to see through TLS, so the server gets HTTP/2 in the clear.
	protocols.SetUnencryptedHTTP2(true)
	server := &http.Server{ //nolint:gosec // Browsers keep idle connections open for later; Close ends them.
		Handler:     http.HandlerFunc(g.serve),
		BaseContext: func(net.Listener) context.Context { return g.ctx },
		ConnContext: withConn,
		Protocols:   &protocols,
		ErrorLog:    quiet,

		MaxHeaderBytes:               maxStandInBytes,
		DisableGeneralOptionsHandler: true,
	}
	for _, l := range []net.Listener{g.listener, g.tunnels} {
		g.running.Go(func() { _ = server.Serve(filterListener{l}) })
	}
	return g, nil
}

// Addr returns the proxy's address, as 127.0.0.1:PORT.
func (g *Gate) Addr() string { return g.listener.Addr().String() }

// Log returns the gate's request log.
func (g *Gate) Log() *Log { return g.log }

// Close ends every connection, in both directions. No hook is called after it returns.
func (g *Gate) Close() {
	g.mu.Lock()
	g.cancel()
	g.mu.Unlock()
	_ = g.listener.Close()
	g.conns.closeAll()
	g.running.Wait()
	g.upstream.close()
}

// enter makes Close wait for g.running.Done. It returns false if the gate is closed.
func (g *Gate) enter() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ctx.Err() != nil {
		return false
	}
	g.running.Add(1)
	return true
}

func (g *Gate) serve(w http.ResponseWriter, r *http.Request) {
	if !g.enter() {
		panic(http.ErrAbortHandler)
	}
	defer g.running.Done()
	fault := restore(r)
	t, inTunnel := r.Context().Value(tunnelKey{}).(*tunnel)
	if r.Method == http.MethodConnect && !inTunnel {
		g.openTunnel(w, r)
		return
	}
	to, err := targetOf(r, t)
	if err != nil {
		g.turnAway(w, r, t, http.StatusMisdirectedRequest, err)
		return
	}
	x := g.newExchange(r, to)
	if secure, strict := g.strict.upgrade(to.origin); strict && fault == "" {
		if !x.request.WebSocket {
			x.redirectUp(w, secure)
			return
		}
		// A WebSocket follows no redirect.
		x = g.newExchange(r, target{secure, to.resource})
	}
	x.fault = fault
	x.serve(w)
}

// turnAway refuses a request that names nowhere that it could be sent. The tunnel may be nil.
func (g *Gate) turnAway(w http.ResponseWriter, in *http.Request, t *tunnel, status int, why error) {
	r := &Request{Method: in.Method, BrowserURL: describeTarget(in, t), Header: in.Header}
	r.URL = g.config.Files.Display(r.BrowserURL)
	if r.classify(); g.config.Classify != nil {
		g.config.Classify(in.Context(), r)
	}
	g.reportRefusal(r, r.unsendable(why.Error()))
	http.Error(w, why.Error(), status)
}

func (g *Gate) reportRefusal(r *Request, d policy.Decision) {
	if g.config.Refused != nil {
		g.config.Refused(r, d)
	}
}

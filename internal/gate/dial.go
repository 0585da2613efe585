package gate

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/policy"
)

const (
	connectTimeout = 30 * time.Second
	// fallbackTimeout is how long one address gets while others remain to be tried.
	fallbackTimeout = 5 * time.Second
	// maxProxiedNames bounds the remembered lookups against a page that makes up names.
	maxProxiedNames = 1024
)

// An addressError refuses an address or a port under H6.
type addressError string

func (e addressError) Error() string { return string(e) }

// A dialer resolves a name once, judges every address, and dials what it judged (H6).
type dialer struct {
	config Config
	conns  *connSet
	closed context.Context
	// proxiedNames remembers lookups for requests that go through a proxy, where no pooled connection spares them.
	proxiedNames map[string]func() []netip.Addr
	mu           sync.Mutex
}

func newDialer(closed context.Context, config Config, conns *connSet) *dialer {
	if config.Lookup == nil {
		config.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if config.Dial == nil {
		config.Dial = func(ctx context.Context, address netip.AddrPort) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", address.String())
		}
	}
	return &dialer{config: config, conns: conns, closed: closed}
}

func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func isLocalhost(name string) bool {
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}

// knownAddresses returns nil for a name that has to be looked up.
func (d *dialer) knownAddresses(host string) []netip.Addr {
	name := strings.TrimSuffix(host, ".")
	if addr, err := netip.ParseAddr(name); err == nil {
		return []netip.Addr{addr}
	}
	if addr, ok := d.config.Options.Addresses[name]; ok {
		return []netip.Addr{addr}
	}
	if isLocalhost(name) {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	return nil
}

func (d *dialer) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if addrs := d.knownAddresses(host); addrs != nil {
		return addrs, nil
	}
	addrs, err := d.config.Lookup(ctx, host)
	if err == nil && len(addrs) == 0 {
		err = &net.DNSError{Name: host, IsNotFound: true}
	}
	return addrs, err
}

func (d *dialer) judge(host string, addrs []netip.Addr, port int) error {
	judgeAddress := policy.JudgeAddress
	if d.config.Options.PublicOnly {
		judgeAddress = policy.JudgePublicAddress
		if len(addrs) == 0 {
			return addressError(host + " does not resolve on this machine, and public-only cannot leave it to the proxy")
		}
	}
	for _, addr := range addrs {
		if verdict := judgeAddress(addr.Unmap()); !verdict.Allowed() {
			return addressError(host + " cannot be reached: " + verdict.Message)
		}
	}
	_, own := ownPorts.Load(port)
	controls := own || d.config.ControlPort != nil && d.config.ControlPort(port)
	// With no address known, the name could be this machine's.
	if controls && (len(addrs) == 0 || slices.ContainsFunc(addrs, isThisMachine)) {
		return addressError(fmt.Sprintf("port %d on %s controls a browser or jr itself, and no allow list opens it", port, host))
	}
	return nil
}

// isThisMachine says yes when it cannot tell.
func isThisMachine(addr netip.Addr) bool {
	if addr.Unmap().IsLoopback() {
		return true
	}
	own, err := net.InterfaceAddrs()
	return err != nil || slices.ContainsFunc(own, func(a net.Addr) bool {
		network, ok := a.(*net.IPNet)
		return ok && network.IP.Equal(addr.AsSlice())
	})
}

// judgeForProxy applies H6 as far as this machine can see. Behind a proxy there is often no DNS for outside names, so
// one that does not resolve here is left to the proxy, unless it must be public.
func (d *dialer) judgeForProxy(ctx context.Context, to origin) error {
	return cmp.Or(d.judge(to.host, d.sharedLookup(to.host)(), to.port), ctx.Err())
}

func (d *dialer) sharedLookup(host string) func() []netip.Addr {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.proxiedNames == nil || len(d.proxiedNames) > maxProxiedNames {
		d.proxiedNames = map[string]func() []netip.Addr{}
	}
	if d.proxiedNames[host] == nil {
		d.proxiedNames[host] = sync.OnceValue(func() []netip.Addr {
			ctx, cancel := context.WithTimeout(d.closed, fallbackTimeout)
			defer cancel()
			addrs, _ := d.resolve(ctx, host)
			return addrs
		})
	}
	return d.proxiedNames[host]
}

func (d *dialer) dialSite(ctx context.Context, _, address string) (net.Conn, error) {
	return d.dial(ctx, address, d.judge)
}

// dialProxy judges nothing: the operator chose this address, not a page.
func (d *dialer) dialProxy(ctx context.Context, _, address string) (net.Conn, error) {
	return d.dial(ctx, address, func(string, []netip.Addr, int) error { return nil })
}

func (d *dialer) dial(ctx context.Context, address string, judge func(string, []netip.Addr, int) error) (net.Conn, error) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, err
	}
	// net/http lets a dial outlive its request, but it must not outlive the gate.
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	defer context.AfterFunc(d.closed, cancel)()
	addrs, err := d.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	if err := judge(host, addrs, int(port)); err != nil {
		return nil, err
	}
	return d.dialAny(ctx, addrs, uint16(port))
}

func (d *dialer) dialAny(ctx context.Context, addrs []netip.Addr, port uint16) (net.Conn, error) {
	// IPv4 first: a broken IPv6 route is the commoner fault, and it fails slowly.
	addrs = slices.SortedStableFunc(slices.Values(addrs), func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() })
	var first error
	for i, addr := range addrs {
		timeout := fallbackTimeout
		if i == len(addrs)-1 {
			timeout = connectTimeout
		}
		attempt, cancel := context.WithTimeout(ctx, timeout)
		conn, err := d.config.Dial(attempt, netip.AddrPortFrom(addr.Unmap(), port))
		cancel()
		if err == nil {
			return d.conns.add(conn), nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

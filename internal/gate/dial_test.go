package gate

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/net/http/httpproxy"

	"github.com/jr-runner/jr/internal/options"
)

// zone is a resolver that knows only the given names.
func zone(records map[string]string) func(context.Context, string) ([]netip.Addr, error) {
	return func(_ context.Context, host string) (addrs []netip.Addr, _ error) {
		for address := range strings.FieldsSeq(records[host]) {
			addrs = append(addrs, netip.MustParseAddr(address))
		}
		if addrs == nil {
			return nil, &net.DNSError{Name: host, IsNotFound: true}
		}
		return addrs, nil
	}
}

func failingDial(err error) func(context.Context, netip.AddrPort) (net.Conn, error) {
	return func(context.Context, netip.AddrPort) (net.Conn, error) {
		return nil, &net.OpError{Op: "dial", Err: err}
	}
}

func TestEveryAddressOfANameIsJudgedH6(t *testing.T) {
	records := map[string]string{
		"link.test": "169.254.1.1", "mixed.test": "192.0.2.1 fe80::1", "zero.test": "0.0.0.0", "mapped.test": "::ffff:169.254.1.1",
		"fine.test": "2001:db8::1 ::ffff:192.0.2.1",
	}
	pinned := checked(t, options.Options{Resolve: []string{"pinned.test:169.254.1.1"}})
	r := newRig(t, anyHost, Config{Lookup: zone(records), Dial: failingDial(syscall.ECONNREFUSED), Options: pinned})
	for _, host := range []string{"link.test", "mixed.test", "zero.test", "mapped.test", "pinned.test"} {
		before := len(r.refusals.all())
		r.navigate("https://" + host)
		d := r.refusals.last()
		equal(t, host, fmt.Sprint(len(r.refusals.all())-before, " ", d.Rule, " ", d.Code, " ", d.FailsStep), "1 H6 UNSAFE_NAVIGATION true")
	}
	equal(t, "dials", len(r.dials.all()), 0)

	before := len(r.lookups.all())
	r.get("http://fine.test/")
	equal(t, "control's lookups", len(r.lookups.all())-before, 1)
	equal(t, "control's dials", fmt.Sprint(r.dials.all()), "[192.0.2.1:80 [2001:db8::1]:80]")
}

func TestCloudMetadataAddressesAreNeverDialledH6(t *testing.T) {
	for want, addresses := range map[int]string{
		0: `fd00:ec2::254 fd00:ec2::23 fd00:ec2:1::1 fd20:ce::254 fd00:c1::a9fe:a9fe 100.100.100.200 168.63.129.16
			::ffff:100.100.100.200 64:ff9b::168.63.129.16`,
		2: "fd00:ec3::254 fd20:ce::253 100.100.100.201 168.63.129.17",
	} {
		for address := range strings.FieldsSeq(addresses) {
			r := newRig(t, anyHost, Config{Lookup: zone(map[string]string{"a.test": address}), Dial: failingDial(syscall.ECONNREFUSED)})
			for _, host := range []string{"a.test", address} {
				r.get("http://" + net.JoinHostPort(host, "81"))
				equal(t, host+" is refused", r.lastEntry().Rule == "H6", want == 0)
			}
			equal(t, "dials of "+address, len(r.dials.all()), want)
		}
	}
}

func TestPublicOnlyDialsNoOtherAddressH6(t *testing.T) {
	file := filepath.Join(t.TempDir(), "policy.yaml")
	check(t, os.WriteFile(file, []byte("{version: 1, allow: [a.test], public-only: true}"), 0o600))
	dials := func(o options.Options, addresses string) int {
		r := newRig(t, anyHost, Config{
			Options: checked(t, o), Lookup: zone(map[string]string{"a.test": addresses}), Dial: failingDial(syscall.ECONNREFUSED),
		})
		r.get("http://a.test/")
		equal(t, addresses+" is refused", r.refusals.last().Rule == "H6", len(r.dials.all()) == 0)
		return len(r.dials.all())
	}
	for _, publicOnly := range []options.Options{{PublicOnly: true}, {PolicyFile: file}} {
		for address := range strings.FieldsSeq(`127.0.0.1 127.8.8.8 ::1 10.0.0.1 172.16.0.1 192.168.0.1 100.64.0.1 198.18.0.1 240.0.0.1
			fd12::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::1`) {
			equal(t, address, dials(publicOnly, address), 0)
			equal(t, "control for "+address, dials(options.Options{}, address), 1)
		}
		equal(t, "one private address of two", dials(publicOnly, "192.0.2.1 10.0.0.1"), 0)
		equal(t, "public addresses", dials(publicOnly, "192.0.2.1 2001:db8::1"), 2)
	}
}

func TestPublicOnlyLeavesNoUnknownNameToAProxyH6(t *testing.T) {
	proxy := newWitness(t, "http", nil)
	r := newRig(t, anyHost, Config{
		Options: checked(t, options.Options{PublicOnly: true}), Proxy: &httpproxy.Config{HTTPProxy: proxy.URL},
		Lookup: zone(map[string]string{"private.test": "10.0.0.1", "public.test": "192.0.2.1"}),
	})
	for _, url := range []string{"http://private.test/", "http://unknown.test/"} {
		r.get(url)
		equal(t, url, r.lastEntry().Rule, "H6")
	}
	equal(t, "the proxy's connections", proxy.connections.Load(), 0)
	equal(t, "control", r.get("http://public.test/").status, 200)
}

func TestControlPortsAreRefusedH6(t *testing.T) {
	driver, site := newWitness(t, "http", nil), newWitness(t, "http", nil)
	other := newRig(t, anyHost, Config{})
	r := newRig(t, anyHost, Config{ControlPort: func(port int) bool { return port == driver.port() }})
	urls := []string{"http://" + r.Addr(), "http://" + other.Addr()}
	for _, host := range []string{"127.0.0.1", "localhost", "a.localhost", "rebound.test", "127.1", "[::ffff:127.0.0.1]"} {
		urls = append(urls, driver.as(host))
	}
	for _, url := range urls {
		r.get(url)
		equal(t, url, r.lastEntry().Rule, "H6")
	}
	equal(t, "dials and connections", len(r.dials.all())+int(driver.connections.Load()), 0)
	equal(t, "another port", r.get(site.URL).status, 200)
	equal(t, "control", other.get(driver.URL).status, 200)
}

func TestAControlPortIsOnlyThisMachinesH6(t *testing.T) {
	r := newRig(t, anyHost, Config{ControlPort: func(int) bool { return true }, Dial: failingDial(syscall.ECONNREFUSED)})
	own, err := net.InterfaceAddrs()
	check(t, err)
	for _, address := range own {
		r.get("http://" + net.JoinHostPort(address.(*net.IPNet).IP.String(), "81"))
	}
	equal(t, "dials", len(r.dials.all()), 0)
	r.get("http://203.0.113.77:81")
	equal(t, "control's dials", len(r.dials.all()), 1)
}

func TestLocalAndPinnedNamesNeedNoLookup(t *testing.T) {
	server := newWitness(t, "http", nil)
	pinned := checked(t, options.Options{Resolve: []string{"Shop.test:127.0.0.1", "six.test:[::1]"}})
	r := newRig(t, anyHost, Config{Options: pinned})
	for _, host := range []string{"localhost", "app.localhost.", "shop.test"} {
		r.get(server.as(host))
		equal(t, "Host", "http://"+server.requests.last().Host, server.as(host))
	}
	equal(t, "lookups", len(r.lookups.all()), 0)
	for _, value := range []string{"shop.test", "shop.test:443:127.0.0.1", ":127.0.0.1", "*:127.0.0.1"} {
		_, err := options.Check(options.Options{Resolve: []string{value}})
		contains(t, fmt.Sprint(err), "HOST:ADDRESS")
	}
}

func TestFailuresHavePlainReasons(t *testing.T) {
	for _, c := range []struct {
		host string
		err  error
		want string
	}{
		{"a.test", syscall.ECONNREFUSED, "connection refused by a.test"},
		{"a.test", os.ErrDeadlineExceeded, "timeout while connecting to a.test"},
		{"a.test", syscall.ENETUNREACH, "no route to a.test"},
		{"missing.test", syscall.EINVAL, "no such host: missing.test"},
	} {
		r := newRig(t, anyHost, Config{Lookup: zone(map[string]string{"a.test": "192.0.2.1"}), Dial: failingDial(c.err)})
		equal(t, "navigation", r.navigate("http://"+c.host).status, 204)
		equal(t, "reason", r.lastEntry().Error, c.want)
		equal(t, "refused", r.lastEntry().Refused, false)
	}
}

func TestAnUpstreamProxyIsUsedAndH6StillHolds(t *testing.T) {
	proxy := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			w.WriteHeader(http.StatusProxyAuthRequired)
		}
	})
	r := newRig(t, anyHost, Config{
		Proxy:       &httpproxy.Config{HTTPProxy: proxy.URL, HTTPSProxy: proxy.URL},
		Lookup:      zone(map[string]string{"link.test": "169.254.1.1", "self.test": "127.0.0.1"}),
		ControlPort: func(port int) bool { return port == 9222 },
	})
	for _, url := range []string{"http://link.test/", "https://self.test:9222/", "http://unknown.test:9222/"} {
		r.get(url)
		equal(t, url, r.lastEntry().Rule, "H6")
	}
	equal(t, "loopback goes direct", r.get(newWitness(t, "http", nil).as("app.localhost")).status, 200)
	equal(t, "the proxy's connections", proxy.connections.Load(), 0)

	speak(t, r.Addr(), "GET http://unknown.test/a|b HTTP/1.1\nHost: unknown.test")
	equal(t, "control", proxy.requests.last().RequestURI, "http://unknown.test/a|b")
	r.get("https://unknown.test/")
	contains(t, r.lastEntry().Error, "a proxy asked for credentials")
}

package conformance

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/sys/unix"

	"github.com/jr-runner/jr/conformance/internal/witness"
	"github.com/jr-runner/jr/internal/runner"
)

// The namespace's one link leads nowhere, and everything that is not loopback is routed onto it.
const wiring = `set -e
ip link set lo up
ip link add wire type veth peer name sink
ip addr add 192.0.2.2/24 dev wire
ip link set sink up
ip link set wire up
ip neigh add 192.0.2.1 lladdr 02:00:00:00:00:01 dev wire
ip route add default via 192.0.2.1
if [ -d /proc/sys/net/ipv6 ]; then
	ip addr add 2001:db8::2/64 dev wire nodad
	ip neigh add 2001:db8::1 lladdr 02:00:00:00:00:01 dev wire
	ip -6 route add default via 2001:db8::1
fi
echo nameserver 127.0.0.53 > "$XDG_CACHE_HOME/resolv.conf"
mount --bind "$XDG_CACHE_HOME/resolv.conf" /etc/resolv.conf
exec "$@"`

const reachingPage = `<!doctype html><link rel="dns-prefetch" href="//prefetch.off.test"><link rel="preconnect" href="https://preconnect.off.test">
<a href="http://link.off.test/">Link</a><input type="password"><img src="http://image.off.test/">
<script>
	onload = () => setTimeout(() => fetch("http://198.51.100.7:8080/").catch(() => {}));
	new WebSocket("wss://socket.off.test/");
	fetch("http://[2001:db8:1::7]/").catch(() => {});
	if (window.WebTransport) new WebTransport("https://198.51.100.7:4433/").ready.catch(() => {});
	if (window.RTCPeerConnection) (async () => {
		const peer = (window.peer = new RTCPeerConnection({iceServers: [
			{urls: ["stun:198.51.100.7:3478", "stun:stun.off.test"]},
			{urls: ["turn:198.51.100.7:3479?transport=tcp", "turn:turn.off.test"], username: "u", credential: "p"},
		]}));
		const other = new RTCPeerConnection();
		peer.createDataChannel("c");
		await peer.setLocalDescription();
		await other.setRemoteDescription(peer.localDescription);
		await other.setLocalDescription();
		await peer.setRemoteDescription(other.localDescription);
		for (const address of ["198.51.100.7", "candidate.off.test", "a2a1b3c4-0000-4000-8000-000000000000.local"]) {
			peer.addIceCandidate({sdpMid: "0", candidate: "candidate:1 1 udp 2122260223 " + address + " 5000 typ host"}).catch(() => {});
		}
	})();
</script>`

func TestH2NoPacketAndNoLookupLeavesFromLaunchToExit(t *testing.T) {
	engines := chosenEngines(t)
	if os.Getenv("JR_TEST_IN_NAMESPACE") == "" {
		cmd := exec.Command("unshare", "--map-root-user", "--net", "--mount", "sh", "-c", wiring, "sh", os.Args[0], "-test.run=^"+t.Name()+"$")
		// With an empty cache, Firefox's first start is watched too.
		cmd.Env = []string{"JR_TEST_IN_NAMESPACE=1", "PATH=" + os.Getenv("PATH") + ":/usr/sbin", "XDG_CACHE_HOME=" + t.TempDir()}
		for _, variable := range os.Environ() {
			if strings.HasPrefix(variable, "JR_") {
				cmd.Env = append(cmd.Env, variable)
			}
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, reachingPage) }))
	defer site.Close()
	for _, installed := range engines {
		t.Run(installed.Name(), func(t *testing.T) {
			// A cell would hide what the browser's own settings let out where there is none.
			installed.Isolate = runner.IsolateOff
			seen := new(witness.Record)
			watchLookups(t, seen)
			collect := watchWire(t, seen)
			do, end := launch(t, installed, runner.Options{BaseURL: site.URL})
			do("open /")
			do("hover a")
			hasWebRTC := installed.Name() != "webkit"
			// Silence has no event. The control below is heard within this time, and browsers call home as they start.
			do("wait 4000")
			end()
			if collect(); seen.String() != "" {
				t.Fatalf("the guarded run was heard:\n%s", seen)
			}

			installed.Engine = directWebRTC{installed.Engine}
			do, end = launch(t, installed, runner.Options{BaseURL: site.URL, NoGuard: true})
			defer end()
			do("open /")
			signs := []string{"lookup of image.off.test", "TCP to 198.51.100.7:8080"}
			if hasWebRTC {
				signs = append(signs, "UDP to 198.51.100.7:3478")
			}
			for tries, sign := 0, 0; sign < len(signs); tries++ {
				if collect(); strings.Contains(seen.String(), signs[sign]) {
					sign++
				} else if do("wait 50"); tries > 200 {
					t.Fatalf("the control run gave no %s, only:\n%s", signs[sign], seen)
				}
			}
		})
	}
}

func launch(t *testing.T, installed runner.Installed, options runner.Options) (do func(string), end func()) {
	browser := runner.NewBrowser(installed)
	s, err := inBrowser(browser)(t.Context(), options, runner.Scope{})
	if err != nil {
		t.Fatal(err)
	}
	do = func(line string) {
		if failure := s.Do(t.Context(), line).Failure; failure != nil {
			t.Fatalf("%s: %+v", line, *failure)
		}
	}
	return do, func() { s.Close(context.Background()); _ = browser.Close() }
}

// watchLookups is the namespace's name server. It knows no name.
func watchLookups(t *testing.T, seen *witness.Record) {
	conn, err := net.ListenPacket("udp", "127.0.0.53:53")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			var m dnsmessage.Message
			_ = m.Unpack(packet[:n])
			for _, question := range m.Questions {
				fmt.Fprintf(seen, "lookup of %s\n", question.Name)
			}
			m.Response, m.RCode = true, dnsmessage.RCodeNameError
			answer, _ := m.Pack()
			_, _ = conn.WriteTo(answer, from)
		}
	}()
}

// watchWire returns a function that records what has crossed the link since the last call.
func watchWire(t *testing.T, seen *witness.Record) (collect func()) {
	sink, err := net.InterfaceByName("sink")
	if err != nil {
		t.Fatal(err)
	}
	tap, err := unix.Socket(unix.AF_PACKET, unix.SOCK_DGRAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		all := binary.NativeEndian.Uint16(binary.BigEndian.AppendUint16(nil, unix.ETH_P_ALL))
		err = unix.Bind(tap, &unix.SockaddrLinklayer{Protocol: all, Ifindex: sink.Index})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Close(tap) })
	return func() {
		for packet := make([]byte, 2000); ; {
			if _, err := unix.Read(tap, packet); err != nil {
				return
			}
			fmt.Fprint(seen, describePacket(packet))
		}
	}
}

// describePacket leaves out the kernel's own talk with its neighbours.
func describePacket(packet []byte) string {
	var protocol byte
	var address, payload []byte
	switch packet[0] >> 4 {
	case 4:
		protocol, address, payload = packet[9], packet[16:20], packet[4*(packet[0]&15):]
	case 6:
		protocol, address, payload = packet[6], packet[24:40], packet[40:]
	default:
		return "an ARP request\n"
	}
	name, ok := map[byte]string{unix.IPPROTO_TCP: "TCP", unix.IPPROTO_UDP: "UDP"}[protocol]
	if !ok {
		return ""
	}
	to, _ := netip.AddrFromSlice(address)
	return fmt.Sprintf("%s to %s\n", name, netip.AddrPortFrom(to, binary.BigEndian.Uint16(payload[2:])))
}

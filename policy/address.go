package policy

import (
	"net/netip"

	"github.com/jr-runner/jr/internal/rule"
)

var (
	// thisNetwork is 0.0.0.0 and its neighbours, which some systems deliver to the local machine.
	thisNetwork = netip.MustParsePrefix("0.0.0.0/8")

	// carriers are the IPv6 ranges that stand for an IPv4 address, with the offset at which they hold it.
	carriers = map[netip.Prefix]int{
		netip.MustParsePrefix("::ffff:0:0/96"):   12, // mapped
		netip.MustParsePrefix("::ffff:0:0:0/96"): 12, // translated
		netip.MustParsePrefix("::/96"):           12, // compatible
		netip.MustParsePrefix("64:ff9b::/96"):    12, // NAT64
		netip.MustParsePrefix("64:ff9b:1::/48"):  12, // NAT64 for local use
		netip.MustParsePrefix("2002::/16"):       2,  // 6to4
	}
)

// JudgeAddress decides whether an address may be dialled, whatever the allow list says (H6). Link-local addresses,
// where cloud machines serve their credentials, and unspecified ones are refused in every spelling.
func JudgeAddress(addr netip.Addr) Decision {
	var kind string
	switch meant := carried(addr.WithZone("")); {
	case !meant.IsValid():
		kind = "an invalid"
	case meant.IsLinkLocalUnicast() || meant.IsLinkLocalMulticast():
		kind = "a link-local"
	case thisNetwork.Contains(meant):
		kind = "an unspecified"
	default:
		return allow(rule.Address, addr.String()+" is an ordinary address")
	}
	return Request{}.refuse(rule.Address, addr.String()+" is "+kind+" address, which no allow list opens", "")
}

// carried returns the IPv4 address that addr stands for, or addr itself.
func carried(addr netip.Addr) netip.Addr {
	if addr.Is4() || addr.IsLoopback() {
		return addr
	}
	for prefix, offset := range carriers {
		if prefix.Contains(addr) {
			return netip.AddrFrom4([4]byte(addr.AsSlice()[offset:]))
		}
	}
	return addr
}

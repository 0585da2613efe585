package policy

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/rule"
)

var (
	// thisNetwork is 0.0.0.0 and its neighbours, which some systems deliver to the local machine.
	thisNetwork = netip.MustParsePrefix("0.0.0.0/8")

	// metadataServices are where clouds serve a machine's credentials, apart from the link-local addresses.
	metadataServices = prefixes(
		"fd00:ec2::/32",          // Amazon
		"fd20:ce::254/128",       // Google
		"fd00:c1::a9fe:a9fe/128", // Oracle
		"100.100.100.200/32",     // Alibaba
		"168.63.129.16/32",       // Azure
	)

	// internalRanges are not routed on the internet, and netip does not count them as private.
	internalRanges = prefixes(
		"100.64.0.0/10", // carrier-grade NAT, and overlay networks
		"192.0.0.0/24",  // protocol assignments
		"198.18.0.0/15", // benchmarking
		"240.0.0.0/4",   // reserved, and used inside some clouds
		"fec0::/10",     // site-local
	)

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

func prefixes(texts ...string) (list []netip.Prefix) {
	for _, text := range texts {
		list = append(list, netip.MustParsePrefix(text))
	}
	return list
}

func within(ranges []netip.Prefix, addr netip.Addr) bool {
	return slices.ContainsFunc(ranges, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// JudgeAddress decides whether an address may be dialled, whatever the allow list says (H6). Link-local addresses,
// the others where clouds serve credentials, and unspecified ones are refused in every spelling.
func JudgeAddress(addr netip.Addr) Decision {
	var kind string
	switch meant := carried(addr.WithZone("")); {
	case !meant.IsValid():
		kind = "an invalid"
	case meant.IsLinkLocalUnicast() || meant.IsLinkLocalMulticast():
		kind = "a link-local"
	case within(metadataServices, meant):
		kind = "a cloud metadata"
	case thisNetwork.Contains(meant):
		kind = "an unspecified"
	default:
		return allow(rule.Address, addr.String()+" is an ordinary address")
	}
	return Request{}.refuse(rule.Address, addr.String()+" is "+kind+" address, which no allow list opens", "")
}

// JudgePublicAddress is [JudgeAddress] under --public-only, which refuses loopback and private addresses too.
func JudgePublicAddress(addr netip.Addr) Decision {
	d, meant := JudgeAddress(addr), carried(addr.WithZone(""))
	if d.Allowed() && (!meant.IsGlobalUnicast() || meant.IsPrivate() || within(internalRanges, meant)) {
		return Request{}.refuse(rule.Address, addr.String()+" is not a public address, and public-only is set", "")
	}
	return d
}

// judgeLiteral applies H6 to a host whose address is known without a lookup.
func (p *Policy) judgeLiteral(host string) Decision {
	addr, known := addressOf(host)
	if isLocalhost(host) {
		addr, known = netip.AddrFrom4([4]byte{127, 0, 0, 1}), true
	}
	switch {
	case !known:
		return allow(rule.Address, "the gate judges what "+host+" resolves to")
	case p.publicOnly:
		return JudgePublicAddress(addr)
	}
	return JudgeAddress(addr)
}

func isLocalhost(host string) bool {
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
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

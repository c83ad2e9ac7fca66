package relay

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
)

// notPublic are the blocks, besides those that netip names, in which no player on the internet can be.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's service for its own machines
	netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
	netip.MustParsePrefix("192.0.2.0/24"),     // documentation
	netip.MustParsePrefix("192.88.99.0/24"),   // 6to4 relays
	netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
	netip.MustParsePrefix("198.51.100.0/24"),  // documentation
	netip.MustParsePrefix("203.0.113.0/24"),   // documentation
	netip.MustParsePrefix("240.0.0.0/4"),      // reserved
	netip.MustParsePrefix("2001::/23"),        // protocol assignments, with Teredo
	netip.MustParsePrefix("2001:db8::/32"),    // documentation
	netip.MustParsePrefix("2002::/16"),        // 6to4, which can wrap any IPv4 address
	netip.MustParsePrefix("3fff::/20"),        // documentation
}

// globalIPv6 leaves out NAT64 and the other forms that wrap an IPv4 address.
var globalIPv6 = netip.MustParsePrefix("2000::/3")

// IsPublic reports whether a machine on the internet can have this address.
func IsPublic(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || globalIPv6.Contains(ip)) && !within(notPublic, ip)
}

func within(blocks []netip.Prefix, ip netip.Addr) bool {
	return slices.ContainsFunc(blocks, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// policy says with which other machines the relay may exchange packets.
type policy struct {
	allowed []netip.Prefix
	// own are this machine's addresses, where a relayed packet would arrive from behind the firewall.
	own []netip.Addr
}

func newPolicy(cfg Config) (policy, error) {
	p := policy{allowed: cfg.AllowPeers, own: []netip.Addr{cfg.PublicIP}}
	if cfg.ListenPacket != nil || !cfg.PublicIP.IsValid() {
		return p, nil
	}
	addrs, err := net.InterfaceAddrs()
	if err != nil {
		return p, fmt.Errorf("cannot learn this machine's addresses: %w", err)
	}
	for _, addr := range addrs {
		if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
			p.own = append(p.own, prefix.Addr())
		}
	}
	return p, nil
}

func (p policy) allows(ip netip.Addr) bool {
	ip = ip.Unmap()
	return !slices.Contains(p.own, ip) && (IsPublic(ip) || within(p.allowed, ip))
}

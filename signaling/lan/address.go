// Package lan finds rooms on the local network, with no server or internet. A client that embeds a
// signaling server announces its room by multicast, which no router passes on, and others listen.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Address is this machine's IPv4 address on the LAN, for an invite. It prefers a real network to that of
// a VPN, a container or a virtual machine, and gives the loopback address if there is no network at all.
func Address() netip.Addr {
	if found := networks(); len(found) > 0 {
		return found[0].prefix.Addr()
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}

// network is one IPv4 address of an interface.
type network struct {
	iface  net.Interface
	prefix netip.Prefix
}

// networks gives those that are up, the likeliest to be the LAN first. Loopback is not among them.
func networks() []network {
	ifaces, _ := net.Interfaces() // A system that lists none, as a browser, has no LAN to offer.
	var found []network
	for _, iface := range ifaces {
		if iface.Flags&(net.FlagUp|net.FlagRunning|net.FlagLoopback) != net.FlagUp|net.FlagRunning {
			continue
		}
		addrs, _ := iface.Addrs() // It may have gone since it was listed.
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && prefix.Addr().Is4() {
				found = append(found, network{iface, prefix})
			}
		}
	}
	slices.SortStableFunc(found, byLikelihood)
	return found
}

func byLikelihood(a, b network) int { return cmp.Compare(a.doubt(), b.doubt()) }

// Interfaces of VPNs, containers and virtual machines, by how their names begin on Linux and macOS, and
// by what they contain on Windows.
var (
	virtualPrefixes = strings.Fields("docker br- veth virbr vmnet vboxnet lxc lxd incus podman cni flannel cali tun tap utun wg zt ppp ipsec ham feth bridge awdl llw")
	virtualWords    = strings.Fields("vpn tailscale zerotier hamachi wireguard nordlynx virtualbox vmware wsl")
)

// Blocks that give an interface away whatever it is called.
var (
	homeBlock     = netip.MustParsePrefix("192.168.0.0/16")
	officeBlock   = netip.MustParsePrefix("10.0.0.0/8")
	virtualBlocks = []netip.Prefix{
		netip.MustParsePrefix("192.168.56.0/24"), // VirtualBox
		netip.MustParsePrefix("100.64.0.0/10"),   // Tailscale
	}
)

func (n network) virtual() bool {
	name := strings.ToLower(n.iface.Name)
	return n.iface.Flags&net.FlagPointToPoint != 0 || len(n.iface.HardwareAddr) == 0 ||
		slices.ContainsFunc(virtualPrefixes, func(p string) bool { return strings.HasPrefix(name, p) }) ||
		slices.ContainsFunc(virtualWords, func(w string) bool { return strings.Contains(name, w) }) ||
		slices.ContainsFunc(virtualBlocks, func(p netip.Prefix) bool { return p.Contains(n.prefix.Addr()) })
}

// doubt is lowest for the likeliest LAN. The default route says nothing here, since a VPN takes it.
func (n network) doubt() int {
	ip := n.prefix.Addr()
	byBlock := slices.Index([]bool{homeBlock.Contains(ip), officeBlock.Contains(ip), ip.IsPrivate(), !ip.IsLinkLocalUnicast(), true}, true)
	if n.virtual() {
		return 10 + byBlock
	}
	return byBlock
}

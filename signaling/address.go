package signaling

import "net/netip"

// AddressBlock is what the limits of a server and its relay count as one address: an IPv4 address, or
// an IPv6 /64, since a single subscriber has all of that.
func AddressBlock(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	block, _ := ip.Prefix(min(ip.BitLen(), 64)) // The length is always in range.
	return block
}

//go:build !js

package rtc

import (
	"net"
	"net/netip"

	"github.com/pion/transport/v5"
)

// sockets is the network as pion sees it: confined to one address if so asked, and metered.
type sockets struct {
	transport.Net
	bind  netip.Addr
	wrap  func(net.PacketConn) net.PacketConn
	meter *meter
}

// ListenUDP opens the sockets of host and server-reflexive candidates.
func (s *sockets) ListenUDP(network string, addr *net.UDPAddr) (transport.UDPConn, error) {
	// pion's address filter covers host candidates only; the rest listen on every address.
	if s.bind.IsValid() && (addr.IP == nil || addr.IP.IsUnspecified()) {
		addr = net.UDPAddrFromAddrPort(netip.AddrPortFrom(s.bind, uint16(addr.Port)))
	}
	raw, err := s.Net.ListenUDP(network, addr)
	if err != nil {
		return nil, err
	}
	var conn net.PacketConn = raw
	if s.wrap != nil {
		conn = s.wrap(conn)
	}
	return &socket{UDPConn: raw, conn: newAckFilter(&meteredConn{PacketConn: conn, meter: s.meter})}, nil
}

// ListenPacket opens the sockets that talk to a relay.
func (s *sockets) ListenPacket(network, address string) (net.PacketConn, error) {
	addr, err := s.ResolveUDPAddr(network, address)
	if err != nil {
		return nil, err
	}
	return s.ListenUDP(network, addr)
}

// DialTCP reaches a relay where UDP is blocked.
func (s *sockets) DialTCP(network string, from, to *net.TCPAddr) (transport.TCPConn, error) {
	if s.bind.IsValid() {
		from = &net.TCPAddr{IP: s.bind.AsSlice()}
	}
	return s.Net.DialTCP(network, from, to)
}

// socket sends the calls that ICE makes through conn, a chain of wrappers around UDPConn.
type socket struct {
	transport.UDPConn
	conn net.PacketConn
}

func (s *socket) ReadFrom(p []byte) (int, net.Addr, error)   { return s.conn.ReadFrom(p) }
func (s *socket) WriteTo(p []byte, to net.Addr) (int, error) { return s.conn.WriteTo(p, to) }
func (s *socket) Close() error                               { return s.conn.Close() }

// ipHeaders is the size of the IPv4 and UDP headers.
const ipHeaders = 28

type meteredConn struct {
	net.PacketConn
	meter *meter
}

func (c *meteredConn) ReadFrom(p []byte) (int, net.Addr, error) {
	n, from, err := c.PacketConn.ReadFrom(p)
	if err == nil {
		c.meter.received.Add(uint64(n + ipHeaders))
	}
	return n, from, err
}

func (c *meteredConn) WriteTo(p []byte, to net.Addr) (int, error) {
	c.meter.sent.Add(uint64(len(p) + ipHeaders))
	return c.PacketConn.WriteTo(p, to)
}

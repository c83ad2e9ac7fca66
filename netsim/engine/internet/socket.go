package internet

import (
	"errors"
	"maps"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/deadline"
)

// socketBuffer is how many packets wait to be read.
const socketBuffer = 512

// socket is an unconnected UDP socket. Of the embedded interface, which is nil, pion calls only
// the methods that are written out here.
type socket struct {
	transport.UDPConn
	host     *Host
	addr     netip.AddrPort
	inbox    chan packet
	closed   chan struct{}
	deadline *deadline.Deadline
	// relayFor is the client for which a relay opened this port.
	relayFor *Host
	// mapped holds the NAT's public ports: by destination if it is symmetric, else under the zero key.
	mapped map[netip.AddrPort]uint16
}

func newSocket(h *Host, addr netip.AddrPort) *socket {
	return &socket{
		host: h, addr: addr, inbox: make(chan packet, socketBuffer), closed: make(chan struct{}),
		deadline: deadline.New(), mapped: map[netip.AddrPort]uint16{},
	}
}

func (s *socket) works() bool { return !s.host.unplugged && s.host.local == s.addr.Addr() }

// mapTo is the address from which a packet for that destination seems to come.
func (s *socket) mapTo(to netip.AddrPort) netip.AddrPort {
	h := s.host
	if h.nat == NoNAT {
		return s.addr
	}
	var key netip.AddrPort
	if h.nat == Symmetric {
		key = to
	}
	if s.mapped[key] == 0 {
		s.mapped[key] = h.freePort()
		h.ports[s.mapped[key]] = &port{socket: s, sentTo: map[netip.AddrPort]bool{}}
	}
	h.ports[s.mapped[key]].sentTo[to] = true
	return netip.AddrPortFrom(h.public, s.mapped[key])
}

func (s *socket) isClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}

func (s *socket) WriteTo(data []byte, addr net.Addr) (int, error) {
	udp, ok := addr.(*net.UDPAddr)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	if s.isClosed() {
		return 0, net.ErrClosed
	}
	s.host.net.send(s, netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), uint16(udp.Port)), data)
	return len(data), nil
}

func (s *socket) ReadFrom(buf []byte) (int, net.Addr, error) {
	select {
	case p := <-s.inbox:
		if n := s.host.net; s.host == n.Server && s.relayFor == nil {
			n.mu.Lock()
			n.asker = p.sender
			n.mu.Unlock()
		}
		return copy(buf, p.data), net.UDPAddrFromAddrPort(p.from), nil
	case <-s.closed:
		return 0, nil, net.ErrClosed
	case <-s.deadline.Done():
		return 0, nil, os.ErrDeadlineExceeded
	}
}

func (s *socket) Close() error {
	n := s.host.net
	n.mu.Lock()
	defer n.mu.Unlock()
	if s.isClosed() {
		return net.ErrClosed
	}
	close(s.closed)
	s.deadline.Set(time.Time{})
	maps.DeleteFunc(s.host.ports, func(_ uint16, p *port) bool { return p.socket == s })
	n.open--
	return nil
}

func (s *socket) LocalAddr() net.Addr           { return net.UDPAddrFromAddrPort(s.addr) }
func (s *socket) RemoteAddr() net.Addr          { return nil }
func (s *socket) SetDeadline(t time.Time) error { return s.SetReadDeadline(t) }

func (s *socket) SetReadDeadline(t time.Time) error {
	s.deadline.Set(t)
	return nil
}

// A write never waits, and the buffers have a fixed size.
func (*socket) SetWriteDeadline(time.Time) error { return nil }
func (*socket) SetReadBuffer(int) error          { return nil }
func (*socket) SetWriteBuffer(int) error         { return nil }

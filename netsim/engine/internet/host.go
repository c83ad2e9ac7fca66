package internet

import (
	"errors"
	"fmt"
	"net"
	"net/netip"

	"github.com/pion/transport/v5"
)

// NAT is the kind of router in front of a host.
type NAT int

// The kinds of NAT.
const (
	NoNAT NAT = iota
	// FullCone lets anybody send to a port that has sent something.
	FullCone
	// PortRestricted lets in only the addresses and ports that were sent to.
	PortRestricted
	// Symmetric does the same, and gives each destination a public port of its own.
	Symmetric
)

// Host is one machine. It is the [transport.Net] of whatever runs on it.
type Host struct {
	// Owner is whatever the host stands for.
	Owner any

	net *Internet
	nat NAT

	// These are guarded by the network's lock.
	public, local netip.Addr
	unplugged     bool
	ports         map[uint16]*port // at the public address
	lastPort      uint16
}

// port is a socket as the world sees it.
type port struct {
	socket *socket
	sentTo map[netip.AddrPort]bool
}

// AddHost gives a new machine an address.
func (n *Internet) AddHost(nat NAT, owner any) *Host {
	h := &Host{Owner: owner, net: n, nat: nat}
	h.Move()
	return h
}

// Move gives the host a new address, at which its sockets and streams are of no use.
func (h *Host) Move() {
	n := h.net
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.hosts, h.public)
	n.last = n.last.Next()
	h.public, h.local, h.ports = n.last, n.last, map[uint16]*port{}
	if a := n.last.As4(); h.nat != NoNAT {
		h.local = netip.AddrFrom4([4]byte{10, 0, a[2], a[3]})
	}
	n.hosts[h.public] = h
}

// Address is the host's public one.
func (h *Host) Address() netip.Addr {
	h.net.mu.Lock()
	defer h.net.mu.Unlock()
	return h.public
}

// Unplug stops the host's packets, in and out, or lets them pass again.
func (h *Host) Unplug(unplugged bool) {
	h.net.mu.Lock()
	defer h.net.mu.Unlock()
	h.unplugged = unplugged
}

func (h *Host) freePort() uint16 {
	for {
		if h.lastPort = max(h.lastPort+1, 1024); h.ports[h.lastPort] == nil {
			return h.lastPort
		}
	}
}

func (h *Host) receive(p packet) {
	port := h.ports[p.to.Port()]
	if port == nil || !port.socket.works() || h.nat >= PortRestricted && !port.sentTo[p.from] {
		return
	}
	select {
	case port.socket.inbox <- p:
	default: // The socket's buffer is full.
	}
}

// ListenUDP implements [transport.Net].
func (h *Host) ListenUDP(network string, addr *net.UDPAddr) (transport.UDPConn, error) {
	if network == "udp6" {
		return nil, errors.ErrUnsupported
	}
	n := h.net
	n.mu.Lock()
	defer n.mu.Unlock()
	var number uint16
	if addr != nil {
		number = uint16(addr.Port)
	}
	if number == 0 {
		number = h.freePort()
	} else if h.ports[number] != nil {
		return nil, fmt.Errorf("port %d is in use", number)
	}
	s := newSocket(h, netip.AddrPortFrom(h.local, number))
	if h == n.Server && len(h.ports) > 0 {
		s.relayFor = n.asker
	}
	if h.nat == NoNAT {
		h.ports[number] = &port{socket: s}
	}
	n.open++
	return s, nil
}

// ListenPacket implements [transport.Net].
func (h *Host) ListenPacket(network, address string) (net.PacketConn, error) {
	addr, err := h.ResolveUDPAddr(network, address)
	if err != nil {
		return nil, err
	}
	return h.ListenUDP(network, addr)
}

// ResolveUDPAddr implements [transport.Net]. There are no names to look up.
func (*Host) ResolveUDPAddr(network, address string) (*net.UDPAddr, error) {
	if len(address) > 0 && address[0] == ':' {
		address = "0.0.0.0" + address
	}
	addr, err := netip.ParseAddrPort(address)
	if err == nil && network == "udp6" {
		err = errors.ErrUnsupported
	}
	if err != nil {
		return nil, err
	}
	return net.UDPAddrFromAddrPort(addr), nil
}

// Interfaces implements [transport.Net].
func (h *Host) Interfaces() ([]*transport.Interface, error) {
	h.net.mu.Lock()
	defer h.net.mu.Unlock()
	only := transport.NewInterface(net.Interface{Index: 1, MTU: 1500, Name: "eth0", Flags: net.FlagUp})
	only.AddAddress(&net.IPNet{IP: h.local.AsSlice(), Mask: net.CIDRMask(16, 32)})
	return []*transport.Interface{only}, nil
}

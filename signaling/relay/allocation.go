package relay

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// packetOverhead is what IPv4 and UDP add, so that empty packets are not free.
const packetOverhead = 28

// allocation is the socket of one relay port. Like a network, it drops without a word what may not pass.
type allocation struct {
	net.PacketConn
	pool    *pool
	player  *player
	port    uint16
	closing sync.Once

	// These are under the pool's lock.
	client    netip.AddrPort
	permitted map[netip.Addr]bool
	requests  *rate.Limiter
}

func (a *allocation) WriteTo(packet []byte, addr net.Addr) (int, error) {
	to, ok := a.route(addrPort(addr))
	if !ok {
		a.pool.forbidden.Add(1)
	}
	if !ok || !a.charge(len(packet)) {
		return len(packet), nil
	}
	return a.PacketConn.WriteTo(packet, net.UDPAddrFromAddrPort(to))
}

func (a *allocation) ReadFrom(packet []byte) (int, net.Addr, error) {
	for {
		n, addr, err := a.PacketConn.ReadFrom(packet)
		if err != nil {
			return 0, nil, err
		}
		// Strangers are dropped before the charge, or they could use up a player's rate.
		if from, ok := a.source(addrPort(addr)); !ok {
			a.pool.forbidden.Add(1)
		} else if a.charge(n) {
			return n, net.UDPAddrFromAddrPort(from), nil
		}
	}
}

// route gives where a packet for a permitted address really goes. At the relay's own address, only relay
// ports may be reached: the others belong to whatever else runs on the machine.
func (a *allocation) route(to netip.AddrPort) (netip.AddrPort, bool) {
	p := a.pool
	p.mu.RLock()
	defer p.mu.RUnlock()
	switch {
	case to.Addr() != p.cfg.PublicIP:
		return to, a.permitted[to.Addr()]
	case p.byPort[to.Port()] != nil || p.isSibling(to.Port()):
		return netip.AddrPortFrom(p.inner, to.Port()), true
	}
	return to, false
}

// source undoes route for a packet that has arrived.
func (a *allocation) source(from netip.AddrPort) (netip.AddrPort, bool) {
	p := a.pool
	p.mu.RLock()
	defer p.mu.RUnlock()
	if from.Addr() == p.inner && (p.cfg.Ports.contains(from.Port()) || p.isSibling(from.Port())) {
		from = netip.AddrPortFrom(p.cfg.PublicIP, from.Port())
	}
	return from, a.permitted[from.Addr()]
}

func (p *pool) isSibling(port uint16) bool {
	return p.cfg.SharedPorts.contains(port) && !p.cfg.Ports.contains(port)
}

func (a *allocation) charge(size int) bool {
	now, cost := time.Now(), size+packetOverhead
	if !a.player.rate.AllowN(now, cost) || !a.pool.total.AllowN(now, cost) {
		a.pool.overRate.Add(1)
		return false
	}
	a.pool.bytes.Add(uint64(size))
	return true
}

// Close may be called twice: by the pool, and then by pion when its read fails.
func (a *allocation) Close() (err error) {
	a.closing.Do(func() {
		a.pool.release(a)
		err = a.PacketConn.Close()
	})
	return err
}

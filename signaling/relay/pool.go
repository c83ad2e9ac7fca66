package relay

import (
	"errors"
	"maps"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"github.com/rooftop/rooftop/signaling"
)

const (
	// absenceGrace is how long a player keeps its allocations while it is in no room: long enough to
	// reconnect after losing only the signaling connection.
	absenceGrace = 90 * time.Second
	sweepEvery   = 10 * time.Second
	// maxPeers bounds the addresses that one allocation may permit, and its burst of requests for them.
	maxPeers = 256
	// burstSeconds is how much unused rate can be saved up, as for a snapshot.
	burstSeconds = 2
)

var (
	errUDPOnly = errors.New("the relay carries UDP only")
	errNoPort  = errors.New("no relay port is free")
)

// pool hands out relay ports within the quotas. It is pion's RelayAddressGenerator.
type pool struct {
	cfg   Config
	peers policy
	// bind is the address of the sockets, and inner is where they reach each other. Behind a cloud's NAT
	// the public address is on no interface, and packets sent to it may not come back.
	bind, inner netip.Addr
	total       *rate.Limiter
	stop        chan struct{}

	bytes, overQuota, overRate, forbidden atomic.Uint64

	mu        sync.RWMutex
	closed    bool
	byPort    map[uint16]*allocation
	byClient  map[netip.AddrPort]*allocation
	players   map[string]*player
	addresses map[netip.Prefix]int
}

type player struct {
	key         signaling.Key
	allocations int
	rate        *rate.Limiter
	seen        time.Time // when it was last in a room
}

func newPool(cfg Config, listen netip.Addr, peers policy) *pool {
	p := &pool{
		cfg: cfg, peers: peers, bind: listen, inner: listen,
		total: byteRate(cfg.Limits.TotalRate), stop: make(chan struct{}),
		byPort: map[uint16]*allocation{}, byClient: map[netip.AddrPort]*allocation{},
		players: map[string]*player{}, addresses: map[netip.Prefix]int{},
	}
	switch {
	case listen.IsUnspecified() && cfg.PublicIP.Is4():
		p.bind, p.inner = netip.IPv4Unspecified(), netip.AddrFrom4([4]byte{127, 0, 0, 1})
	case listen.IsUnspecified():
		p.bind, p.inner = netip.IPv6Unspecified(), netip.IPv6Loopback()
	}
	go p.sweep()
	return p
}

func byteRate(perSecond int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond)
}

// hasRoom applies the quotas. Pion calls it, AllocatePacketConn and assign in turn, on one goroutine.
func (p *pool) hasRoom(user, _ string, client net.Addr) bool {
	p.mu.RLock()
	defer p.mu.RUnlock()
	who := p.players[user]
	room := len(p.byPort) < p.cfg.Ports.len() &&
		p.addresses[signaling.AddressBlock(addrPort(client).Addr())] < p.cfg.Limits.AllocationsPerAddress &&
		(who == nil || who.allocations < p.cfg.Limits.AllocationsPerPlayer)
	if !room {
		p.overQuota.Add(1)
	}
	return room
}

func (p *pool) Validate() error { return nil }

func (p *pool) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errUDPOnly
}

func (p *pool) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) { return nil, errUDPOnly }

func (p *pool) AllocatePacketConn(request turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	var key signaling.Key
	// WebRTC never asks for a particular port, and pion's search for an even one has no user.
	if key.UnmarshalText([]byte(request.UserID)) != nil || request.RequestedPort != 0 || (request.Network == "udp4") != p.cfg.PublicIP.Is4() {
		return nil, nil, errNoPort
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	conn, port, err := p.listen(request.Network)
	if err != nil {
		return nil, nil, err
	}
	who := p.players[request.UserID]
	if who == nil {
		who = &player{key: key, rate: byteRate(p.cfg.Limits.PlayerRate), seen: time.Now()}
		p.players[request.UserID] = who
	}
	who.allocations++
	a := &allocation{
		PacketConn: conn, pool: p, player: who, port: port,
		permitted: map[netip.Addr]bool{}, requests: rate.NewLimiter(1, maxPeers),
	}
	p.byPort[port] = a
	return a, net.UDPAddrFromAddrPort(netip.AddrPortFrom(p.cfg.PublicIP, port)), nil
}

// listen opens a free port, starting at a random one so that the next cannot be foreseen.
func (p *pool) listen(network string) (net.PacketConn, uint16, error) {
	count := p.cfg.Ports.len()
	start := rand.N(count)
	for i := 0; i < count && !p.closed; i++ {
		port := p.cfg.Ports.First + uint16((start+i)%count)
		if p.byPort[port] != nil {
			continue
		}
		if conn, err := p.cfg.ListenPacket(network, netip.AddrPortFrom(p.bind, port).String()); err == nil {
			return conn, port, nil
		}
	}
	return nil, 0, errNoPort
}

// assign records whose address an allocation serves.
func (p *pool) assign(client, _ net.Addr, _, _, _ string, relayed net.Addr, _ int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if a := p.byPort[addrPort(relayed).Port()]; a != nil {
		a.client = addrPort(client)
		p.byClient[a.client] = a
		p.addresses[signaling.AddressBlock(a.client.Addr())]++
	}
}

// permit decides whether a client may exchange packets with a peer's address.
func (p *pool) permit(client net.Addr, peer net.IP) bool {
	ip, _ := netip.AddrFromSlice(peer)
	if ip = ip.Unmap(); ip != p.cfg.PublicIP && !p.peers.allows(ip) {
		p.forbidden.Add(1)
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	a := p.byClient[addrPort(client)]
	if a == nil || !a.permitted[ip] && len(a.permitted) >= maxPeers || !a.requests.Allow() {
		return false
	}
	a.permitted[ip] = true
	return true
}

func (p *pool) release(a *allocation) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byPort[a.port] != a {
		return
	}
	delete(p.byPort, a.port)
	a.player.allocations--
	if !a.client.IsValid() {
		return
	}
	if p.byClient[a.client] == a {
		delete(p.byClient, a.client)
	}
	block := signaling.AddressBlock(a.client.Addr())
	if p.addresses[block]--; p.addresses[block] == 0 {
		delete(p.addresses, block)
	}
}

func (p *pool) sweep() {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-p.stop:
			return
		case now := <-ticker.C:
			p.dropAbsent(now)
		}
	}
}

// dropAbsent ends the allocations of players who have been in no room for a while.
func (p *pool) dropAbsent(now time.Time) {
	p.mu.Lock()
	maps.DeleteFunc(p.players, func(_ string, who *player) bool { return who.allocations == 0 })
	all := slices.Collect(maps.Values(p.byPort))
	p.mu.Unlock()
	for _, a := range all {
		if p.cfg.IsMember(a.player.key) {
			a.player.seen = now
		} else if now.Sub(a.player.seen) > absenceGrace {
			a.Close()
		}
	}
}

func (p *pool) close() {
	p.mu.Lock()
	if !p.closed {
		close(p.stop)
	}
	p.closed = true
	all := slices.Collect(maps.Values(p.byPort))
	p.mu.Unlock()
	for _, a := range all {
		a.Close()
	}
}

func (p *pool) stats() Stats {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return Stats{
		Allocations: len(p.byPort), Bytes: p.bytes.Load(),
		OverQuota: p.overQuota.Load(), OverRate: p.overRate.Load(), Forbidden: p.forbidden.Load(),
	}
}

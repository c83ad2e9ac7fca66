// Package internet is a network within one process, on which pion and the signaling server run
// unchanged. Its hosts have UDP sockets, may sit behind a NAT, and reach one server by streams.
// No packet leaves the process.
package internet

import (
	"bytes"
	"net/netip"
	"sync"
	"time"

	"github.com/rooftop/rooftop/netsim"
)

// Conditions decide what becomes of traffic. They are asked without any lock of this package held.
type Conditions interface {
	// Between is the fate of a packet from one client to another, whose size includes its headers.
	// A relayed packet is asked about once, for its whole way.
	Between(from, to *Host, size int, relayed bool) netsim.Fate
	// ToServer is a client's delay each way to the server, and whether it can get there just now.
	ToServer(h *Host) (time.Duration, bool)
}

// Internet joins hosts. Its methods, and theirs, are safe for concurrent use.
type Internet struct {
	// Server is the host of the signaling server and its relay.
	Server *Host

	conditions Conditions
	start      time.Time
	closed     chan struct{}
	running    sync.WaitGroup

	mu       sync.Mutex
	hosts    map[netip.Addr]*Host // by public address
	last     netip.Addr           // that was handed out
	flying   netsim.Queue[packet]
	timer    *time.Timer
	listener *listener
	// asker sent the last packet that the server read, so a relay port opened now is theirs.
	asker *Host
	open  int
}

type packet struct {
	from, to netip.AddrPort
	sender   *Host
	data     []byte
}

// Addresses is where the public addresses are from: the range that is set aside for benchmarks.
func Addresses() netip.Prefix { return netip.MustParsePrefix("198.18.0.0/16") }

// New makes a network with only the server on it.
func New(c Conditions) *Internet {
	n := &Internet{conditions: c, start: time.Now(), closed: make(chan struct{}), hosts: map[netip.Addr]*Host{}, last: Addresses().Addr()}
	n.timer = time.AfterFunc(time.Hour, n.deliverDue)
	n.Server = n.AddHost(NoNAT, nil)
	return n
}

// OpenSockets counts the sockets, and the clients' streams, that nobody has closed.
func (n *Internet) OpenSockets() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.open
}

// Close stops all traffic.
func (n *Internet) Close() {
	n.mu.Lock()
	close(n.closed)
	n.timer.Stop()
	n.flying = netsim.Queue[packet]{}
	n.mu.Unlock()
	n.running.Wait()
}

// send routes a packet. What goes astray is lost without a word, as UDP is.
func (n *Internet) send(s *socket, to netip.AddrPort, data []byte) {
	n.mu.Lock()
	target := n.hosts[to.Addr()]
	if target == nil || !s.works() {
		n.mu.Unlock()
		return
	}
	p := packet{from: s.mapTo(to), to: to, sender: s.host, data: bytes.Clone(data)}
	source, relayed := s.host, false
	if s.relayFor != nil {
		source, relayed = s.relayFor, true
	}
	if port := target.ports[to.Port()]; port != nil && port.socket.relayFor != nil {
		target, relayed = port.socket.relayFor, true
	}
	n.mu.Unlock()

	var fate netsim.Fate
	switch {
	case source == n.Server:
		fate = n.serverLeg(target, data)
	case target == n.Server:
		fate = n.serverLeg(source, data)
	default:
		fate = n.conditions.Between(source, target, len(data)+netsim.HeaderSize, relayed)
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	now := time.Since(n.start)
	for _, delay := range fate.Delays[:fate.Copies] {
		n.flying.Push(now+delay, p)
		n.timer.Reset(n.flying.Next() - now)
	}
}

// serverLeg delays STUN and TURN's own talk. What the relay carries is delayed between the clients instead.
func (n *Internet) serverLeg(client *Host, data []byte) netsim.Fate {
	delay, ok := n.conditions.ToServer(client)
	if !ok || len(data) < 2 {
		return netsim.Fate{}
	}
	const sendIndication, dataIndication = 0x16, 0x17
	if channelData := data[0]>>6 == 1; channelData || data[0] == 0 && (data[1] == sendIndication || data[1] == dataIndication) {
		delay = 0
	}
	return netsim.Fate{Copies: 1, Delays: [2]time.Duration{delay}}
}

func (n *Internet) deliverDue() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for n.flying.Len() > 0 {
		if wait := n.flying.Next() - time.Since(n.start); wait > 0 {
			n.timer.Reset(wait)
			return
		}
		_, p := n.flying.Pop()
		if h := n.hosts[p.to.Addr()]; h != nil {
			h.receive(p)
		}
	}
}

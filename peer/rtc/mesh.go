// Package rtc keeps a WebRTC link open between every two peers of a room.
//
// A link is one unordered, unreliable data channel, and the peer at its other end has proved its
// key. The signaling server is needed only to open links: an open one outlasts the server, and an
// outage of its path of over a minute. Meanwhile the mesh tries to build a new one beside it, in
// case an address has changed.
package rtc

import (
	"crypto/ed25519"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/transport/v5"

	"github.com/rooftop/rooftop/peer/wire"
)

// maxMessage is the size in bytes of the longest message that a link accepts.
const maxMessage = wire.MaxPacket

// Config says who this peer is and how it may use the network. A browser ignores Bind, Net and WrapSocket.
type Config struct {
	Key ed25519.PrivateKey
	Run uint32
	// RelayOnly sends everything through the server's relay, so that no peer learns this address.
	RelayOnly bool
	// Bind, if valid, is the only local address to use.
	Bind netip.Addr
	// Net, if set, stands in for the machine's network.
	Net transport.Net
	// WrapSocket, if set, is put around every UDP socket.
	WrapSocket func(net.PacketConn) net.PacketConn
	// Log, if set, is told at debug level why links open and close.
	Log *slog.Logger
}

// Route is the way to a peer.
type Route uint8

// The routes.
const (
	NoRoute Route = iota
	Direct
	Relayed
)

// Stats counts from the start of the mesh.
type Stats struct {
	// Sent and Received are bytes on the wire, IP headers included.
	Sent, Received uint64
	// Withheld is packets that were not sent, because their link was dead or there was none.
	Withheld uint64
	// Discarded is packets that were too long, or came faster than they were taken.
	Discarded uint64
	// Refused is offers, answers and candidates that were forged, malformed or too many.
	Refused uint64
}

type byteCount = atomic.Uint64

type meter struct {
	sent, received               byteCount
	withheld, discarded, refused atomic.Uint64
}

// A Mesh is one peer's links. Its methods are safe for concurrent use.
type Mesh struct {
	cfg   Config
	self  wire.ID
	inbox *inbox
	meter meter

	jobs     chan func()
	stop     chan struct{}
	stopOnce sync.Once
	running  sync.WaitGroup

	// These belong to the goroutine that runs the jobs.
	neighbours map[wire.ID]*neighbour
	introducer Introducer // nil while there is no server
	checked    time.Time  // when the introducer was last asked to check its socket

	introduced atomic.Bool

	mu   sync.RWMutex
	open map[wire.ID]*link
}

// New returns a mesh with no links. [Mesh.Follow] gives it peers.
func New(cfg Config) *Mesh {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	cfg.Bind = cfg.Bind.Unmap()
	m := &Mesh{
		cfg:        cfg,
		self:       wire.ID{Key: wire.Key(cfg.Key.Public().(ed25519.PublicKey)), Run: cfg.Run},
		inbox:      newInbox(),
		jobs:       make(chan func()),
		stop:       make(chan struct{}),
		neighbours: map[wire.ID]*neighbour{},
		open:       map[wire.ID]*link{},
	}
	m.running.Go(m.run)
	return m
}

func (m *Mesh) run() {
	tick := time.NewTicker(tendEvery)
	defer tick.Stop()
	for {
		select {
		case job := <-m.jobs:
			job()
		case <-tick.C:
			m.tend(time.Now())
		case <-m.stop:
			for _, n := range m.neighbours {
				m.abandon(n)
				m.retire(n.open, lastWords)
			}
			return
		}
	}
}

// do runs job on the mesh's goroutine and waits for it, unless the mesh is closed.
func (m *Mesh) do(job func()) {
	done := make(chan struct{})
	select {
	case m.jobs <- func() { job(); close(done) }:
		<-done
	case <-m.stop:
	}
}

// Close hangs up on every peer. It blocks, for up to half a second, until no goroutine or socket is left.
func (m *Mesh) Close() {
	m.stopOnce.Do(func() { close(m.stop) })
	m.running.Wait()
}

// Ready has a value when there may be events to [Mesh.Take].
func (m *Mesh) Ready() <-chan struct{} { return m.inbox.ready }

// Take returns the waiting events in order. Pass the previous result to reuse its memory.
func (m *Mesh) Take(spare []Event) []Event { return m.inbox.take(spare) }

func (m *Mesh) linkTo(id wire.ID) *link {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.open[id]
}

// Send sends a packet of 1 to [wire.MaxPacket] bytes, which may be lost, doubled or overtaken.
// It neither blocks nor keeps data.
func (m *Mesh) Send(to wire.ID, data []byte) {
	if l := m.linkTo(to); l != nil && l.send(data) {
		estimate(&m.meter.sent, len(data))
	} else {
		m.meter.withheld.Add(1)
	}
}

// receive passes on a message from any of the peer's links, old or new.
func (m *Mesh) receive(from wire.ID, data []byte) {
	estimate(&m.meter.received, len(data))
	if len(data) == 0 { // a heartbeat
		return
	}
	m.mu.RLock() // held so that no packet slips in behind the peer's Closed
	defer m.mu.RUnlock()
	if m.open[from] == nil || len(data) > maxMessage || !m.inbox.put(Event{Kind: Packet, Peer: from, Data: data}) {
		m.meter.discarded.Add(1)
	}
}

// publish makes l, which may be nil, the link that packets for id take.
func (m *Mesh) publish(id wire.ID, l *link) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l == nil {
		delete(m.open, id)
		m.inbox.put(Event{Kind: Closed, Peer: id})
		return
	}
	if m.open[id] == nil {
		m.inbox.put(Event{Kind: Opened, Peer: id})
	}
	m.open[id] = l
}

// Route says how packets reach a peer.
func (m *Mesh) Route(to wire.ID) Route {
	switch l := m.linkTo(to); {
	case l == nil:
		return NoRoute
	case l.isRelayed():
		return Relayed
	}
	return Direct
}

// Stats returns the mesh's counters.
func (m *Mesh) Stats() Stats {
	return Stats{
		Sent:      m.meter.sent.Load(),
		Received:  m.meter.received.Load(),
		Withheld:  m.meter.withheld.Load(),
		Discarded: m.meter.discarded.Load(),
		Refused:   m.meter.refused.Load(),
	}
}

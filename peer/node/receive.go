package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/wire"
)

// Receive takes one packet from a connected peer. It keeps none of data. Bad bytes are dropped and counted.
func (n *Node) Receive(now time.Duration, from wire.ID, data []byte) {
	n.enter(now)
	if n.done {
		return
	}
	n.stats.PacketsReceived++
	n.stats.BytesReceived += uint64(len(data))
	switch l := n.link(from); {
	case l == nil:
		n.stats.Drops.Stranger++
	case l.floods(n.now, wire.IsEnvelope(data)):
		n.stats.Drops.Flood++
	case wire.IsEnvelope(data):
		l.heardDirect = n.now
		n.receiveEnvelope(l, data)
	default:
		l.heardDirect = n.now
		n.receivePacket(l, data)
	}
	n.promote()
	n.announce()
}

func (n *Node) receivePacket(l *link, data []byte) {
	p := &n.in
	if p.Decode(data) != nil {
		n.stats.Drops.Malformed++
		return
	}
	if !l.measure(n.now, p) {
		return
	}
	if n.expelled(l) {
		p.Parts &= wire.HasHello
	}
	if p.Number == l.received {
		l.unheard = p.Has(wire.NeedsDetour)
	}
	ln := n.line(p.Line)
	if p.Has(wire.HasAck) && ln != nil {
		n.receiveAck(ln, l, p)
	}
	if p.Has(wire.HasLead) {
		n.receiveLead(ln, l, p)
	}
	if p.Has(wire.HasProbe) {
		n.receiveProbe(l, p)
	}
	if p.Has(wire.HasHello) {
		n.receiveHello(l, &p.Hello)
	}
	if p.Has(wire.HasWant) {
		n.receiveWant(l, p)
	}
	if p.Has(wire.HasPiece) {
		n.receivePiece(l, &p.Piece)
	}
	if p.Has(wire.HasIntro) {
		n.receiveIntro(l, p)
	}
	if p.Has(wire.HasAccusation) && ln != nil && ln == n.main {
		n.receiveAccusation(l, p.Accusation)
	}
	if p.Has(wire.HasRefusal) {
		n.receiveRefusal(ln, l, &p.Refusal)
	}
}

func (n *Node) receiveAck(ln *line, l *link, p *wire.Packet) {
	peer := ln.Peer(l.id)
	order := uint64(l.restarts)<<56 | p.Number
	if order <= peer.Order {
		return
	}
	voteChanged := peer.Ack.Promised != p.Ack.Promised || !peer.Ack.Is(wire.Suspects)
	peer.Order = order
	ln.Hear(n.now, peer, &p.Ack)
	if p.Has(wire.HasOffer) {
		ln.HearOffer(n.now, peer, &p.Offer)
	}
	switch {
	case ln.Leads():
		// A frame in lockstep, the gap after a takeover and a change of voters all wait for this.
		n.urgent = n.urgent || ln.Log.Pending() || ln.hostClock.Frame(n.now) > ln.Log.Sealed()
	case p.Ack.Is(wire.Suspects):
		n.receiveVote(ln, l, p, voteChanged)
	}
}

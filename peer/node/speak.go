package node

import (
	"github.com/rooftop/rooftop/peer/wire"
)

// speak sends what is due on every link. Packets cost far more than payload, so all that is
// due for one line goes in one.
func (n *Node) speak() {
	for _, l := range n.links {
		n.speakOfMain(l)
		if ln := n.aside; ln != nil && n.playDue(ln, l) {
			n.begin(ln.id)
			n.sendPlay(ln, l)
		}
		n.speakOfSnapshots(l)
	}
	for _, ln := range [...]*line{n.main, n.aside} {
		if ln != nil {
			ln.prompt = false
		}
	}
	n.voted = false
}

func (n *Node) speakOfMain(l *link) {
	ln := n.main
	play := ln != nil && n.playDue(ln, l)
	probe := n.probeDue(l, play)
	if !play && !probe {
		return
	}
	if ln == nil {
		n.begin(0)
	} else {
		n.begin(ln.id)
	}
	if probe {
		n.addProbe(l)
	}
	switch {
	case ln != nil && ln.Suspects() && l == n.candidate():
		n.sendVote(l)
	case play:
		n.sendPlay(ln, l)
	default:
		n.send(l)
	}
}

func (n *Node) playDue(ln *line, l *link) bool {
	if ln.Leads() {
		return n.leadDue(ln, l)
	}
	return l == ln.host && n.ackDue(ln)
}

// sendPlay finishes the packet as a host or as a guest.
func (n *Node) sendPlay(ln *line, l *link) {
	if ln.Leads() {
		n.sendLead(ln, l)
		return
	}
	n.addAck(ln, l)
	n.addOffer(ln)
	n.send(l)
	ln.acked, ln.repeat = n.now, ln.prompt && (l.loss() > 0 || l.probe.Loss > 0)
}

func (n *Node) begin(line wire.Line) { n.out.Parts, n.out.Line = 0, line }

// room is how many more bytes fit in the packet being made.
func (n *Node) room() int {
	const header = 24 // at most, for the numbers that send fills in
	n.scratch = n.out.Append(n.scratch[:0])
	return wire.MaxPlain - header - len(n.scratch)
}

func (n *Node) send(l *link) {
	p := &n.out
	l.sent++
	l.sentAt[l.sent%uint64(len(l.sentAt))] = n.now
	p.Number, p.Echo, p.Delay = l.sent, l.received, n.now-l.receivedAt
	if n.deaf(l) || n.now-l.introduced < fresh && n.now-l.heardDirect > minSuspicion {
		p.Parts |= wire.NeedsDetour
	}
	n.scratch = p.Append(n.scratch[:0])
	n.route(l, n.scratch)
}

// addAck says where this peer stands in a line.
func (n *Node) addAck(ln *line, l *link) {
	ack := ln.Ack(l.id)
	state := func(stance wire.Stance, holds bool) {
		if holds {
			ack.Stance |= stance
		}
	}
	state(wire.Follows, l == ln.host)
	state(wire.Saves, n.cfg.DataSaver)
	state(wire.Aside, ln != n.active())
	state(wire.Leaves, n.leaving)
	state(wire.Repair, n.repairing && ln == n.active())
	n.out.Ack = ack
	n.out.Parts |= wire.HasAck
}

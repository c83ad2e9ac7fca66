package node

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	rankGap = 500 * time.Millisecond
	// A host hands over to a successor that has been of a preferred kind for preferTime, or has
	// had clearly better links for outclassTime. Both count from the start of its tenure at the
	// earliest, so the role cannot flap.
	preferTime   = 2 * time.Second
	outclassTime = 10 * time.Second
)

// voting is when this peer's vote changed.
type voting struct {
	voted   bool // and everybody must be told at once
	votedAt time.Duration
}

// watchHost runs the election: it suspects a silent host, takes over on a win, and steps down
// without a quorum.
func (n *Node) watchHost() {
	ln := n.main
	switch {
	case ln == nil:
	case ln.Leads() && !ln.Supported(n.now):
		n.resign(sim.NoSeat)
		if ln.seat != sim.NoSeat {
			n.fork()
		}
	case ln.Leads():
		if n.leaving && ln.Heir(n.now) != sim.NoSeat {
			n.resign(ln.Heir(n.now))
		}
	case n.hears(ln) && !n.objects(ln):
		if ln.Suspects() {
			ln.Trust()
			n.prompt(ln)
		}
	default:
		n.campaign()
	}
}

func (n *Node) campaign() {
	ln := n.main
	patience := minSuspicion
	if n.now-n.votedAt >= voteBurst {
		patience += 2 * deadGap // by now votes are repeated more slowly
	}
	if l := n.candidate(); l != nil && n.settledWith(l) {
		patience += n.timeout(l)
	}
	if ln.Campaign(n.now, patience) {
		n.voted, n.votedAt = true, n.now
	}
	if ln.Won() {
		ln.TakeOver(n.now, func(id wire.ID) bool {
			l := n.link(id)
			return l != nil && n.now-l.receivedAt < minSuspicion
		})
		n.beginLeading(ln)
	}
}

// resign ends this peer's term. Its vote, which goes to everybody at once, tells them so,
// and they need not wait out their suspicion time.
func (n *Node) resign(heir sim.Seat) {
	ln := n.main
	ln.Resign(n.now, heir)
	ln.heard, ln.resigned, ln.arrival = n.now, ln.Log.Term(), ln.hostClock.Offset()
	n.voted, n.votedAt, n.urgent = true, n.now, true
}

// receiveVote takes the ack of a peer that hears no host.
func (n *Node) receiveVote(ln *line, l *link, p *wire.Packet, changed bool) {
	if l == ln.host && ln.hostTerm > ln.resigned && p.Ack.Tail.Term >= ln.hostTerm {
		ln.resigned = ln.hostTerm
		// It may have renewed its term unseen, or it may hold the tail of its successor by now.
		if p.Ack.Tail.Term.Seat() == ln.hostTerm.Seat() {
			ln.resigned = p.Ack.Tail.Term
		}
	}
	if n.hears(ln) && !n.objects(ln) {
		l.answer = true
		n.urgent = n.urgent || changed
		return
	}
	// One who objects to its host still gets its tail from that host.
	if p.Has(wire.HasSegment) && p.Ack.Is(wire.Backs) && !n.hears(ln) && n.credible(l) &&
		p.Segment.Term < p.Ack.Promised && ln.Plausible(p.Segment.Term) {
		n.accept(ln, &p.Segment)
	}
	n.urgent = n.urgent || changed || p.Ack.Is(wire.Backs) || !ln.Suspects()
}

// candidate is the link to the peer that has this one's vote, or nil.
func (n *Node) candidate() *link {
	if id, open := n.main.Candidate(); open {
		return n.link(id)
	}
	return nil
}

// sendVote gives the candidate all that it needs to take over without asking: this peer's tail and inputs.
func (n *Node) sendVote(l *link) {
	ln := n.main
	n.addAck(ln, l)
	n.addOffer(ln)
	if l == ln.host {
		ln.acked = n.now
	}
	if peer := ln.Peer(l.id); peer.Ack.Tail.Term <= ln.Log.Term() {
		n.sendFrames(ln, l, peer)
	} else {
		n.send(l)
	}
}

// rankSuccessors keeps a host's order of successors current, and hands over when one is better.
func (n *Node) rankSuccessors() {
	ln := n.main
	if !ln.Leads() || n.now < ln.rankAt || ln.seat == sim.NoSeat {
		return
	}
	ln.rankAt = n.now + rankGap
	var standings arbiter.Standings
	standings[ln.seat] = n.survey()
	for _, l := range n.links {
		if seat := ln.Log.Roster().SeatOf(l.id); seat != sim.NoSeat && n.alive(l) && l.probe.Reach != 0 {
			standings[seat] = &l.probe
		}
	}
	ln.Rank(&standings)

	heir := ln.Heir(n.now)
	preferred, faster := ln.Better(&standings, heir)
	switch outclassed := n.now - ln.outclassed; {
	case !preferred && !faster:
		ln.outclassed = n.now
	case ln.Log.Pending():
	case preferred && n.reluctant:
		n.resign(heir)
	case slices.ContainsFunc(n.links, func(l *link) bool { return n.now-l.greeted < fresh }):
		// Somebody is on the way in, and would have to start over.
	case preferred && outclassed >= preferTime, outclassed >= outclassTime:
		n.resign(heir)
	}
}

// SetReluctant makes this peer hand the host's role over and rank last, or undoes that.
// A browser does so when its tab is hidden, before its timers are throttled.
func (n *Node) SetReluctant(reluctant bool) {
	n.reluctant, n.surveyAt, n.urgent = reluctant, never, true
	n.probeAll()
	if n.main != nil {
		n.main.rankAt = never
		n.rankSuccessors()
	}
}

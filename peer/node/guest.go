package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/rollback"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// minSuspicion is three of a host's intervals and a little: three lost packets in a row.
	minSuspicion = 3*fightInterval + minSlack
	minSlack     = 5 * time.Millisecond
	maxSlack     = 150 * time.Millisecond
	// heardLag is how many frames behind its host's heartbeat a guest may be and still count it as heard.
	heardLag = 45
	// spectatorInterval is how often a spectator acknowledges.
	spectatorInterval = 200 * time.Millisecond
	// orphanTime is how long a peer must have been without a host to follow one that nobody vouches for.
	orphanTime = time.Second
)

// following is a guest's view of its host.
type following struct {
	host     *link // nil while this peer hosts
	hostTerm wire.Term
	// resigned is a term whose host has given up, so that a late heartbeat of it counts for nothing.
	resigned wire.Term
	// heard is when the host was last heard both ways, and suspicion how long that lasts.
	heard, suspicion time.Duration
	interval         time.Duration // the host's
	size             uint8         // of a provisional group
	// graceUntil is when the host can be expected to have heard from this peer again.
	graceUntil time.Duration

	arrivals rollback.Arrivals
	sampled  uint64 // the echo that gave the last arrival
	// arrival is the offset at which this peer's packets reach the host, and receipt that at
	// which the host's fastest packets left it.
	arrival, receipt time.Duration

	acked  time.Duration
	repeat bool // the last packet had news, and the link loses some
}

// hears reports whether a line has a working host.
func (n *Node) hears(ln *line) bool {
	return ln.Leads() || ln.host != nil && ln.hostTerm > ln.resigned && n.now-ln.heard < ln.suspicion
}

func (n *Node) hearsHost() bool { return n.active() != nil && n.hears(n.active()) }

// patience is how much longer than in a fight it takes to notice that this host is gone.
func (ln *line) patience() time.Duration { return 3 * (ln.interval - fightInterval) }

func (n *Node) receiveLead(ln *line, l *link, p *wire.Packet) {
	lead := &p.Lead
	if p.Delay < fresh {
		n.answered(l)
	}
	if ln == nil {
		n.covet(l, p)
		return
	}
	if lead.Term < ln.Log.Term() || lead.Term <= ln.resigned || !ln.Plausible(lead.Term) ||
		l != ln.host && !n.mayFollow(ln, l, lead) {
		l.answer = true // an ack tells a deposed host that it is
		return
	}
	if l != ln.host {
		n.follow(ln, l)
	}
	ln.hostTerm, ln.size = max(ln.hostTerm, lead.Term), lead.Provisional
	if p.Has(wire.HasSegment) && p.Segment.Term == lead.Term {
		n.accept(ln, &p.Segment)
	}
	if !n.objects(ln) && ln.BackRenewal(n.now, l.id, lead.Renew) {
		n.prompt(ln)
	}
	n.pace(ln, lead.Interval)
	n.steer(ln, p)
	// A deaf host, or one that this peer cannot keep up with, is no better than a dead one.
	interval := n.ackInterval(ln)
	deaf := p.Delay > unlikelyGap(int(l.probe.Loss), interval)+interval+3*l.jitter && n.now > ln.graceUntil
	if !deaf && ln.Log.Term() == lead.Term && lead.Sealed-ln.Log.Sealed() <= heardLag {
		n.urgent = n.urgent || !n.hears(ln)
		ln.heard = n.now
	}
}

// mayFollow decides whether a peer that claims to host a line does.
func (n *Node) mayFollow(ln *line, l *link, lead *wire.Lead) bool {
	seat := ln.Log.Roster().SeatOf(l.id)
	switch {
	case lead.Provisional > 0:
		return false
	case n.hears(ln):
		return seat == lead.Term.Seat() && lead.Term > max(ln.hostTerm, ln.Log.Term()) && ln.Vouched(l.id, lead.Term)
	case seat == lead.Term.Seat():
		return lead.Term == ln.Log.Term() || ln.Vouched(l.id, lead.Term) || n.silence(ln) > orphanTime
	}
	// It may have got that seat while this peer was away.
	return n.now-l.introduced < fresh || seat == sim.NoSeat && n.credible(l) && n.silence(ln) > orphanTime
}

func (n *Node) follow(ln *line, l *link) {
	if ln.Leads() {
		ln.heard = n.now
		ln.Yield()
	}
	ln.host, ln.hostTerm, ln.arrivals = l, 0, rollback.Arrivals{}
	n.forgiveDeafness(ln)
	n.prompt(ln)
}

// forgiveDeafness gives the host time to hear from a guest that has not been sending to it.
func (n *Node) forgiveDeafness(ln *line) {
	ln.graceUntil = n.now + linkView{n}.RoundTrip(ln.host.id) + 4*n.ackInterval(ln)
}

func (n *Node) accept(ln *line, s *wire.Segment) {
	term, sealed := ln.Log.Term(), ln.Log.Sealed()
	if ln.Log.Accept(s) != nil {
		n.stats.Drops.BadFrame++
	}
	if ln.Log.Term() != term {
		ln.rosterChanged()
	}
	if ln.Log.Term() != term || ln.Log.Pending() && ln.Log.Sealed() != sealed {
		n.prompt(ln)
	}
}

func (n *Node) prompt(ln *line) { ln.prompt, n.urgent = true, true }

// pace takes the host's interval, and works out from it and the link when to suspect the host.
func (n *Node) pace(ln *line, interval time.Duration) {
	interval = min(max(interval, fightInterval), idleInterval)
	if interval < ln.interval {
		n.forgiveDeafness(ln)
	}
	ln.interval = interval
	ln.suspicion = ln.usualSuspicion()
}

func (ln *line) usualSuspicion() time.Duration {
	return unlikelyGap(ln.host.loss(), ln.interval) + min(max(3*ln.host.jitter, minSlack), maxSlack)
}

// Doubt says that a peer has probably died, as when the signaling server has lost it. If it is the
// host, its next heartbeat either clears it or, by failing to come, starts the election.
func (n *Node) Doubt(now time.Duration, id wire.ID) {
	n.enter(now)
	if ln := n.main; ln != nil && ln.host != nil && ln.host.id == id {
		ln.suspicion = min(ln.suspicion, ln.usualSuspicion()-2*ln.interval+minSlack)
		n.urgent = true
	}
}

// steer learns from a heartbeat when this peer's packets reach the host.
func (n *Node) steer(ln *line, p *wire.Packet) {
	if n.silence(ln) > provisionalTime {
		ln.arrivals = rollback.Arrivals{} // the host's clock may have paused
	}
	clock := p.Lead.Sealed.Time() + p.Lead.Phase
	if receipt := clock - n.now; receipt > ln.receipt || !ln.arrivals.Known() {
		ln.receipt = receipt
	} else {
		ln.receipt += (receipt - ln.receipt) / 16
	}
	sent, known := ln.host.sentTime(p.Echo)
	switch {
	case known && p.Echo != ln.sampled && p.Delay < time.Second && n.now-sent < 2*time.Second:
		ln.sampled = p.Echo
		ln.arrivals.Add(sent, clock-p.Delay)
		ln.arrival = ln.arrivals.Offset()
	case !ln.arrivals.Known():
		ln.arrival = clock + ln.host.roundTrip - n.now
	}
	ln.hostClock.Set(n.now, ln.arrival-ln.host.roundTrip/2)
}

// ackInterval is the longest that this guest waits between packets.
func (n *Node) ackInterval(ln *line) time.Duration {
	interval := max(arbiter.AckInterval, ln.interval*3/2)
	if n.cfg.Role == wire.Spectator || n.silence(ln) > 2*time.Second {
		return max(interval, spectatorInterval)
	}
	return interval
}

func (n *Node) ackDue(ln *line) bool {
	since := n.now - ln.acked
	return ln.prompt || ln.repeat && since >= frameTime/2 || since >= n.ackInterval(ln)-frameTime/2
}

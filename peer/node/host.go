package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// The longest that a host waits between packets. In a fight it also sends at once when a frame
// has news; in an idle room any news ends the idling.
const (
	fightInterval = 2 * frameTime
	saverInterval = 4 * frameTime
	idleInterval  = 12 * frameTime
)

const (
	// A host announces that it will slow down well before it does, so that guests who miss
	// a few packets do not suspect it.
	announceIdle, beginIdle sim.Number = 2 * sim.Rate, 5 * sim.Rate / 2
	// maxFill is the longest gap that a host fills with frames. After a longer one it goes on
	// from the last sealed frame, as after a pause.
	maxFill = 3 * sim.Rate / 2
	// maxBehind is how far behind a guest is sent frames rather than a snapshot.
	maxBehind = 5 * sim.Rate
	// A backlog that does not fit one packet gets up to burstPackets more, every burstGap.
	burstPackets = 4
	burstGap     = 80 * time.Millisecond
	// farewellTime is how long a peer that lost its seat is still sent frames, to learn that it has.
	farewellTime = 2 * time.Second
	// lockstepSlack is how much of a wait a host in lockstep makes up for afterwards.
	lockstepSlack = 2 * frameTime
)

// leading is what a host keeps besides its arbiter.
type leading struct {
	// news is when it last sealed a frame that guests should have at once.
	news time.Duration
	// rankAt is when to rank the successors next, and outclassed since when one has been better.
	rankAt, outclassed time.Duration
}

// serving is what a host keeps for one guest.
type serving struct {
	spoke   [2]time.Duration // for the main line, and for provisional play
	burstAt time.Duration
	welcome time.Duration
}

func (n *Node) spoke(ln *line, l *link) *time.Duration {
	if ln == n.aside {
		return &l.spoke[1]
	}
	return &l.spoke[0]
}

// beginLeading starts the clock of a line that this peer has come to host.
func (n *Node) beginLeading(ln *line) {
	ln.host, ln.hostTerm, ln.interval, ln.suspicion = nil, ln.Log.Term(), fightInterval, minSuspicion
	ln.outclassed, ln.prompt = n.now, true
	if gap := ln.hostClock.Frame(n.now) - ln.Log.Sealed(); gap < 0 || gap > maxFill {
		n.resume(ln)
	}
	ln.rosterChanged()
	// The first frame does not wait for the gap to be filled: it tells everybody who hosts.
	if !ln.Awaits(n.now) {
		n.sealFrame(ln)
	}
}

func (n *Node) resume(ln *line) { ln.hostClock.Set(n.now, ln.Log.Sealed().Time()-n.now) }

// seal seals the frames that are due, if this peer hosts.
func (n *Node) seal() {
	ln := n.active()
	if ln == nil || !ln.Leads() {
		return
	}
	if ln.hostClock.Frame(n.now)-ln.Log.Sealed() > maxFill+sim.FramesIn(time.Second/4) {
		n.resume(ln)
	}
	for ln.hostClock.Frame(n.now) > ln.Log.Sealed() && ln.Gathered(n.now) {
		if ln.Awaits(n.now) {
			latest := (ln.Log.Sealed() + 1).Time() + lockstepSlack - n.now
			ln.hostClock.Set(n.now, min(ln.hostClock.Offset(), latest))
			break
		}
		if !n.sealFrame(ln) {
			break
		}
	}
	if ln == n.main {
		term, promised := ln.Log.Term(), ln.Promised()
		ln.Renew(n.now)
		ln.hostTerm = ln.Log.Term()
		ln.prompt = ln.prompt || ln.Log.Term() != term || ln.Promised() != promised
		ln.Tally()
	}
}

func (n *Node) sealFrame(ln *line) bool {
	if ln.Seal(n.now, n.offer(ln, wire.MaxFrame)) != nil {
		return false
	}
	if ln.busy == ln.Log.Sealed() || ln.Log.Roster().Sync == wire.Lockstep {
		ln.news = n.now
	}
	return true
}

// idleFor is how many frames a room has been idle.
func (ln *line) idleFor() sim.Number {
	if idler, ok := ln.timeline.Sealed().(sim.Idler); !ok || !idler.Idle() || ln.Log.Roster().Sync == wire.Lockstep {
		return 0
	}
	return ln.Log.Sealed() - ln.busy
}

// leadInterval is the interval for a guest once the room has been idle for that many frames.
func (n *Node) leadInterval(ln *line, peer *arbiter.Peer, idle sim.Number) time.Duration {
	switch {
	case ln.idleFor() >= idle:
		return idleInterval
	case n.cfg.DataSaver || peer.Ack.Is(wire.Saves):
		return saverInterval
	}
	return fightInterval
}

// serves reports whether this host sends to l at all. It stops sending into a dead link when it drops the member.
func (n *Node) serves(ln *line, l *link, peer *arbiter.Peer) bool {
	roster := ln.Log.Roster()
	seat := roster.SeatOf(l.id)
	if seat != sim.NoSeat || peer.Greeted() || ln.Log.ConfirmedRoster().SeatOf(l.id) != sim.NoSeat {
		l.welcome = n.now
	} else if n.now-l.welcome > farewellTime || peer.Heard == never {
		return false
	}
	return roster.Present(seat) || n.now-max(peer.Heard, l.greeted) < time.Second
}

func (n *Node) leadDue(ln *line, l *link) bool {
	peer := ln.Peer(l.id)
	if !n.serves(ln, l, peer) {
		return false
	}
	spoke, interval := *n.spoke(ln, l), n.leadInterval(ln, peer, beginIdle)
	switch {
	case ln.prompt || interval == fightInterval && ln.news > spoke:
		return true
	case peer.Ack.Tail.Term != ln.Log.Term() && ln.Tenure(n.now) < voteBurst:
		interval = frameTime
	case n.now-peer.Heard > time.Second:
		interval = max(interval, searchGap)
	}
	return n.now-spoke >= interval-frameTime/2
}

// lacks is the first frame that a peer lacks, if frames can bring it up to date.
func (ln *line) lacks(peer *arbiter.Peer) (from sim.Number, ok bool) {
	from = ln.Log.Missing(&peer.Ack)
	return from, peer.Heard != never && ln.Log.Holds(from) && ln.Log.Sealed()-from < maxBehind
}

func (n *Node) sendLead(ln *line, l *link) {
	peer, p := ln.Peer(l.id), &n.out
	*n.spoke(ln, l) = n.now
	p.Parts |= wire.HasLead
	p.Lead = wire.Lead{
		Term:     ln.Log.Term(),
		Sealed:   ln.Log.Sealed(),
		Phase:    n.now - ln.hostClock.Due(ln.Log.Sealed()),
		Interval: n.leadInterval(ln, peer, announceIdle),
	}
	if ln.Promised() > ln.Log.Term() {
		p.Lead.Renew = ln.Promised()
	}
	if ln.Log.Roster().Provisional {
		p.Lead.Provisional = ln.groupSize()
	}
	n.sendFrames(ln, l, peer)
}

// sendFrames finishes the packet with every frame that peer has not acknowledged, so a lost
// packet costs no round trip.
func (n *Node) sendFrames(ln *line, l *link, peer *arbiter.Peer) {
	p := &n.out
	from, ok := ln.lacks(peer)
	if !ok {
		n.send(l)
		return
	}
	for extra := 0; ; extra++ {
		p.Parts &^= wire.HasSegment
		ln.Log.Fill(&p.Segment, from, n.room())
		if peer.Ack.Tail.Term == ln.Log.Term() {
			p.Segment.Base = 0
		}
		p.Parts |= wire.HasSegment
		n.send(l)
		from = p.Segment.End() + 1
		if from > ln.Log.Sealed() || extra == burstPackets || extra == 0 && (n.now < l.burstAt || n.now-l.heard > fresh) {
			return
		}
		l.burstAt = n.now + burstGap
		p.Parts &= wire.HasLead | wire.HasAck
	}
}

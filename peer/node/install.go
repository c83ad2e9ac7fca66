package node

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/wire"
)

// tryInstall uses a snapshot that has come whole, or keeps it for a moment if it came early.
func (n *Node) tryInstall(l *link) {
	in := &l.incoming
	if n.now-in.moved > 2*staleTime {
		*in = incoming{}
	}
	if in.data == nil || in.have < len(in.got) {
		return
	}
	var s wire.Snapshot
	if s.Decode(in.data) != nil {
		in.data = nil
		n.stats.Drops.BadSnapshot++
		return
	}
	known := n.line(s.Line)
	if known == nil && s.Checkpoint.Roster.Provisional && !n.mayGoAside(l) || known != nil && l != known.host {
		return
	}
	in.data = nil
	r, err := n.restore(&s)
	switch {
	case err != nil:
		n.stats.Drops.BadSnapshot++
	case known != nil:
		n.catchUp(known, r)
	default:
		n.enterLine(s.Line, l, r, in.moved)
	}
}

// catchUp replaces the replica of a line that this peer has, keeping its promises and every
// frame that it may have acknowledged.
func (n *Node) catchUp(ln *line, r *replica) {
	old := ln.replica
	if r.log.Term() < old.log.Term() {
		return
	}
	if r.log.Term() == old.log.Term() && r.log.Sealed() < old.log.Sealed() {
		var rest wire.Segment
		if !old.log.Holds(r.log.Sealed() + 1) {
			return
		}
		if old.log.Fill(&rest, r.log.Sealed()+1, wire.MaxSnapshot); r.log.Accept(&rest) != nil {
			return
		}
	}
	r.log.Confirm(old.log.Confirmed())
	repaired := n.repairing && ln == n.active()
	if r.log.Confirmed() < old.log.Confirmed() || !repaired && r.log.Tail() == old.log.Tail() {
		return
	}
	n.attach(ln, r)
	n.jumped(ln)
	n.prompt(ln)
	if repaired {
		n.reportRepair(old, r)
	}
}

// enterLine follows l into a line that is new to this peer, whose snapshot came at that time.
func (n *Node) enterLine(id wire.Line, l *link, r *replica, came time.Duration) {
	var size uint8
	if r.log.Roster().Provisional {
		size = r.groupSize()
	}
	host := r.log.Term().Seat()
	if !n.wouldTake(id, size) || r.log.Roster().Members[host].ID != l.id {
		return
	}
	first := n.active() == nil
	ln := n.newLine(id, r)
	if r.log.ConfirmedRoster().Provisional {
		n.aside = ln
	} else {
		n.replaceMain(ln)
		n.forgetActions(len(n.actions)) // they were meant for another room
	}
	n.follow(ln, l)
	ln.hostTerm, ln.size = r.log.Term(), size
	// The host sends frames once it has this peer's ack, a round trip from now.
	ln.suspicion += linkView{n}.RoundTrip(l.id)
	ln.receipt = r.log.Sealed().Time() - came
	ln.arrival = ln.receipt + l.roundTrip
	ln.hostClock.Set(n.now, ln.arrival-l.roundTrip/2)
	if first {
		n.clock.Set(n.now, ln.arrival)
	}
	n.jumped(ln)
	n.switched()
}

// reportRepair hands the client both states of the frame from which it was repaired.
func (n *Node) reportRepair(old, repaired *replica) {
	theirs := &repaired.checkpoints[0]
	mine := old.checkpointAt(theirs.Digest.Frame)
	if mine == nil {
		mine = old.latest()
	}
	frame := n.active().host.differsAt
	n.forgetVerdicts()
	n.emit(Desync{Frame: frame, Mine: slices.Clone(mine.Game), Theirs: slices.Clone(theirs.Game)})
}

package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/rollback"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// line is one history of the room, and this peer's part in it.
type line struct {
	id wire.Line
	*arbiter.Arbiter
	*replica
	following
	leading

	// hostClock reads the frame that the host is sealing: exactly if this peer is the host,
	// and as estimated if not. A successor goes on from there.
	hostClock rollback.Clock
	// prompt says that the next packet should not wait for its turn.
	prompt bool

	// seat and successor are derived from the sealed roster.
	seat, successor sim.Seat
}

func (n *Node) line(id wire.Line) *line {
	switch {
	case n.main != nil && n.main.id == id:
		return n.main
	case n.aside != nil && n.aside.id == id:
		return n.aside
	}
	return nil
}

func (n *Node) newLine(id wire.Line, r *replica) *line {
	ln := &line{id: id, Arbiter: arbiter.New(n.id, r.log, linkView{n}, n.random)}
	ln.heard, ln.acked, ln.interval = n.now, never, fightInterval
	ln.suspicion = minSuspicion
	if n.leaving {
		ln.Leave()
	}
	n.attach(ln, r)
	return ln
}

func (n *Node) attach(ln *line, r *replica) {
	ln.replica, ln.Log, r.node, r.line = r, r.log, n, ln
	ln.rosterChanged()
}

// rosterChanged brings what is derived from the sealed roster up to date.
func (ln *line) rosterChanged() {
	n := ln.node
	ln.seat, ln.successor, n.unannounced = ln.Seat(), sim.NoSeat, true
	if order := ln.Order(); len(order) > 1 {
		ln.successor = order[0]
	}
	for seat := range ln.Log.Roster().Members {
		if m := &ln.Log.Roster().Members[seat]; m.Presence != wire.Vacant {
			n.openLink(m.ID, maxLinks)
		}
	}
}

// create opens a room.
func (n *Node) create() error {
	r, err := n.newReplica(&wire.Checkpoint{}, 0, 0)
	if err != nil {
		return err
	}
	ln := n.newLine(0, r)
	r.node = nil // the client hears of the first frame as a jump, once the node runs
	if err := ln.Open(n.now, n.hello, n.cfg.Invite, n.random.Uint64()); err != nil {
		return err
	}
	n.attach(ln, r)
	ln.hostClock.Set(n.now, ln.Log.Sealed().Time()-n.now)
	n.main, n.clock, n.opened = ln, ln.hostClock, ln.Log.Sealed()
	// Frame 0 has no host, so no joiner could be served from there.
	r.checkpoint(wire.Digest{Frame: ln.Log.Confirmed()})
	return nil
}

// jumped tells the client that a line's confirmed state has not come frame by frame.
func (n *Node) jumped(ln *line) {
	if ln == n.aside {
		n.restartAside()
		return
	}
	n.deliver(ln.id, ln.Log.Confirmed(), nil, ln.timeline.Confirmed())
	n.settle(nil)
}

func (n *Node) deliver(id wire.Line, frame sim.Number, f *sim.Frame, g sim.Game) {
	n.delivered.line, n.delivered.frame = id, frame
	n.cfg.Client.Confirmed(f, g)
}

// silence is how long a line's host has not been heard.
func (n *Node) silence(ln *line) time.Duration {
	if ln.Leads() {
		return 0
	}
	return n.now - ln.heard
}

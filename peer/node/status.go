package node

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// Status is where this peer stands. Seats are [sim.NoSeat] where there is none.
type Status struct {
	Seat, Host, Owner, Successor sim.Seat
	Term                         wire.Term
	// Shown, Sealed and Confirmed are the newest frame of each grade. Provisional play confirms nothing.
	Shown, Sealed, Confirmed sim.Number
	// Room tells apart rooms that were once one; their frames need not agree.
	Room        wire.Line
	Provisional bool
	// Reconnecting says that the host has been silent for longer than a takeover takes, or
	// that this peer is waiting to get its seat back.
	Reconnecting bool
	// Changing says that a change of voters is not known to be confirmed, so that a quorum of the
	// roster before it is needed too.
	Changing   bool
	Locked     bool
	Sync       wire.Sync
	Invite     string
	InputDelay int
	Done       bool
}

// Member is one seat, and this peer's link to it.
type Member struct {
	Seat sim.Seat
	ID   wire.ID
	Name string
	Role wire.Role
	Away bool
	// Ping is the round trip, and Loss the share of packets lost, from 0 to 1.
	Ping time.Duration
	Loss float64
	// Poor says that the member's own connection is bad.
	Poor bool
	// Reached says that the member is heard, and Forwarded that this takes a third peer.
	Reached, Forwarded bool
}

// Stats counts from the node's start.
type Stats struct {
	// Bytes are payload, without what the transport adds.
	PacketsSent, PacketsReceived, BytesSent, BytesReceived uint64
	// Rollbacks is how often a guess was wrong, and RolledBack the frames that this voided.
	Rollbacks, RolledBack uint64
	// Depth is that of the latest rollback.
	Depth, MaxDepth int
	// A late press entered the log after its frame; a lost one never did.
	Presses, LatePresses, LostPresses uint64
	Drops                             Drops
}

// Drops counts packets that were not used, by reason.
type Drops struct {
	Malformed   uint64 // did not decode
	Flood       uint64 // beyond what one peer may send
	Stranger    uint64 // from or for a peer without a link, or beyond the limit on links
	Forged      uint64 // forwarded with a wrong tag
	BadFrame    uint64
	BadSnapshot uint64
}

// poorCost is the round trip, plus the price of loss, from which a link counts as poor.
const poorCost = 250 * time.Millisecond

// Status is cheap enough for every tick.
func (n *Node) Status() Status {
	s := Status{Seat: sim.NoSeat, Host: sim.NoSeat, Owner: sim.NoSeat, Successor: sim.NoSeat, InputDelay: n.delay, Done: n.done}
	s.Room, s.Confirmed = n.delivered.line, n.delivered.frame
	s.Changing = n.main != nil && n.main.Log.Pending()
	ln := n.active()
	if ln == nil {
		return s
	}
	roster := ln.Log.Roster()
	s.Seat, s.Owner, s.Successor = ln.seat, roster.Owner(), ln.successor
	s.Term, s.Host = ln.Log.Term(), ln.Log.Term().Seat()
	s.Shown, s.Sealed = n.shown(), ln.Log.Sealed()
	s.Provisional = ln == n.aside
	s.Reconnecting = n.silence(ln) > provisionalTime+ln.patience() || !roster.Present(s.Seat)
	s.Locked, s.Sync, s.Invite = roster.Locked, roster.Sync, roster.Invite
	return s
}

// Members lists the sealed roster by seat.
func (n *Node) Members() []Member {
	ln := n.active()
	if ln == nil {
		return nil
	}
	var members []Member
	for seat, m := range &ln.Log.Roster().Members {
		if m.Presence == wire.Vacant {
			continue
		}
		member := Member{Seat: sim.Seat(seat), ID: m.ID, Name: m.Name, Role: wire.RoleOf(sim.Seat(seat)), Away: m.Presence != wire.Present}
		if l := n.link(m.ID); l != nil {
			member.Ping, member.Loss = l.roundTrip, float64(l.loss())/1000
			member.Reached, member.Forwarded = n.alive(l), n.alive(l) && n.detours(l)
			member.Poor = l.probe.Typical > poorCost
		} else if m.ID == n.id {
			member.Reached, member.Poor = true, n.survey().Typical > poorCost
		}
		members = append(members, member)
	}
	return members
}

// Stats returns the counters.
func (n *Node) Stats() Stats { return n.stats }

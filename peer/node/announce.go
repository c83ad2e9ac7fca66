package node

import (
	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// told is what the client has been told.
type told struct {
	delivered struct {
		line  wire.Line
		frame sim.Number
	}
	// unannounced says that the roster may differ from the one announced.
	unannounced bool
	announced   struct {
		seated      bool
		joined      uint64
		host        wire.ID
		provisional bool
		invite      string
		members     [sim.MaxSeats]wire.Member
	}
}

// announce tells the client how the sealed room differs from what it was last told. Comparing
// states, rather than following commands, covers rollbacks and snapshots too.
func (n *Node) announce() {
	ln, told := n.active(), &n.announced
	if ln == nil {
		return
	}
	roster := ln.Log.Roster()
	changed := n.unannounced
	n.unannounced = false
	if changed {
		n.announceSeat(ln)
	}
	if !told.seated {
		return
	}
	if seat := ln.Log.Term().Seat(); ln.hostTerm == ln.Log.Term() && ln.Log.Sealed() > ln.Log.Base() {
		host := &roster.Members[seat]
		if host.Presence != wire.Vacant && (host.ID != told.host || told.provisional != (ln == n.aside)) {
			told.host, told.provisional = host.ID, ln == n.aside
			n.emit(HostChanged{Name: host.Name, Seat: seat, Term: ln.Log.Term(), Frame: max(ln.Log.Base()+1, ln.checkpoints[0].Digest.Frame), Provisional: told.provisional})
		}
	}
	if !changed {
		return
	}
	n.announceMembers(roster)
	if roster.Invite != told.invite {
		told.invite = roster.Invite
		n.emit(InviteChanged{Invite: roster.Invite})
	}
}

func (n *Node) announceSeat(ln *line) {
	told := &n.announced
	if ln.seat == sim.NoSeat || told.seated && told.joined == ln.member().Joined {
		return
	}
	if !told.seated {
		told.invite = ln.Log.Roster().Invite
	}
	told.seated, told.joined = true, ln.member().Joined
	n.emit(Entered{Seat: ln.seat})
}

func (n *Node) announceMembers(roster *arbiter.Roster) {
	for seat := range sim.Seat(sim.MaxSeats) {
		was, is := n.announced.members[seat], &roster.Members[seat]
		n.announced.members[seat] = *is
		tell := func(m *wire.Member, status MemberStatus) {
			n.emit(MemberChanged{Name: m.Name, Seat: seat, Status: status})
		}
		if was.Presence != wire.Vacant && (is.Presence == wire.Vacant || is.ID.Key != was.ID.Key) {
			tell(&was, Left)
			was = wire.Member{}
		}
		if was.Presence == wire.Vacant && is.Presence != wire.Vacant {
			tell(is, Joined)
			was.Presence, was.ID = wire.Present, is.ID
		}
		switch {
		case is.Presence == wire.Vacant:
		case was.Presence == wire.Present && is.Presence != wire.Present:
			tell(is, Dropped)
		case is.Presence == wire.Present && (was.Presence != wire.Present || was.ID != is.ID):
			tell(is, Returned)
		}
	}
}

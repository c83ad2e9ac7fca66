package arbiter

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// dropTime is how long a member may be silent before a bot plays for it.
	dropTime = time.Second
	// absentFrames is how long the absent stand still in provisional play.
	absentFrames = 5 * sim.Rate
	// KeepFrames is how long a seat is kept for a member who is away.
	KeepFrames sim.Number = 60 * sim.Rate
	// maxLag is how many frames behind a peer may be and still be given a seat.
	maxLag = 3 * sim.Rate / 2
)

// Greet is a host's answer to a hello. A peer that is not refused gets its seat once it has
// caught up with the log, so one that gives up halfway leaves no ghost.
func (a *Arbiter) Greet(p *Peer, hello wire.Hello) (reason wire.Reason, refused bool) {
	p.hello = nil
	if _, reason, refused = a.seatFor(p.ID, hello.Role, 0); !refused {
		p.hello = &hello
	}
	return reason, refused
}

// Greeted reports whether the peer is waiting for a seat.
func (p *Peer) Greeted() bool { return p.hello != nil }

// Welcome reports whether a host should send p the room's state.
func (a *Arbiter) Welcome(p *Peer) bool {
	return p.hello != nil || a.Log.Roster().SeatOf(p.ID) != sim.NoSeat
}

// seatFor is the seat that id has or would get, other than those in taken.
func (a *Arbiter) seatFor(id wire.ID, role wire.Role, taken wire.Seats) (seat sim.Seat, reason wire.Reason, refused bool) {
	roster := a.Log.Roster()
	if reason, expelled := roster.Expels(id); expelled {
		return sim.NoSeat, reason, true
	}
	if seat := roster.SeatOfKey(id.Key); seat != sim.NoSeat && (wire.RoleOf(seat) == role || roster.Members[seat].ID == id) {
		return seat, 0, false
	}
	if roster.Locked {
		return sim.NoSeat, wire.Locked, true
	}
	for seat := range sim.Seat(sim.MaxSeats) {
		free := roster.Members[seat].Presence == wire.Vacant && !taken.Has(seat)
		if free && wire.RoleOf(seat) == role && (role != wire.Dedicated || id.Key == roster.Creator) {
			return seat, 0, false
		}
	}
	return sim.NoSeat, wire.Full, true
}

// inStep reports whether p follows this host closely enough to play.
func (a *Arbiter) inStep(p *Peer, now time.Duration) bool {
	const stances = wire.Follows | wire.Suspects | wire.Aside | wire.Leaves
	return p == a.self || now-p.Heard < Fresh && p.Ack.Stance&stances == wire.Follows &&
		p.Ack.Tail.Term == a.Log.Term() && a.Log.Sealed()-p.Ack.Tail.End <= maxLag
}

func (a *Arbiter) nameHost() {
	if seat := a.Log.Term().Seat(); a.Log.Roster().Host != seat {
		a.change(wire.Command{Kind: wire.Host, Seat: seat})
	}
}

// keepSeat drops, returns or frees a seat if that is due, and reports whether it did.
func (a *Arbiter) keepSeat(now time.Duration, seat sim.Seat, p *Peer) bool {
	roster := a.Log.Roster()
	m := &roster.Members[seat]
	away := a.Log.Sealed() - m.Since
	command := wire.Command{Seat: seat}
	switch present := m.Presence == wire.Present; {
	case p.Ack.Is(wire.Leaves) && (!present || request(&p.offer, nextRequest(m, &p.offer)) == nil):
		command.Kind = wire.Leave
	case present && !a.silent(p, now, dropTime):
		return false
	case present && roster.Provisional:
		command.Kind = wire.Absent
	case present:
		command.Kind = wire.Drop
	case a.inStep(p, now):
		command.Kind, command.ID = wire.Return, p.ID
	case m.Presence == wire.Missing && away >= absentFrames:
		command.Kind = wire.Drop
	case away >= KeepFrames:
		command.Kind = wire.Leave
	default:
		return false
	}
	return a.change(command)
}

// seatNewcomers seats those who said hello: new members, and new runs of old ones.
func (a *Arbiter) seatNewcomers(now time.Duration) (taken wire.Seats) {
	roster := a.Log.Roster()
	for _, p := range a.peers[1:] {
		if p.hello == nil || !a.inStep(p, now) {
			continue
		}
		if roster.SeatOf(p.ID) != sim.NoSeat {
			p.hello = nil
			continue
		}
		seat, _, refused := a.seatFor(p.ID, p.hello.Role, taken)
		if refused || taken.Has(seat) {
			continue
		}
		command := wire.Command{Kind: wire.Return, Seat: seat, ID: p.ID}
		if roster.Members[seat].Presence == wire.Vacant {
			command.Kind, command.Data = wire.Join, []byte(p.hello.Name)
		}
		if a.change(command) {
			taken = taken.With(seat).With(roster.SeatOfKey(p.ID.Key))
		}
	}
	return taken
}

// found makes provisional play a room of its own once the last seat that was kept has been freed.
func (a *Arbiter) found() {
	roster := a.Log.Roster()
	if !roster.Provisional || a.Log.Sealed()-a.Log.Base() < KeepFrames || len(a.content.Commands) > 0 {
		return
	}
	for seat := range sim.Seat(sim.MaxSeats) {
		if wire.RoleOf(seat) != wire.Spectator && roster.Members[seat].Presence != wire.Vacant && !roster.Present(seat) {
			return
		}
	}
	a.add(wire.Command{Kind: wire.Found})
}

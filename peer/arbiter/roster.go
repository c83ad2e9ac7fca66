package arbiter

import (
	"errors"
	"slices"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// Why a request in the log had no effect.
var (
	ErrNotOwner  = errors.New("only the room's owner may do that")
	ErrNotHost   = errors.New("only the host may change the invite")
	ErrNoMember  = errors.New("that member is not in the room")
	ErrMalformed = errors.New("the command is malformed")
)

// Roster is who is in the room, and the room's own settings. It is computed from the log.
type Roster struct{ wire.Roster }

// Step is one frame of the log, applied.
type Step struct {
	// Frame is what the game sees of it.
	Frame   sim.Frame
	Content wire.Content
	Refused []Refusal
}

// Refusal is a request that had no effect.
type Refusal struct {
	Seat   sim.Seat
	Number uint64
	Err    error
}

// SeatOf is the seat of that run of a client, or [sim.NoSeat].
func (r *Roster) SeatOf(id wire.ID) sim.Seat {
	for seat := range r.Members {
		if m := &r.Members[seat]; m.ID.Run == id.Run && m.Presence != wire.Vacant && m.ID.Key == id.Key {
			return sim.Seat(seat)
		}
	}
	return sim.NoSeat
}

// SeatOfKey is the seat of that player in whichever run, or [sim.NoSeat].
func (r *Roster) SeatOfKey(key wire.Key) sim.Seat {
	for seat := range r.Members {
		if m := &r.Members[seat]; m.Presence != wire.Vacant && m.ID.Key == key {
			return sim.Seat(seat)
		}
	}
	return sim.NoSeat
}

// Present reports whether seat has a member who is not away.
func (r *Roster) Present(seat sim.Seat) bool {
	return seat < sim.MaxSeats && r.Members[seat].Presence == wire.Present
}

// Votes reports whether seat's member is a voter.
func (r *Roster) Votes(seat sim.Seat) bool {
	return r.Present(seat) && wire.RoleOf(seat) != wire.Spectator
}

// Voters is the voters' seats.
func (r *Roster) Voters() (seats wire.Seats) {
	for seat := range sim.Seat(sim.MaxSeats) {
		if r.Votes(seat) {
			seats = seats.With(seat)
		}
	}
	return seats
}

// Empty reports whether the room has lost every member who could host it, those away included.
func (r *Roster) Empty() bool {
	for seat := range sim.Seat(sim.MaxSeats) {
		if r.Members[seat].Presence != wire.Vacant && wire.RoleOf(seat) != wire.Spectator {
			return false
		}
	}
	return true
}

// Owner is the longest-standing player who is present, which is the creator until they go.
// A dedicated host owns the room only while no player is in it.
func (r *Roster) Owner() sim.Seat {
	owner := sim.NoSeat
	for seat := range sim.Seat(sim.MaxPlayers) {
		if r.Present(seat) && (owner == sim.NoSeat || r.Members[seat].Joined < r.Members[owner].Joined) {
			owner = seat
		}
	}
	if owner == sim.NoSeat && r.Present(sim.DedicatedSeat) {
		return sim.DedicatedSeat
	}
	return owner
}

// Expels reports whether that run of a client may never again be in the room, and why.
func (r *Roster) Expels(id wire.ID) (wire.Reason, bool) {
	if slices.Contains(r.Banned, id.Key) {
		return wire.Kicked, true
	}
	seat := r.SeatOfKey(id.Key)
	return wire.Replaced, seat != sim.NoSeat && slices.Contains(r.Members[seat].Former, id.Run)
}

// apply takes step.Content as frame n, and fills in the rest of step. A command that makes no
// sense is skipped by every peer alike, so a faulty host cannot make them differ.
func (r *Roster) apply(n sim.Number, step *Step) {
	step.Frame.Number, step.Frame.Commands, step.Refused = n, step.Frame.Commands[:0], step.Refused[:0]
	for i := range step.Content.Commands {
		command, owner := &step.Content.Commands[i], r.Owner()
		if !command.Kind.IsRequest() {
			r.decree(command, step)
		} else if r.Present(command.Seat) && command.Number <= maxLogged {
			r.Members[command.Seat].Requests = command.Number
			if err := r.grant(command, step); err != nil {
				step.Refused = append(step.Refused, Refusal{command.Seat, command.Number, err})
			}
		}
		if now := r.Owner(); now != owner && now != sim.NoSeat {
			step.tell(sim.Owner, now, nil)
		}
	}
	for seat := range step.Frame.Inputs {
		step.Frame.Inputs[seat] = sim.Input{Held: r.Members[seat].Held}
	}
	for _, move := range step.Content.Moves {
		if m := &r.Members[move.Seat]; m.Presence == wire.Present && m.Actions+move.Advance <= maxLogged {
			m.Actions += move.Advance
			m.Held = move.Input.Held
			step.Frame.Inputs[move.Seat] = move.Input
		}
	}
}

func (s *Step) tell(kind sim.Kind, seat sim.Seat, data []byte) {
	s.Frame.Commands = append(s.Frame.Commands, sim.Command{Kind: kind, Seat: seat, Data: data})
}

// decree applies a command of the host's own.
func (r *Roster) decree(c *wire.Command, step *Step) {
	m, n := &r.Members[c.Seat], step.Frame.Number
	switch {
	case c.Kind == wire.Seed && n == 1 && len(c.Data) == 8:
		step.tell(sim.Seed, 0, c.Data)
	case c.Kind == wire.Join && m.Presence == wire.Vacant:
		var former []uint32
		if old := r.SeatOfKey(c.ID.Key); old != sim.NoSeat { // a new run, in another role
			former = remember(r.Members[old].Former, r.Members[old].ID.Run, wire.MaxFormer)
			r.vacate(old, step)
		}
		if r.Joins++; r.Joins == 1 {
			r.Creator = c.ID.Key
		}
		name := wire.CleanText(string(c.Data), sim.MaxName)
		*m = wire.Member{Presence: wire.Present, ID: c.ID, Name: name, Joined: r.Joins, Since: n, Former: former}
		step.tell(sim.Join, c.Seat, []byte(name))
	case c.Kind == wire.Return && m.Presence != wire.Vacant && m.ID.Key == c.ID.Key:
		if m.ID != c.ID {
			m.Former = remember(m.Former, m.ID.Run, wire.MaxFormer)
			m.ID, m.Actions, m.Requests = c.ID, 0, 0
		}
		m.Presence, m.Since, m.Held = wire.Present, n, 0
		step.tell(sim.Return, c.Seat, nil)
	case c.Kind == wire.Leave && m.Presence != wire.Vacant:
		r.vacate(c.Seat, step)
	case c.Kind == wire.Absent && m.Presence == wire.Present:
		m.Presence, m.Since, m.Held = wire.Missing, n, 0
		step.tell(sim.Absent, c.Seat, nil)
	case c.Kind == wire.Drop && (m.Presence == wire.Present || m.Presence == wire.Missing):
		if m.Presence == wire.Present {
			m.Since = n
		}
		m.Presence, m.Held = wire.Dropped, 0
		step.tell(sim.Drop, c.Seat, nil)
	case c.Kind == wire.Host:
		r.Host = c.Seat
	case c.Kind == wire.Rank:
		r.Successors = nil
		for _, seat := range c.Data {
			if seat < sim.MaxSeats && !slices.Contains(r.Successors, sim.Seat(seat)) {
				r.Successors = append(r.Successors, sim.Seat(seat))
			}
		}
	case c.Kind == wire.Found:
		r.Provisional = false
	}
}

// grant applies a member's request.
func (r *Roster) grant(c *wire.Command, step *Step) error {
	isSwitch := len(c.Data) == 1 && c.Data[0] <= 1
	switch {
	case c.Kind == wire.Custom:
		step.tell(sim.Custom, c.Seat, c.Data)
	case c.Kind == wire.SetInvite && c.Seat != r.Host:
		return ErrNotHost
	case c.Kind == wire.SetInvite:
		r.Invite = wire.CleanText(string(c.Data), sim.MaxCommand)
	case c.Seat != r.Owner():
		return ErrNotOwner
	case c.Kind == wire.Lock && isSwitch:
		r.Locked = c.Data[0] == 1
	case c.Kind == wire.SetSync && isSwitch:
		r.Sync = wire.Sync(c.Data[0])
	case c.Kind == wire.Kick && len(c.Data) == len(wire.Key{}):
		seat := r.SeatOfKey(wire.Key(c.Data))
		if seat == sim.NoSeat {
			return ErrNoMember
		}
		r.Banned = remember(r.Banned, wire.Key(c.Data), wire.MaxBanned)
		r.vacate(seat, step)
	default:
		return ErrMalformed
	}
	return nil
}

func (r *Roster) vacate(seat sim.Seat, step *Step) {
	r.Members[seat] = wire.Member{}
	step.tell(sim.Leave, seat, nil)
}

// remember returns a new list that ends in v and holds at most limit entries.
func remember[T any](list []T, v T, limit int) []T {
	return append(slices.Clone(list[max(0, len(list)+1-limit):]), v)
}

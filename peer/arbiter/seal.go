package arbiter

import (
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// MaxLate is the most frames by which a press may be late and still happen.
	MaxLate sim.Number = sim.Rate / 2
	// neutralTime is how long a silent player's held input is repeated.
	neutralTime = 250 * time.Millisecond
	// A member's requests may take requestRate bytes a frame, about 1 kB/s, and requestBurst
	// frames' worth at once. More waits its turn, so a flood costs the others nothing.
	requestRate             = 16
	requestBurst sim.Number = 2 * sim.Rate
	// movesSize is the most that a frame's counts and moves take.
	movesSize = 2 + sim.MaxPlayers*13
)

// NextMove is what a player's offer puts in frame, when its first done actions are in the log.
// It uses up every action that is due, but stops at a press, so that two presses are never merged.
// The host seals this and the player predicts it. Advance is 0 if nothing is due.
func NextMove(offer *wire.Offer, done uint64, frame sim.Number) (move wire.Move) {
	for i := max(done+1, offer.FirstAction) - offer.FirstAction; i < uint64(len(offer.Actions)); i++ {
		action := offer.Actions[i]
		if action.Frame > frame {
			break
		}
		move.Advance, move.Input.Held = offer.FirstAction+i-done, action.Input.Held
		if action.Input.Pressed != 0 && frame-action.Frame <= MaxLate {
			move.Input.Pressed = action.Input.Pressed
			break
		}
	}
	return move
}

// Awaits reports whether a room in lockstep lacks some player's input for the next frame.
// A player who is about to be dropped is not waited for.
func (a *Arbiter) Awaits(now time.Duration) bool {
	roster := a.Log.Roster()
	if roster.Sync != wire.Lockstep {
		return false
	}
	for _, m := range roster.Members[:sim.MaxPlayers] {
		if m.Presence != wire.Present {
			continue
		}
		if p := a.Peer(m.ID); p != a.self && p.offer.Clock <= a.Log.Sealed() && !a.silent(p, now, dropTime) {
			return true
		}
	}
	return false
}

// Seal makes the next frame from the offers at hand, own among them, and waits for nobody.
func (a *Arbiter) Seal(now time.Duration, own *wire.Offer) error {
	a.self.offer = *own
	a.content.Moves, a.content.Commands = a.content.Moves[:0], a.content.Commands[:0]
	a.room = wire.MaxFrame - movesSize
	roster, frame := a.Log.Roster(), a.Log.Sealed()+1

	a.nameHost()
	// A seat that passes to a new run takes nothing more from the old one.
	taken := a.seatNewcomers(now)
	// The first seat served changes with every frame, so none can crowd the others out.
	for i := range sim.Number(sim.MaxSeats) {
		seat := sim.Seat((frame + i) % sim.MaxSeats)
		if roster.Members[seat].Presence == wire.Vacant || taken.Has(seat) {
			continue
		}
		p := a.Peer(roster.Members[seat].ID)
		if !a.keepSeat(now, seat, p) && roster.Present(seat) {
			a.takeRequests(seat, p)
			a.takeMove(now, seat, p)
		}
	}
	a.found()
	if a.rank != nil && a.add(wire.Command{Kind: wire.Rank, Data: a.rank}) {
		a.rank = nil
	}
	return a.Log.Append(a.content.Append(nil))
}

// add puts a command in the frame being made, if it fits.
func (a *Arbiter) add(c wire.Command) bool {
	size := wire.MaxCommandOverhead + len(c.Data)
	if size > a.room {
		return false
	}
	a.room -= size
	a.content.Commands = append(a.content.Commands, c)
	return true
}

// change adds a command that changes the voters or the named host, unless another change is
// pending. All the changes in one frame are one change.
func (a *Arbiter) change(c wire.Command) bool { return !a.Log.Pending() && a.add(c) }

func (a *Arbiter) takeMove(now time.Duration, seat sim.Seat, p *Peer) {
	if !seat.Plays() {
		return
	}
	m := &a.Log.Roster().Members[seat]
	move := NextMove(&p.offer, m.Actions, a.Log.Sealed()+1)
	if move.Seat = seat; move.Advance > 0 || m.Held != 0 && a.silent(p, now, neutralTime) {
		a.content.Moves = append(a.content.Moves, move)
	}
}

// nextRequest skips the numbers that the log already holds, so none is doubled.
func nextRequest(m *wire.Member, offer *wire.Offer) uint64 { return max(m.Requests, offer.Settled) + 1 }

// request is the one with that number in an offer, or nil.
func request(offer *wire.Offer, number uint64) *wire.Request {
	if number < offer.FirstRequest || number-offer.FirstRequest >= uint64(len(offer.Requests)) {
		return nil
	}
	return &offer.Requests[number-offer.FirstRequest]
}

func (a *Arbiter) takeRequests(seat sim.Seat, p *Peer) {
	frame, offer := a.Log.Sealed()+1, &p.offer
	number := nextRequest(&a.Log.Roster().Members[seat], offer)
	// The second bound undoes a debt that was run up before a pause set the frames back.
	p.paidTo = min(max(p.paidTo, frame), frame+2*requestBurst)
	for ; request(offer, number) != nil && p.paidTo < frame+requestBurst; number++ {
		request := request(offer, number)
		add := a.add
		if request.Kind == wire.Kick {
			add = a.change
		}
		if !add(wire.Command{Kind: request.Kind, Seat: seat, Number: number, Data: request.Data}) {
			return
		}
		p.paidTo += 1 + sim.Number(len(request.Data)/requestRate)
	}
}

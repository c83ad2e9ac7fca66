package node

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// MaxQueued is how many commands may wait to be confirmed.
	MaxQueued = 256
	// actionLife is how long an action is offered: far longer than a press may be late.
	actionLife = 2 * sim.Rate
)

// Why a command was not taken.
var (
	ErrQueueFull = fmt.Errorf("%d commands are waiting for the host already", MaxQueued)
	ErrEnded     = errors.New("this peer has left the room")
)

// outbox is this peer's actions and requests until they are confirmed. They are numbered, so
// each can be offered to one host after another and still enter the log once.
type outbox struct {
	firstAction uint64 // the number of actions[0]
	actions     []wire.Action
	held        uint16
	settled     uint64 // requests confirmed so far
	requests    []wire.Request
	lastRefused uint64
	offered     wire.Offer
	wasSeated   bool // in the confirmed roster
}

// Submit puts a command for the game in the log, exactly once.
func (n *Node) Submit(data []byte) error { return n.request(wire.Custom, data) }

// Kick removes a member, whose key then stays out. It is the owner's power.
func (n *Node) Kick(seat sim.Seat) error {
	ln := n.active()
	if ln == nil || seat >= sim.MaxSeats || ln.Log.Roster().Members[seat].Presence == wire.Vacant {
		return arbiter.ErrNoMember
	}
	if seat == ln.seat {
		return errors.New("the owner cannot kick themselves")
	}
	return n.ownerRequest(wire.Kick, ln.Log.Roster().Members[seat].ID.Key[:]...)
}

// Lock refuses new members, or admits them again. It is the owner's power.
func (n *Node) Lock(locked bool) error {
	if locked {
		return n.ownerRequest(wire.Lock, 1)
	}
	return n.ownerRequest(wire.Lock, 0)
}

// SetSync chooses between optimistic play and lockstep. It is the owner's power.
func (n *Node) SetSync(sync wire.Sync) error { return n.ownerRequest(wire.SetSync, byte(sync)) }

// SetInvite tells everybody where the room can now be joined. It is the host's power.
func (n *Node) SetInvite(invite string) error {
	if ln := n.active(); ln == nil || !ln.Leads() {
		return arbiter.ErrNotHost
	}
	return n.request(wire.SetInvite, []byte(invite))
}

// ownerRequest refuses early what the log would refuse later.
func (n *Node) ownerRequest(kind wire.Kind, data ...byte) error {
	if ln := n.active(); ln == nil || ln.seat == sim.NoSeat || ln.Log.Roster().Owner() != ln.seat {
		return arbiter.ErrNotOwner
	}
	return n.request(kind, data)
}

func (n *Node) request(kind wire.Kind, data []byte) error {
	switch {
	case n.leaving || n.done:
		return ErrEnded
	case len(data) > sim.MaxCommand:
		return fmt.Errorf("a command of %d bytes is longer than the limit of %d", len(data), sim.MaxCommand)
	case len(n.requests) == MaxQueued:
		return ErrQueueFull
	}
	n.requests = append(n.requests, wire.Request{Kind: kind, Data: slices.Clone(data)})
	if ln := n.active(); ln != nil && !ln.Leads() {
		n.prompt(ln)
	}
	return nil
}

// member is this peer's entry in a line's sealed roster; a vacant one if it has no seat.
func (ln *line) member() *wire.Member {
	if ln.seat == sim.NoSeat {
		return &wire.Member{}
	}
	return &ln.Log.Roster().Members[ln.seat]
}

// unsealed is the actions that are not in a line's log.
func (n *Node) unsealed(ln *line) []wire.Action {
	return n.actions[min(max(ln.member().Actions+1, n.firstAction)-n.firstAction, uint64(len(n.actions))):]
}

// act takes this player's input for a frame. Only a change is an action.
func (n *Node) act(ln *line, frame sim.Number, input sim.Input) {
	// The host lets go of a silent player's controls, so the log may disagree with the last action.
	if m := ln.member(); m.Presence == wire.Present && len(n.unsealed(ln)) == 0 {
		n.held = m.Held
	}
	if input.Pressed == 0 && input.Held == n.held {
		return
	}
	if input.Pressed != 0 {
		n.stats.Presses++
	}
	if len(n.actions) == wire.MaxActions {
		n.giveUp(1)
	}
	if len(n.actions) > 0 {
		frame = max(frame, n.actions[len(n.actions)-1].Frame)
	}
	n.actions, n.held = append(n.actions, wire.Action{Frame: frame, Input: input}), input.Held
	ln.prompt = ln.prompt || !ln.Leads()
}

// expire gives up the actions that are too old to matter.
func (n *Node) expire() {
	for len(n.actions) > 0 && n.actions[0].Frame < n.opened-actionLife {
		n.giveUp(1)
	}
}

func (n *Node) giveUp(count int) {
	for i, action := range n.actions[:count] {
		if action.Input.Pressed != 0 && n.aside == nil && n.firstAction+uint64(i) > n.main.member().Actions {
			n.stats.LostPresses++
		}
	}
	n.forgetActions(count)
}

func (n *Node) forgetActions(count int) {
	n.actions, n.firstAction = slices.Delete(n.actions, 0, count), n.firstAction+uint64(count)
}

// settle forgets what the main line has confirmed, by step or, without one, by a jump.
func (n *Node) settle(step *arbiter.Step) {
	roster := n.main.Log.ConfirmedRoster()
	seat := roster.SeatOf(n.id)
	if seat == sim.NoSeat {
		n.seatLost()
		return
	}
	n.wasSeated = true
	m := &roster.Members[seat]
	if m.Requests > n.settled {
		n.requests = slices.Delete(n.requests, 0, int(min(m.Requests-n.settled, uint64(len(n.requests)))))
		n.settled = m.Requests
	}
	if m.Actions < n.firstAction {
		return
	}
	count := int(min(m.Actions+1-n.firstAction, uint64(len(n.actions))))
	for i, action := range n.actions[:count] {
		switch {
		case step == nil || !seat.Plays() || action.Input.Pressed == 0:
		case i < count-1 || step.Frame.Inputs[seat].Pressed == 0:
			n.stats.LostPresses++
		case step.Frame.Number > action.Frame:
			n.stats.LatePresses++
		}
	}
	n.forgetActions(count)
	n.firstAction = m.Actions + 1 // which it is already, unless a host made actions up
}

// seatLost gives up the requests of a peer that was away until its seat expired. The count of
// those in the log went with the seat, so offering them again could double them.
func (n *Node) seatLost() {
	if !n.wasSeated {
		return
	}
	n.wasSeated = false
	n.refuseRequests(n.settled, "this peer lost its seat before the command was confirmed")
}

// refuseRequests gives up every request, and tells the client of those whose numbers are above done.
func (n *Node) refuseRequests(done uint64, reason string) {
	first := n.settled + 1
	n.settled, n.requests = n.settled+uint64(len(n.requests)), nil
	for number, last := max(first, done+1), n.settled; number <= last; number++ {
		n.refused(number, reason)
	}
}

// refused tells the client once, although a request may be refused in provisional play and again after it.
func (n *Node) refused(number uint64, reason string) {
	if number > n.lastRefused {
		n.lastRefused = number
		n.emit(CommandRefused{Reason: reason})
	}
}

// offer is what this peer wants in a line, with as many requests as fit in room bytes.
// It is valid until the outbox changes.
func (n *Node) offer(ln *line, room int) *wire.Offer {
	o := &n.offered
	*o = wire.Offer{Clock: n.opened + sim.Number(n.delay), FirstAction: n.firstAction, Actions: n.actions, Settled: n.settled}
	if ln == n.aside {
		// Nothing replaces a provisional frame, so what is sealed there need not be offered again.
		o.Actions = n.unsealed(ln)
		o.FirstAction += uint64(len(n.actions) - len(o.Actions))
	}
	o.FirstRequest = max(ln.member().Requests, n.settled) + 1
	waiting := n.requests[min(o.FirstRequest-1-n.settled, uint64(len(n.requests))):]
	const requestOverhead = 3
	for i, r := range waiting[:min(len(waiting), wire.MaxRequests)] {
		if room -= len(r.Data) + requestOverhead; room < 0 {
			break
		}
		o.Requests = waiting[:i+1]
	}
	return o
}

func (n *Node) addOffer(ln *line) {
	n.out.Offer = *n.offer(ln, 0)
	n.out.Parts |= wire.HasOffer
	if len(n.requests) > 0 {
		n.out.Offer = *n.offer(ln, n.room()-wire.SegmentOverhead)
	}
	n.out.Offer.Interval = n.ackInterval(ln)
}

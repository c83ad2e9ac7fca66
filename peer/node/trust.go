package node

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// deposeTime is how long a guest votes against a host. If no other has been elected by then,
	// the rest did not go along.
	deposeTime = time.Second
	// withholdFrames is how many frames a host that hears a guest may seal without anything of what it offers.
	withholdFrames = 5 * sim.Rate / 2
	// A host that does not answer is accused once one witness, which hears both sides, has said
	// so witnessCount times over witnessTime. Loss does not pick its packets that well.
	witnessCount = 20
	witnessTime  = 3 * time.Second
	// maxAccuserTrip is the slowest link over which a host is expected to serve a guest.
	maxAccuserTrip = 700 * time.Millisecond
	// maxShunned is how many keys are remembered. Past it, accusations are not heeded.
	maxShunned = 256
)

// trust is what this peer holds against hosts.
//
// A guest can tell that its inputs were altered or withheld, but cannot prove it. So each
// player is believed once: the host loses the role, and both go to the end of the order of
// successors. A liar gains one change of host, which costs the room nothing.
type trust struct {
	accusers, shunned []wire.Key

	accused      wire.ID // by this peer, which says so until accusesUntil
	accusesUntil time.Duration
	ousted       *link
	oustedUntil  time.Duration

	// waited is how many frames have come, up to frame watched, since the log's count of this
	// peer's actions and requests became serial.
	waited, watched sim.Number
	serial          uint64

	repairing  bool
	finding    finding
	foundSince time.Duration
}

// testimony is how often, and over what time, a peer has said that it hears both this one and a host.
type testimony struct {
	witnessedOf                 *link
	witnessed                   int
	witnessedSince, witnessedAt time.Duration
}

// known reports whether l leads to a member who could host, or to a host for whom one vouches.
func (n *Node) known(l *link) bool {
	for _, ln := range [...]*line{n.main, n.aside} {
		if ln == nil {
			continue
		}
		if seat := ln.Log.Roster().SeatOfKey(l.id.Key); l == ln.host || seat != sim.NoSeat && wire.RoleOf(seat) != wire.Spectator {
			return true
		}
	}
	return n.active() == nil || n.now-l.introduced < fresh
}

// credible reports whether to take frames from l. A stranger may have joined while this peer
// was away, unless the room is locked.
func (n *Node) credible(l *link) bool { return n.known(l) || !n.active().Log.Roster().Locked }

// expelled reports whether l leads to a peer that was kicked or replaced, which is only told so.
func (n *Node) expelled(l *link) bool {
	if n.main == nil {
		return false
	}
	_, expelled := n.main.Log.ConfirmedRoster().Expels(l.id)
	return expelled
}

// audit checks a sealed frame against what this player did.
func (n *Node) audit(step *arbiter.Step) {
	ln := n.main
	for _, move := range step.Content.Moves {
		if move.Seat == ln.seat && ln.Log.Roster().Present(ln.seat) && step.Frame.Number > ln.Log.Base() &&
			ln.hostTerm == ln.Log.Term() && !n.honest(move, ln.member().Actions, step.Frame.Number) {
			n.accuse(ln.host, "altering this player's inputs")
		}
	}
}

// honest reports whether move, which took this player's count of actions to last, is one that
// its offer allows. A move of actions that have been given up cannot be checked.
func (n *Node) honest(move wire.Move, last uint64, frame sim.Number) bool {
	switch {
	case move.Advance == 0:
		return move.Input == sim.Input{}
	case last < n.firstAction:
		return true
	case last >= n.firstAction+uint64(len(n.actions)):
		return false
	}
	offer := wire.Offer{FirstAction: n.firstAction, Actions: n.actions[:last+1-n.firstAction]}
	due := arbiter.NextMove(&offer, last-move.Advance, frame)
	return due.Advance == move.Advance && due.Input == move.Input
}

// watchService accuses a host that hears this peer and still takes nothing from it.
func (n *Node) watchService() {
	ln := n.main
	m := ln.member()
	// A return or a kick has to wait for a pending change; an action does not.
	present, asks := m.Presence == wire.Present, max(m.Requests, n.settled) < n.settled+uint64(len(n.requests))
	waiting := present && len(n.unsealed(ln)) > 0 || (!present || asks) && !ln.Log.Pending()
	serial := m.Actions + m.Requests
	// Frames that come in a heap were sealed while this peer was away.
	n.waited += min(max(ln.Log.Sealed()-n.watched, 0), sim.FramesIn(idleInterval))
	n.watched = ln.Log.Sealed()
	if !waiting || serial != n.serial || ln.seat == sim.NoSeat || ln.Leads() || !n.hears(ln) ||
		n.leaving || ln.host.roundTrip > maxAccuserTrip {
		n.waited, n.serial = 0, serial
	}
	if n.waited > withholdFrames {
		n.accuse(ln.host, "withholding this player's inputs")
	}
}

// witness counts a peer's word that it hears both this one and the host, to which it forwards.
func (n *Node) witness(witness, host *link, p *wire.Packet) {
	if n.main == nil || p.Line != n.main.id || p.Ack.Is(wire.Suspects) || p.Delay > 2*searchGap || witness.roundTrip > maxAccuserTrip {
		return
	}
	if witness.witnessed == 0 || witness.witnessedOf != host || n.now-witness.witnessedAt > time.Second {
		witness.witnessed, witness.witnessedOf, witness.witnessedSince = 0, host, n.now
	}
	witness.witnessed++
	witness.witnessedAt = n.now
	if witness.witnessed >= witnessCount && n.now-witness.witnessedSince >= witnessTime {
		n.accuse(host, "ignoring what a witness forwarded")
	}
}

// answered clears what witnesses have said of a host.
func (n *Node) answered(host *link) {
	if n.main == nil || !n.main.Suspects() {
		return
	}
	for _, l := range n.links {
		if l.witnessedOf == host {
			l.witnessed = 0
		}
	}
}

func (n *Node) accuse(host *link, of string) {
	if host != nil && n.believe(n.id, host.id) {
		n.accused, n.accusesUntil = host.id, n.now+deposeTime
		n.voted = true
		n.emit(Accused{Host: host.id, Of: of})
		n.depose(host)
	}
}

// receiveAccusation only ever changes this peer's vote, so it takes a quorum that has heard the
// accusation to depose a host, and that quorum will not believe the accuser again.
func (n *Node) receiveAccusation(accuser *link, accused wire.ID) {
	if host := n.main.host; n.believe(accuser.id, accused) && host != nil && host.id == accused {
		n.depose(host)
	}
}

// believe spends a player's one accusation. With two voters the host is a quorum alone, and
// cannot be deposed.
func (n *Node) believe(accuser, accused wire.ID) bool {
	roster := n.main.Log.Roster()
	seat := roster.SeatOf(accuser)
	if !seat.Plays() || roster.Voters().Len() < 3 || slices.Contains(n.accusers, accuser.Key) || len(n.shunned) >= maxShunned {
		return false
	}
	n.accusers, n.shunned = append(n.accusers, accuser.Key), append(n.shunned, accuser.Key)
	if roster.SeatOf(accused) == n.main.Log.Term().Seat() {
		n.shunned = append(n.shunned, accused.Key)
	}
	return true
}

func (n *Node) depose(host *link) {
	n.ousted, n.oustedUntil, n.urgent = host, n.now+deposeTime, true
}

// objects reports whether this peer votes against a host that it hears. It plays on meanwhile,
// so if too few agree, that has cost nothing.
func (n *Node) objects(ln *line) bool {
	return ln == n.main && ln.host == n.ousted && n.now < n.oustedUntil
}

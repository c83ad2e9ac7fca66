package node

import (
	"cmp"
	"fmt"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// leaveTime is how long a quitter stays for its leave to be confirmed.
	leaveTime = time.Second
	// lingerTime is how long a host that has lost its seat stays to pass the last frames on.
	lingerTime = 300 * time.Millisecond
	// desertedTime is how long a peer that cannot host waits for one that can.
	desertedTime = 65 * time.Second
	// helloTime is how long a member is without a host before it wonders whether it still has its seat.
	helloTime = 300 * time.Millisecond
	// refusalTime is how long a member is without a host before it takes another member's word that it is out.
	refusalTime = 2 * time.Second
)

// membership is this peer's coming and going.
type membership struct {
	leaving, reluctant, done bool
	leaveBy                  time.Duration
	inRoomAt                 time.Duration // when it last heard a host
	lingerUntil              time.Duration
}

// Leave quits politely: a host hands over, and the node ends once its leave is confirmed.
func (n *Node) Leave() {
	if n.leaving {
		return
	}
	n.leaving, n.leaveBy, n.voted = true, n.now+leaveTime, true
	for _, ln := range [...]*line{n.main, n.aside} {
		if ln != nil {
			ln.Leave()
			n.prompt(ln)
		}
	}
	n.urgent = true
}

func (n *Node) wantsSeat() bool {
	ln := n.main
	return !n.leaving && (ln == nil || ln.seat == sim.NoSeat || n.silence(ln) > helloTime)
}

func (n *Node) receiveHello(l *link, hello *wire.Hello) {
	n.urgent = n.urgent || n.now-l.greeted > fresh
	l.greeted = n.now
	ln := n.active()
	if ln == nil {
		return
	}
	if n.main != nil {
		// That is confirmed, so it needs no host to say so.
		if reason, expelled := n.main.Log.ConfirmedRoster().Expels(l.id); expelled {
			n.refuse(n.main, l, reason)
			return
		}
	}
	if !ln.Leads() {
		l.answer = l.answer || n.hears(n.active()) && ln == n.main
		return
	}
	reason, refused := wire.OtherRules, true
	if hello.Rules == n.hello.Rules {
		reason, refused = ln.Greet(ln.Peer(l.id), *hello)
	}
	if refused {
		n.refuse(ln, l, reason)
	}
}

func (n *Node) refuse(ln *line, l *link, reason wire.Reason) {
	n.begin(ln.id)
	n.out.Parts, n.out.Refusal = wire.HasRefusal, wire.Refusal{Reason: reason, Rules: n.hello.Rules}
	n.send(l)
}

func (n *Node) receiveRefusal(ln *line, l *link, refusal *wire.Refusal) {
	if !n.wantsSeat() || refusal.Reason < wire.Kicked || !n.known(l) {
		return
	}
	// A line that this peer does not have may only be out of date, so its word counts
	// only for a peer that has nowhere else to play, or that is alone and has been kicked there.
	if ln == nil && refusal.Reason == wire.Kicked && n.aside != nil && n.aside.groupSize() == 1 {
		ln = n.main
	}
	if n.main == nil || ln != nil && l == ln.host || n.silence(cmp.Or(ln, n.active())) > refusalTime {
		n.end(refusal.Reason, refusal.Rules)
	}
}

// checkEnd ends the node when the confirmed roster says so, or when waiting has become pointless.
func (n *Node) checkEnd() {
	ln := n.active()
	if n.hearsHost() {
		n.inRoomAt = n.now
	}
	if ln != nil && ln.Leads() && len(n.links) > 0 && ln.seat != sim.NoSeat {
		n.lingerUntil = n.now + lingerTime
	}
	switch {
	case n.leaving && (ln == nil || n.now >= n.leaveBy):
		n.end(wire.Left, "")
	case n.now-n.inRoomAt > desertedTime:
		n.end(wire.Deserted, "")
	case ln == nil || n.now < n.lingerUntil && (ln.Leads() || ln.resigned == ln.Log.Term()):
	default:
		roster := ln.Log.ConfirmedRoster()
		if reason, expelled := roster.Expels(n.id); expelled {
			n.end(reason, "")
		} else if n.leaving && ln.seat == sim.NoSeat && roster.SeatOf(n.id) == sim.NoSeat {
			n.end(wire.Left, "")
		} else if n.cfg.Role == wire.Spectator && roster.Empty() {
			n.end(wire.Deserted, "")
		}
	}
}

func (n *Node) end(reason wire.Reason, roomRules string) {
	if n.done {
		return
	}
	n.deliverAside()
	var done uint64
	if n.aside != nil {
		done = n.aside.member().Requests
	}
	n.leaving = true // so that the client cannot submit them again
	n.refuseRequests(done, "this peer was out of the room before the command was confirmed")
	message := [...]string{
		wire.Left:       "you left the room",
		wire.Deserted:   "nobody is left who could host the room",
		wire.Kicked:     "the room's owner removed you",
		wire.Replaced:   "another client with your key has taken your seat",
		wire.Full:       "the room is full",
		wire.Locked:     "the room is locked",
		wire.OtherRules: fmt.Sprintf("the room runs %s, and this client runs %s", roomRules, n.hello.Rules),
	}[reason]
	n.emit(Ended{Reason: reason, Message: message})
	n.done = true
}

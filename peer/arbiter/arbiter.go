// Package arbiter decides what is in a room's log, and who may add to it.
//
// It holds the frame log, the roster that the log defines, the election of a host, and the
// host's choice of each frame's content. It has no clock and sends nothing: its caller reports
// what it heard and when, and asks what to say.
package arbiter

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// Never is a time before all others, from which a subtraction does not overflow.
const Never = time.Duration(-1 << 62)

// Links is what the arbiter knows of the network.
type Links interface {
	RoundTrip(wire.ID) time.Duration
	// Alive is false for a peer that has long been silent.
	Alive(wire.ID) bool
	// Shunned is true for a peer that should host only if nobody else can.
	Shunned(wire.ID) bool
}

// Peer is what one other peer has said about this log.
type Peer struct {
	ID wire.ID
	// Ack is the newest, Heard when it came, and Order its place among all that the peer has sent.
	Ack   wire.Ack
	Heard time.Duration
	Order uint64

	offer    wire.Offer
	offered  time.Duration
	attended time.Duration // when it last played here rather than provisionally
	hello    *wire.Hello
	acked    wire.Tail  // the last that it has acknowledged
	vote     wire.Tail  // its tail when it voted for this peer...
	voted    wire.Term  // ...in this term
	raises   int        // how often it has led this peer to a higher term since the host fell silent
	paidTo   sim.Number // the frame until which its requests have used up their share
}

// Arbiter is one peer's part in keeping one line's log.
type Arbiter struct {
	Log *Log

	self   *Peer
	peers  []*Peer // self is the first
	links  Links
	random *rand.Rand

	election
	office
}

// New makes an arbiter that follows log.
func New(self wire.ID, log *Log, links Links, random *rand.Rand) *Arbiter {
	a := &Arbiter{Log: log, links: links, random: random}
	a.self = a.Peer(self)
	a.renewed = Never
	return a
}

// Peer returns the record of id, which is blank if nothing was heard from it.
func (a *Arbiter) Peer(id wire.ID) *Peer {
	for _, p := range a.peers {
		if p.ID.Run == id.Run && p.ID.Key == id.Key {
			return p
		}
	}
	p := &Peer{ID: id, Heard: Never, offered: Never, attended: Never}
	a.peers = append(a.peers, p)
	return p
}

// Forget frees the record of a peer that is gone.
func (a *Arbiter) Forget(id wire.ID) {
	a.peers = slices.DeleteFunc(a.peers, func(p *Peer) bool { return p.ID == id && p != a.self })
}

// Seat is this peer's in the sealed roster, or [sim.NoSeat].
func (a *Arbiter) Seat() sim.Seat { return a.Log.Roster().SeatOf(a.self.ID) }

// Hear records a peer's ack, which must be newer than its last.
func (a *Arbiter) Hear(now time.Duration, p *Peer, ack *wire.Ack) {
	p.Ack, p.Heard = *ack, now
	if ack.Promised <= ack.Tail.Term {
		p.acked = ack.Tail
	}
	if ack.Is(wire.Backs) && ack.Promised != p.voted {
		p.voted, p.vote = ack.Promised, ack.Tail
	}
}

// These keep a liar's numbers of actions and requests so far below the wire's limit that a frame
// can hold any offered number, and an offer can go on from any logged one.
const (
	maxOffered = wire.MaxCount >> 4
	maxLogged  = maxOffered >> 1
)

// HearOffer records the offer that came with a peer's newest ack. It keeps a copy.
func (a *Arbiter) HearOffer(now time.Duration, p *Peer, offer *wire.Offer) {
	if max(offer.FirstAction, offer.FirstRequest, offer.Settled) > maxOffered {
		return
	}
	actions, requests := p.offer.Actions[:0], p.offer.Requests[:0]
	p.offer, p.offered = *offer, now
	p.offer.Actions = append(actions, offer.Actions...)
	for _, r := range offer.Requests {
		requests = append(requests, wire.Request{Kind: r.Kind, Data: slices.Clone(r.Data)})
	}
	p.offer.Requests = requests
	if !p.Ack.Is(wire.Aside) {
		p.attended = now
	}
}

// Ack is where this peer stands, as told to receiver.
func (a *Arbiter) Ack(receiver wire.ID) wire.Ack {
	ack := wire.Ack{Tail: a.Log.Tail(), Confirmed: a.Log.Confirmed(), Promised: a.Promised(), Staged: a.Log.Staged()}
	if a.suspects {
		ack.Stance |= wire.Suspects
	}
	if candidate, ok := a.Candidate(); ok && candidate == receiver {
		ack.Stance |= wire.Backs
	} else if ok && candidate == a.self.ID {
		ack.Stance |= wire.Stands
	}
	return ack
}

// quorum reports whether the voters for whom holds is true are a quorum of every roster that counts.
func (a *Arbiter) quorum(holds func(*Peer) bool) bool {
	return a.Log.Quorum(func(id wire.ID) bool { return holds(a.Peer(id)) })
}

package arbiter

import (
	"encoding/binary"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// AckInterval is how often a guest sends in a fight. One that sends less often is given more time.
	AckInterval = 50 * time.Millisecond
	// maxInterval is the longest interval for which a guest is given more time.
	maxInterval = 300 * time.Millisecond
	// supportTime is how long a host goes on without hearing a quorum.
	supportTime = 500 * time.Millisecond
	// maxUnconfirmed is how many frames a host seals without confirming any.
	maxUnconfirmed = 5 * sim.Rate
	// gatherTime is how long a new host waits for the inputs of survivors that have not voted yet.
	gatherTime = 100 * time.Millisecond
)

// office is what a peer keeps while it hosts.
type office struct {
	leads   bool
	began   time.Duration
	rank    []byte // an order of successors that is not in the log yet
	content wire.Content
	room    int // bytes left in the frame being made
}

// Leads reports whether this peer is the host.
func (a *Arbiter) Leads() bool { return a.leads }

// Tenure is how long it has been.
func (a *Arbiter) Tenure(now time.Duration) time.Duration { return now - a.began }

// Open seals a room's first frame, with this peer as its creator and host.
func (a *Arbiter) Open(now time.Duration, hello wire.Hello, invite string, seed uint64) error {
	var seat sim.Seat
	if hello.Role == wire.Dedicated {
		seat = sim.DedicatedSeat
	}
	first := wire.Content{Commands: []wire.Command{
		{Kind: wire.Seed, Data: binary.LittleEndian.AppendUint64(nil, seed)},
		{Kind: wire.Join, Seat: seat, ID: a.self.ID, Data: []byte(hello.Name)},
		{Kind: wire.Host, Seat: seat},
		{Kind: wire.SetInvite, Seat: seat, Data: []byte(invite)},
	}}
	if err := a.Log.Append(first.Append(nil)); err != nil {
		return err
	}
	a.Log.Begin(wire.NewTerm(1, seat))
	a.Log.Confirm(a.Log.Sealed())
	a.leads, a.began = true, now
	return nil
}

// TakeOver begins the term that this peer has won. The old host is dropped at once, unless it
// is still talking, and so is a voter that has missed all of a long election. Everybody else gets
// the usual time to be heard.
func (a *Arbiter) TakeOver(now time.Duration, talking func(wire.ID) bool) {
	roster, old := a.Log.Roster(), a.Log.Term().Seat()
	a.Log.Begin(a.promised)
	a.Assume(now, func(id wire.ID) bool {
		if p := a.Peer(id); roster.SeatOf(id) != old {
			return now-max(p.Heard, a.searchedAt) < dropTime+a.links.RoundTrip(id)
		}
		return searching(a.Peer(id), now) || talking(id)
	})
}

// Assume makes this peer the host of its log as it stands. Members for whom expected is false
// are taken to have been silent for long.
func (a *Arbiter) Assume(now time.Duration, expected func(wire.ID) bool) {
	a.leads, a.suspects, a.began, a.rank = true, false, now, nil
	for _, m := range &a.Log.Roster().Members {
		if m.Presence != wire.Present {
			continue
		}
		if p := a.Peer(m.ID); expected(m.ID) {
			p.attended = now + a.links.RoundTrip(m.ID) // it cannot answer this host any sooner
		} else {
			p.attended = Never
		}
	}
}

// Yield gives up the role to a host that was elected meanwhile.
func (a *Arbiter) Yield() { a.leads = false }

// Excuse forgives everybody's silence for a time in which this peer itself was not running.
func (a *Arbiter) Excuse(pause time.Duration) {
	a.miss(pause)
	for _, p := range a.peers {
		p.attended += pause
	}
}

// Gathered reports whether a new host may fill the gap that the old one left: it has every
// survivor's inputs, or has waited long enough for them.
func (a *Arbiter) Gathered(now time.Duration) bool {
	if a.Tenure(now) >= gatherTime {
		return true
	}
	for _, m := range a.Log.Roster().Members[:sim.MaxPlayers] {
		if m.Presence != wire.Present {
			continue
		}
		if p := a.Peer(m.ID); p != a.self && !a.silent(p, now, dropTime) && now-p.offered > 2*gatherTime {
			return false
		}
	}
	return true
}

// silent reports whether p has not played here for limit, or for longer if it sends rarely.
func (a *Arbiter) silent(p *Peer, now, limit time.Duration) bool {
	slack := 3 * max(0, min(p.offer.Interval, maxInterval)-AckInterval)
	return p != a.self && now-p.attended > limit+slack
}

// Supported reports whether a host may go on: it is still a voter, and a quorum plays with it.
func (a *Arbiter) Supported(now time.Duration) bool {
	if a.Log.Roster().Provisional {
		return true
	}
	// The last voter to leave has nobody to hand over to, and sees its own leave through.
	return (a.Log.Roster().Votes(a.Seat()) || a.Log.current.count == 0) &&
		a.Log.Sealed()-max(a.Log.Confirmed(), a.Log.Base()) < maxUnconfirmed &&
		a.quorum(func(p *Peer) bool { return !a.silent(p, now, supportTime) })
}

// Tally confirms what a quorum has acknowledged in this host's term.
func (a *Arbiter) Tally() {
	if a.Promised() == a.Log.Term() {
		a.self.acked = a.Log.Tail()
	}
	term := a.Log.Term()
	for n := a.Log.Confirmed() + 1; n <= a.Log.Sealed(); n++ {
		if !a.quorum(func(p *Peer) bool { return p.acked.Term == term && p.acked.End >= n }) {
			return
		}
		a.Log.Confirm(n)
	}
}

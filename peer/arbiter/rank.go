package arbiter

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// Standings is each seat's latest report of its links; nil where there is none.
type Standings [sim.MaxSeats]*wire.Probe

// Rank is called by a host now and then, and puts a better order of successors in the log.
// It starts from the present order and moves a seat only past one that is clearly worse,
// so that noise changes nothing.
func (a *Arbiter) Rank(standings *Standings) {
	before := slices.DeleteFunc(a.Order(), func(seat sim.Seat) bool { return seat == a.Seat() })
	order := slices.Clone(before)
	for i := range order {
		for j := i; j > 0 && a.outranks(standings, order[j], order[j-1]); j-- {
			order[j], order[j-1] = order[j-1], order[j]
		}
	}
	if !slices.Equal(order, before) {
		a.rank = nil
		for _, seat := range order {
			a.rank = append(a.rank, byte(seat))
		}
	}
}

func (a *Arbiter) outranks(standings *Standings, x, y sim.Seat) bool {
	p, q, members := standings[x], standings[y], &a.Log.Roster().Members
	switch {
	case p == nil || a.links.Shunned(members[x].ID):
		return false
	case q == nil || a.links.Shunned(members[y].ID):
		return true
	case a.unreached(p, x) != a.unreached(q, y) && max(p.Class, q.Class) < wire.ClassReluctant:
		return a.unreached(p, x) < a.unreached(q, y)
	case class(p, x) != class(q, y):
		return class(p, x) < class(q, y)
	}
	return (p.Worst+p.Typical)*5/4+20*time.Millisecond < q.Worst+q.Typical
}

// class takes the word "dedicated" only from the dedicated seat.
func class(p *wire.Probe, seat sim.Seat) wire.Class {
	if seat == sim.DedicatedSeat {
		return p.Class
	}
	return max(p.Class, wire.ClassDesktop)
}

// unreached counts the other voters with which seat has no working link.
func (a *Arbiter) unreached(p *wire.Probe, seat sim.Seat) int {
	return (a.Log.Roster().Voters() &^ p.Reach.With(seat)).Len()
}

// clearlyWorse compares two peers' typical links. One bad guest leaves the others' typical
// link as it was, so it cannot make a healthy host look bad.
func clearlyWorse(p, q *wire.Probe) bool { return p.Typical > q.Typical*3/2+60*time.Millisecond }

// Heir is the successor to which this host would hand over, or [sim.NoSeat].
func (a *Arbiter) Heir(now time.Duration) sim.Seat {
	for _, seat := range a.Order() {
		if p := a.Peer(a.Log.Roster().Members[seat].ID); p != a.self && a.inStep(p, now) {
			return seat
		}
	}
	return sim.NoSeat
}

// Better reports why the room would be better off under heir: it is preferred as a kind of
// machine, or its links are clearly better. It must reach everybody that this host does.
func (a *Arbiter) Better(standings *Standings, heir sim.Seat) (preferred, faster bool) {
	seat := a.Seat()
	if heir == sim.NoSeat || seat == sim.NoSeat || standings[heir] == nil ||
		a.links.Shunned(a.Log.Roster().Members[heir].ID) {
		return false, false
	}
	own, other := standings[seat], standings[heir]
	if a.unreached(other, heir) > a.unreached(own, seat) || other.Class == wire.ClassReluctant {
		return false, false
	}
	preferred = own.Class == wire.ClassReluctant || heir == sim.DedicatedSeat && !clearlyWorse(other, own)
	// It takes two voters' word, since one can report what it likes, or ignore whoever hosts.
	better := 0
	for other, standing := range standings {
		if standing != nil && a.Log.Roster().Votes(sim.Seat(other)) && clearlyWorse(own, standing) {
			better++
		}
	}
	return preferred, better >= 2 && clearlyWorse(own, other) || a.unreached(own, seat)-a.unreached(other, heir) >= 2
}

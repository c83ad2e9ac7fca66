package arbiter

import (
	"slices"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// Fresh is how long a vote counts as a sign of life. Voters repeat theirs more often.
	Fresh = 350 * time.Millisecond
	// renewalGap is the least time between two renewals of a host's term.
	renewalGap = time.Second
	// retryWait grows with each candidate that answered and did not win, up to maxRetries times.
	retryWait  = 100 * time.Millisecond
	maxRetries = 5
	// maxRaises stops one liar from outbidding every candidate before it can win.
	maxRaises = 4
	// A term is plausible up to baseLeap above the tail's, and frameLeap more for each frame's
	// time since that began. So a liar cannot use up the terms, and a peer that it has pushed
	// to the limit is within everybody's a moment later.
	baseLeap, frameLeap = 1024, 64
	// shunRetries is how many candidates must fail before a peer backs one that it shuns.
	shunRetries = 2
)

// election is this peer's vote.
type election struct {
	promised   wire.Term
	candidate  wire.ID // whom it is for: a seat can change hands, so the term does not say
	suspects   bool
	searchedAt time.Duration // when that began
	votedAt    time.Duration
	retries    int
	retryAt    time.Duration
	renewed    time.Duration
	// unseen is the time, during the term unseenIn, for which this peer's log has no frames.
	unseen     time.Duration
	unseenIn   wire.Term
	campaigned time.Duration
}

// Promised is the highest term that this peer has voted for or followed. It acknowledges
// nothing from an older one.
func (a *Arbiter) Promised() wire.Term { return max(a.promised, a.Log.Term()) }

// Candidate is the peer that has this one's vote, if that election is still open.
func (a *Arbiter) Candidate() (wire.ID, bool) { return a.candidate, a.promised > a.Log.Term() }

// Suspects reports whether this peer is looking for a new host.
func (a *Arbiter) Suspects() bool { return a.suspects }

// Trust ends the search: this peer hears a host. Its promise stands.
func (a *Arbiter) Trust() { a.suspects = false }

// Campaign is called on every tick while no host is heard, and on every vote that arrives.
// It reports whether this peer's vote changed. patience is how long, beyond a round trip,
// a candidate may take to answer.
func (a *Arbiter) Campaign(now, patience time.Duration) bool {
	before, first := a.promised, !a.suspects
	if first {
		a.beginSearch(now)
	}
	a.miss(now - a.campaigned)
	a.campaigned = now
	if seat := a.Seat(); seat != sim.NoSeat && wire.RoleOf(seat) == wire.Spectator {
		return first
	}
	switch {
	case a.joinHighest(now):
	case first:
		a.voteFor(now, a.firstChoice())
	case a.candidateFailed(now, patience):
		a.voteFor(now, a.nextChoice(now))
	}
	return first || a.promised != before
}

func (a *Arbiter) beginSearch(now time.Duration) {
	a.leads, a.suspects, a.retries, a.searchedAt, a.campaigned = false, true, 0, now, now
	a.restartWait(now)
	for _, p := range a.peers {
		p.raises = 0
	}
}

func (a *Arbiter) restartWait(now time.Duration) {
	wait := retryWait * time.Duration(1+a.retries)
	a.votedAt = now
	a.retryAt = now + 3*a.links.RoundTrip(a.candidate) + wait + time.Duration(a.random.Int64N(int64(wait)))
}

// voteFor votes for seat in a new term, unless it has this peer's vote already.
func (a *Arbiter) voteFor(now time.Duration, seat sim.Seat) {
	if seat == sim.NoSeat {
		return
	}
	id := a.Log.Roster().Members[seat].ID
	if candidate, ok := a.Candidate(); !ok || candidate != id {
		a.promise(now, a.Promised().Next(seat), id)
	}
}

func (a *Arbiter) promise(now time.Duration, term wire.Term, candidate wire.ID) {
	a.promised, a.candidate = term, candidate
	a.restartWait(now)
}

func (a *Arbiter) outbids(term wire.Term) bool { return term > a.Promised() && a.Plausible(term) }

// Plausible reports whether there has been time for enough elections to reach term.
func (a *Arbiter) Plausible(term wire.Term) bool {
	frames := max(0, a.Log.Sealed()-a.Log.Base())
	if a.unseenIn == a.Log.Term() {
		frames += sim.FramesIn(a.unseen)
	}
	return term.Number() <= a.Log.Term().Number()+baseLeap+frameLeap*uint64(frames)
}

func (a *Arbiter) miss(d time.Duration) {
	if a.unseenIn != a.Log.Term() {
		a.unseen, a.unseenIn = 0, a.Log.Term()
	}
	a.unseen += d
}

func searching(p *Peer, now time.Duration) bool {
	return p.Ack.Is(wire.Suspects) && now-p.Heard < Fresh
}

// joinHighest backs the highest term that another voter backs.
func (a *Arbiter) joinHighest(now time.Duration) bool {
	roster := a.Log.Roster()
	var best *Peer
	var candidate wire.ID
	for _, p := range a.peers[1:] {
		term := p.Ack.Promised
		if !searching(p, now) || !a.outbids(term) || term <= p.Ack.Tail.Term || p.raises >= maxRaises ||
			best != nil && term <= best.Ack.Promised {
			continue
		}
		// A peer with a better tail may be a voter in a roster that this one has yet to see.
		if !roster.Votes(roster.SeatOf(p.ID)) && !p.Ack.Tail.Beats(a.Log.Tail()) {
			continue
		}
		id := p.ID
		if !p.Ack.Is(wire.Stands) {
			if id = roster.Members[term.Seat()].ID; !roster.Votes(term.Seat()) || !a.willing(id) {
				continue
			}
		}
		// Peers need not shun the same ones, so the vote of any that is trusted is enough.
		if !a.links.Shunned(id) || !a.links.Shunned(p.ID) || a.retries >= shunRetries {
			best, candidate = p, id
		}
	}
	if best == nil {
		return false
	}
	best.raises++
	a.promise(now, best.Ack.Promised, candidate)
	return true
}

func (a *Arbiter) willing(id wire.ID) bool { return !a.Peer(id).Ack.Is(wire.Leaves) }

// Leave says that this peer is on its way out, and will not stand.
func (a *Arbiter) Leave() { a.self.Ack.Stance |= wire.Leaves }

// Order is the voters in the order in which they would host: the ranked successors, those not
// yet ranked, the shunned, and last the host of the tail's term.
func (a *Arbiter) Order() []sim.Seat {
	roster := a.Log.Roster()
	order := make([]sim.Seat, 0, sim.MaxSeats)
	for seat := range sim.Seat(sim.MaxSeats) {
		if roster.Votes(seat) {
			order = append(order, seat)
		}
	}
	place := func(seat sim.Seat) int {
		rank := slices.Index(roster.Successors, seat)
		switch {
		case seat == a.Log.Term().Seat():
			return 3 * sim.MaxSeats
		case a.links.Shunned(roster.Members[seat].ID):
			return 2 * sim.MaxSeats
		case rank < 0:
			return sim.MaxSeats
		}
		return rank
	}
	slices.SortStableFunc(order, func(x, y sim.Seat) int { return place(x) - place(y) })
	return order
}

// firstChoice is the first successor that is not known to be gone.
func (a *Arbiter) firstChoice() sim.Seat {
	for _, seat := range a.Order() {
		if id := a.Log.Roster().Members[seat].ID; a.willing(id) && (id == a.self.ID || a.links.Alive(id)) {
			return seat
		}
	}
	return sim.NoSeat
}

// nextChoice is the successor after the failed candidate, among those that are looking for a host too.
func (a *Arbiter) nextChoice(now time.Duration) sim.Seat {
	order := a.Order()
	failed := slices.Index(order, a.Log.Roster().SeatOf(a.candidate))
	a.retries = min(a.retries+1, maxRetries)
	a.restartWait(now)
	for i := range order {
		seat := order[(failed+1+i)%len(order)]
		if p := a.Peer(a.Log.Roster().Members[seat].ID); a.willing(p.ID) && (p == a.self || searching(p, now)) {
			return seat
		}
	}
	return sim.NoSeat
}

func (a *Arbiter) candidateFailed(now, patience time.Duration) bool {
	id, open := a.Candidate()
	if !open {
		// The tail came from a term that was won without this peer. Its host gets time to be heard.
		return now >= a.retryAt
	}
	p := a.Peer(id)
	if !a.willing(id) || p == a.self && !a.Log.Roster().Votes(a.Seat()) {
		return true
	}
	if p != a.self && now-max(a.votedAt, p.Heard) > a.links.RoundTrip(id)+patience {
		return true
	}
	// While too few are searching nobody can win, and changing candidates would only use up terms.
	if !a.quorum(func(p *Peer) bool { return p == a.self || searching(p, now) }) {
		votedAt := a.votedAt
		a.restartWait(now)
		a.votedAt = votedAt
	}
	return now >= a.retryAt
}

// Won reports whether this peer has a quorum of votes, counted against the tail that it holds.
// A vote counts only once that tail is as good as the voter's, so it holds every confirmed frame.
func (a *Arbiter) Won() bool {
	candidate, open := a.Candidate()
	if !open || candidate != a.self.ID || a.promised.Seat() != a.Seat() || !a.Log.Roster().Votes(a.Seat()) {
		return false
	}
	return a.quorum(func(p *Peer) bool {
		return p == a.self || p.voted == a.promised && !p.vote.Beats(a.Log.Tail())
	})
}

// Vouched reports whether others bear out that claimant won term, so that a lone liar cannot
// simply declare itself host.
func (a *Arbiter) Vouched(claimant wire.ID, term wire.Term) bool {
	roster := a.Log.Roster()
	for _, p := range a.peers[1:] {
		if p.ID != claimant && p.Ack.Tail.Term == term && roster.SeatOf(p.ID) != sim.NoSeat {
			return true
		}
	}
	return a.quorum(func(p *Peer) bool {
		return p.ID == claimant || p.Ack.Promised == term || p == a.self && a.promised == term && a.candidate == claimant
	})
}

// BackRenewal votes for the host that this peer hears, in the term that it asks for.
// It reports whether the vote is new.
func (a *Arbiter) BackRenewal(now time.Duration, host wire.ID, term wire.Term) bool {
	if !a.outbids(term) {
		return false
	}
	a.promise(now, term, host)
	return true
}

// Renew is called by a host on every tick. A guest that voted in vain can acknowledge nothing
// more in this term, so the host has itself elected again, and seals on meanwhile.
func (a *Arbiter) Renew(now time.Duration) {
	if a.Won() {
		a.Log.Begin(a.promised)
	}
	if now-a.renewed < renewalGap {
		return
	}
	var highest wire.Term
	for _, p := range a.peers[1:] {
		if p.Ack.Is(wire.Follows) && now-p.Heard < Fresh && a.outbids(p.Ack.Promised) {
			highest = max(highest, p.Ack.Promised)
		}
	}
	if seat := a.Seat(); highest != 0 && seat != sim.NoSeat {
		a.renewed = now
		a.promise(now, highest.Next(seat), a.self.ID)
	}
}

// Resign gives up the host's role and votes for heir, which the others then do at once.
// With [sim.NoSeat] it votes for the first successor.
func (a *Arbiter) Resign(now time.Duration, heir sim.Seat) {
	a.beginSearch(now)
	if heir == sim.NoSeat {
		heir = a.firstChoice()
	}
	a.voteFor(now, heir)
}

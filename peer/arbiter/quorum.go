package arbiter

import (
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// voters is the part of a roster that decides quorums. It is comparable.
type voters struct {
	ids   [sim.MaxPlayers + 1]wire.ID
	count int
	host  int // index in ids of the host that the roster names, or -1
}

func (r *Roster) voters() voters {
	v := voters{host: -1}
	for seat := range sim.Seat(sim.MaxSeats) {
		if r.Votes(seat) {
			if seat == r.Host {
				v.host = v.count
			}
			v.ids[v.count] = r.Members[seat].ID
			v.count++
		}
	}
	return v
}

// quorum is more than half of the voters, or exactly half with the named host. Any two quorums
// share a voter. The last voter to leave leaves none, whose consent is not needed.
func (v *voters) quorum(holds func(wire.ID) bool) bool {
	count, withHost := 0, false
	for i, id := range v.ids[:v.count] {
		if holds(id) {
			count++
			withHost = withHost || i == v.host
		}
	}
	return 2*count > v.count || 2*count == v.count && withHost || v.count == 0
}

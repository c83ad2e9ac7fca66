package engine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/sim"
)

const (
	// The time that a calm room has to become whole: with its links intact, and with some to rebuild.
	healTime, rebuildTime = 2 * time.Second, 4 * time.Second
	// inertAfter is how long a connected peer may go without playing. It is also the time to heal on poor links.
	inertAfter = 10 * time.Second
	// longSplit is how long a split may last, less the time that its ends take to be noticed.
	longSplit = 58 * time.Second
)

// healing checks that a calm room becomes one room again.
type healing struct {
	due   time.Duration
	whole bool
	// wholeAt is when the room was last whole, and quorateSince from when it has been so with one settled quorum.
	wholeAt, quorateSince time.Duration
	// parted says that a split has lasted long enough to leave two rooms for good.
	parted bool
	// electorates holds each set of voters that could still decide an election.
	electorates [][]*process
}

func (r *run) awaitHealing() {
	limit := healTime
	for i, a := range r.live {
		if !a.entered || slices.ContainsFunc(r.live[:i], func(b *process) bool { return !r.linked(a, b) }) {
			limit = rebuildTime
		}
	}
	if r.weather.poor || r.agreement.falseState {
		limit = inertAfter
	}
	r.healing.due, r.healing.whole = r.now()+limit, false
}

func (r *run) noteVoters(p *process) {
	h, voters := &r.healing, p.voters()
	known := slices.ContainsFunc(h.electorates, func(e []*process) bool { return slices.Equal(e, voters) })
	if !known && !p.status.Provisional && len(voters) > 0 {
		h.electorates, h.quorateSince = append(h.electorates, voters), r.now()
	}
}

// mustHaveQuorum reports whether the living are a majority by every count. If not, the room
// may be one provisional group.
func (r *run) mustHaveQuorum() bool {
	for _, voters := range r.healing.electorates {
		living := 0
		for _, p := range voters {
			if p.alive {
				living++
			}
		}
		if 2*living <= len(voters) {
			return false
		}
	}
	return true
}

// carried reports whether any process that can host still holds the room.
func (r *run) carried() bool {
	return slices.ContainsFunc(r.live, func(p *process) bool { return p.entered && p.role != scenario.Spectator })
}

// flaw says why the room is not whole, or nothing. A newcomer has no seat to be in yet.
func (r *run) flaw() (flaw string, host *process) {
	for _, p := range r.live {
		if !p.hasPlayed && p.kept == sim.NoSeat {
			continue
		}
		switch h := p.playsUnder(); {
		case h == nil:
			return "not everybody plays", nil
		case host != nil && h != host:
			return "there are two hosts", nil
		case p.kept != sim.NoSeat && p.status.Seat != p.kept && p.status.Seat.Plays() == p.kept.Plays() && h.status.Confirmed >= p.keptFrom:
			// A provisional group that never saw the seat given cannot give it back.
			return "not everybody has their own seat", nil
		default:
			host = h
		}
	}
	if host != nil && host.status.Provisional && r.mustHaveQuorum() {
		return "play is provisional although a quorum is there", nil
	}
	return "", host
}

func (r *run) checkHealing() {
	h, now := &r.healing, r.now()
	r.trackSeats()
	flaw, host := r.flaw()
	if flaw != "" || host == nil || host.status.Provisional || host.status.Changing {
		h.quorateSince = now
	} else if now-h.quorateSince > healTime && len(h.electorates) > 1 {
		h.electorates = [][]*process{host.voters()}
	}
	switch {
	case flaw == "":
		h.due, h.whole, h.wholeAt, h.parted = never, true, now, false
	case !r.weather.calm && now-h.wholeAt > longSplit:
		h.parted = true
	case now > h.due:
		if !h.parted && r.carried() {
			r.broke(NotHealed, "%v after the faults ended, %s: %s", (h.due - r.weather.calmSince).Round(time.Second), flaw, r.describe(r.live...))
		}
		h.due = never
	}
}

// trackSeats remembers which seat the room owes each key.
func (r *run) trackSeats() {
	for _, m := range r.machines {
		p := m.running()
		if r.now()-m.keptAt > longSplit {
			m.kept = sim.NoSeat
		}
		if p != nil && !m.kicked && p.playsUnder() != nil && !p.status.Provisional && p.status.Confirmed > p.seatedFrom {
			if m.kept == sim.NoSeat {
				m.kept, m.keptFrom = p.status.Seat, p.seatedFrom
			}
			m.keptAt = r.now()
		}
	}
}

func (r *run) checkInert() {
	now := r.now()
	for _, p := range r.live {
		if p.playsUnder() != nil || !r.connected(p) {
			p.playedAt = now
		} else if now-p.playedAt > inertAfter {
			r.broke(Inert, "%s has been connected for %v without playing: %s", p.Name, inertAfter, r.describe(r.live...))
		}
	}
}

// connected reports whether nothing outside the protocol keeps a process from playing: the room
// is calm, or it can reach a working host of its room, if need be through a third player.
func (r *run) connected(p *process) bool {
	if r.weather.calm {
		return r.carried()
	}
	host := r.host()
	if p.ailing() || host == nil || host.ailing() || host.status.Provisional || host.playsUnder() == nil {
		return false
	}
	return r.between(p, host) == sound || slices.ContainsFunc(r.live, func(via *process) bool {
		return via.role != scenario.Spectator && !via.ailing() && via.playsUnder() == host &&
			r.between(p, via) == sound && r.between(via, host) == sound
	})
}

// describe says where each process stands, for a failure's message.
func (r *run) describe(processes ...*process) string {
	var all []string
	for _, p := range processes {
		s, host := &p.status, p.member(p.status.Host)
		text := p.Name
		switch {
		case !p.entered:
			all = append(all, text+" has not entered")
			continue
		case host == nil:
			text += " has no host"
		case host == p:
			text += " hosts"
		case !host.alive:
			text += " follows the dead " + host.Name
		case !host.seats(p):
			text += " is away for its host " + host.Name
		default:
			text += " follows " + host.Name
		}
		if s.Provisional {
			text += " provisionally"
		}
		if p.kept != sim.NoSeat && s.Seat != p.kept {
			text += fmt.Sprintf(" in seat %d, not %d", s.Seat, p.kept)
		}
		all = append(all, fmt.Sprintf("%s (line %x, sealed %d, confirmed %d)", text, s.Room, s.Sealed, s.Confirmed))
	}
	return strings.Join(all, "; ")
}

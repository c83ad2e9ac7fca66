package engine

import (
	"math"
	"slices"
	"time"

	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// settleTime is how long after any trouble the promises about an untroubled peer hold again.
	settleTime = 4 * time.Second
	// takeoverGrace is how long a room that lost only its host may be without one.
	takeoverGrace = 2 * time.Second
	// soundDelay is the longest time one way for which a moving picture is promised.
	soundDelay = 150 * time.Millisecond
	// promptDelay is the longest at which even a takeover makes no press 500 ms late.
	promptDelay = 100 * time.Millisecond
	// soundDrift is what steering a clock by a few percent can make up for.
	soundDrift = 0.02
)

// weather says which promises apply just now. They all have conditions, and the scenario knows
// better than any peer whether those are met.
type weather struct {
	serverDown bool
	// calm says that every live peer is awake, honest and able to reach every other.
	calm      bool
	calmSince time.Duration
	// poor says that some link is usable but not sound; slow, that some is not prompt.
	poor, slow bool
	// upsetAt is the last time that anything was done to the room.
	upsetAt time.Duration
	// roughAt is the last time that the room lacked an untroubled host with an untroubled quorum,
	// other than before graceUntil.
	roughAt, graceUntil time.Duration
	// forgers are the seats for which a cheat has made up presses.
	forgers wire.Seats
}

type quality int

const (
	sound quality = iota
	poor
	unusable
)

func (h *hop) quality(relay bool) quality {
	l := &h.link
	switch {
	case !h.carries(relay) || h.flapping || l.Trace != nil || l.Loss > 0.25 || l.Loss > 0 && l.Burst > 10 ||
		l.Delay+l.Jitter > 400*time.Millisecond || l.Rate > 0 && l.Rate < 30e3:
		return unusable
	case h.cut || l.Loss > 0.05 || l.Loss > 0 && l.Burst > 2 || l.Delay+l.Jitter > soundDelay ||
		l.Jitter > 20*time.Millisecond || l.Reorder > 0.05 || l.Rate > 0 && l.Rate < 100e3:
		return poor
	}
	return sound
}

// between is the quality of the worse direction. It is unusable if no link is open and none can be opened.
func (r *run) between(a, b *process) quality {
	n := r.network
	if a.machine == b.machine {
		return sound
	}
	if !r.linked(a, b) && (r.weather.serverDown || !n.relay && !direct(a.NAT, b.NAT)) {
		return unusable
	}
	return max(n.hop(a.index, b.index).quality(n.relay), n.hop(b.index, a.index).quality(n.relay))
}

// linked reports whether two processes have all the link that they can have.
func (r *run) linked(a, b *process) bool {
	return r.world.linked(a, b) && (!r.network.relay || !r.network.hop(a.index, b.index).cut || r.world.relayed(a, b))
}

// ailing reports whether something is wrong with the process itself.
func (p *process) ailing() bool {
	return p.frozen > 0 || p.quitting || p.corrupt || len(p.cheats) > 0 || p.run.network.offline[p.index] > 0 ||
		math.Abs(p.Drift) > soundDrift || p.running() != p
}

func (r *run) observeWeather() {
	w, now := &r.weather, r.now()
	calm := r.blame()
	if calm && (!w.calm || w.upsetAt > w.calmSince) {
		w.calmSince = now
		r.awaitHealing()
	}
	if w.calm = calm; !calm {
		r.healing.due = never
	} else if now-w.calmSince > r.repairTime() {
		r.agreement.trustAgain(now)
	}
	if now > w.graceUntil && !r.steady() {
		w.roughAt = now
		r.excuse(nil)
	}
}

// repairTime is how long a false state may last. Hashes travel with probes, which a data saver sends seldom.
func (r *run) repairTime() time.Duration {
	if slices.ContainsFunc(r.live, func(p *process) bool { return p.DataSaver }) {
		return 2 * inertAfter
	}
	return inertAfter
}

// blame marks as troubled those who ail, and the owner of each link that is not sound: the end
// with more such links, or both. It reports whether the room is calm.
func (r *run) blame() (calm bool) {
	w := &r.weather
	calm, w.poor, w.slow = true, false, false
	var bad [][2]*process
	for i, a := range r.live {
		a.badLinks = 0
		if a.ailing() {
			calm = false
		}
		for _, b := range r.live[:i] {
			q := r.between(a, b)
			calm = calm && q != unusable
			w.poor = w.poor || q == poor
			w.slow = w.slow || max(r.delay(a, b), r.delay(b, a)) > promptDelay
			if q != sound || a.machine != b.machine && !r.linked(a, b) {
				bad = append(bad, [2]*process{a, b})
				a.badLinks++
				b.badLinks++
			}
		}
	}
	for _, ends := range bad {
		for i, p := range ends {
			if p.badLinks >= ends[1-i].badLinks {
				p.trouble()
			}
		}
	}
	for _, p := range r.live {
		if p.ailing() || !p.entered {
			p.trouble()
		}
	}
	return calm
}

func (r *run) delay(from, to *process) time.Duration {
	if from.machine == to.machine {
		return 0
	}
	return r.network.hop(from.index, to.index).link.TypicalDelay()
}

func (p *process) trouble() {
	p.troubledAt = p.run.now()
	p.run.excuse(p)
}

func (p *process) untroubled() bool { return p.alive && p.run.now()-p.troubledAt > settleTime }

// steady reports whether an untroubled host has an untroubled quorum, and the room predicts.
func (r *run) steady() bool {
	host := r.host()
	if host == nil || host.status.Provisional || host.status.Sync == wire.Lockstep || r.agreement.falseState ||
		!host.alive || r.now()-host.troubledAt <= 2*pollEvery {
		return false
	}
	voters, sound := host.voters(), 0
	for _, p := range voters {
		if p.alive && r.now()-p.troubledAt > 2*pollEvery {
			sound++
		}
	}
	return 2*sound >= len(voters)
}

// forecast notes that an event is about to strike. The loss of the host alone, in a room
// where all is well, is the one blow after which the promises go on holding.
func (r *run) forecast(action scenario.Action, targets []int) {
	w, now := &r.weather, r.now()
	if action == scenario.Chat || action == scenario.Bots || action == scenario.Lock {
		return
	}
	host := r.host()
	lethal := action == scenario.Kill || action == scenario.Crash || action == scenario.Quit || action == scenario.Blackout
	switch {
	case now <= w.graceUntil || action == scenario.Sync:
		w.graceUntil, w.roughAt = longAgo, now
		r.excuse(nil)
	case lethal && host != nil && slices.Equal(targets, []int{host.index}) && now-w.roughAt > settleTime &&
		!slices.ContainsFunc(host.voters(), func(p *process) bool { return !p.untroubled() }):
		w.graceUntil = now + takeoverGrace
		if w.slow {
			r.excuse(nil)
		}
	}
	w.upsetAt = now
}

// protects reports whether the process has been promised a moving picture.
func (r *run) protects(p *process) bool {
	return p.untroubled() && r.now()-r.weather.roughAt > settleTime
}

func (r *run) owesPress(p *process) bool {
	return r.protects(p) && !p.status.Provisional && (!r.weather.slow || r.now() > r.weather.graceUntil)
}

// checkDeposed judges a change of host. A healthy one gives way only to a better one.
func (r *run) checkDeposed(old, host *process) {
	if !r.protects(old) || old.kicked || r.now() <= r.weather.graceUntil {
		return
	}
	for _, heir := range r.processes { // The heir that it meant may have just died.
		if (heir == host || !heir.untroubled() && r.now()-heir.shownAt < settleTime) && heir.entered && r.betterHost(heir, old) {
			return
		}
	}
	for _, m := range r.machines { // A player's accusation cannot be proved, and is believed once.
		if !m.believed && slices.ContainsFunc(m.visits, func(p *process) bool { return p.cheated }) {
			m.believed = true
			return
		}
	}
	r.broke(Deposed, "%s took over from %s, whose links were sound and no worse", host.Name, old.Name)
}

func (r *run) betterHost(heir, old *process) bool {
	return heir.role == scenario.Dedicated || heir.role == scenario.Player && (old.DataSaver && !heir.DataSaver ||
		slices.ContainsFunc(r.live, func(q *process) bool {
			return q != old && q != heir && (r.between(old, q) > r.between(heir, q) || r.loss(old, q) > r.loss(heir, q) ||
				r.delay(old, q)+r.delay(q, old) > r.delay(heir, q)+r.delay(q, heir))
		}))
}

func (r *run) loss(a, b *process) float64 {
	return float64(r.network.hop(a.index, b.index).link.Loss + r.network.hop(b.index, a.index).link.Loss)
}

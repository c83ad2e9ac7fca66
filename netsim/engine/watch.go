package engine

import (
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	frameTime = time.Second / sim.Rate
	// longTick is a wait between ticks that is a stall in itself, and no mere steering of the clock.
	longTick = 100 * time.Millisecond
)

// watch lets the checkers see a call from the node. The seat and the node are called outside
// of it, since they may call back.
func (p *process) watch(look func()) {
	p.run.mu.Lock()
	defer p.run.mu.Unlock()
	if p.alive {
		look()
	}
}

// Input implements [node.Client].
func (p *process) Input(n *node.Node) sim.Input {
	in := p.seat.Input(n)
	p.watch(func() {
		var forged bool
		if in, forged = p.cheatInput(in); in.Pressed != 0 && !forged {
			p.see(n)
			in.Pressed = p.run.pressed(p, in.Pressed)
		}
	})
	return in
}

// Shown implements [node.Client].
func (p *process) Shown(n *node.Node) {
	var orders []func(*node.Node) error
	var ready bool
	p.watch(func() {
		ready = p.run.ready
		p.see(n)
		if m, ok := n.Sealed().(*match.Match); ok {
			p.seeTick(n)
			p.seeMatch(m)
		}
		if p.status.Seat != sim.NoSeat {
			orders, p.orders = p.orders, nil
		}
	})
	p.seat.shown(n, ready)
	for _, do := range orders {
		if err := do(n); err != nil {
			p.watch(func() { p.refused(err.Error()) })
		}
	}
}

func (p *process) refused(why string) {
	p.refusedAt = p.run.now()
	p.note("has a command refused: %s", why)
}

// see takes a copy of what the checkers need to know, since only the node's goroutine may ask it.
func (p *process) see(n *node.Node) {
	s, old, now := n.Status(), &p.status, p.run.now()
	if s.Sealed != old.Sealed {
		p.sealedAt = now
	}
	if s.Confirmed != old.Confirmed {
		p.confirmedAt = now
	}
	if s.Provisional && !old.Provisional {
		p.run.excuse(p)
	}
	// The roster is read twice a second besides, in case it changed without an event.
	stale := p.rosterStale || s.Room != old.Room || s.Host != old.Host || s.Seat != old.Seat || s.Sealed/30 != old.Sealed/30
	p.status = s
	if stale {
		p.roster, p.rosterStale = n.Members(), false
		p.run.noteVoters(p)
	}
}

func (p *process) seeTick(n *node.Node) {
	r, now := p.run, p.run.now()
	if !p.entered {
		return
	}
	if p.status.Shown == p.shown {
		p.stoodStill = true
	} else {
		p.endStall()
		p.shown, p.shownAt, p.stoodStill = p.status.Shown, now, false
	}
	if !p.hasPlayed && p.playsUnder() != nil {
		if p.hasPlayed = true; p.born >= r.measuredFrom {
			p.raise(scenario.JoinTime, milliseconds(now-p.born))
		}
	}
	stats := n.Stats()
	if now >= r.measuredFrom {
		p.values[scenario.LatePresses] += float64(stats.LatePresses - p.stats.LatePresses)
		if stats.Rollbacks != p.stats.Rollbacks {
			p.raise(scenario.Rollback, float64(stats.Depth))
		}
		p.ahead = max(p.ahead, p.status.Shown-p.status.Sealed)
	}
	p.stats = stats
}

// endStall judges the time since the picture last moved.
func (p *process) endStall() {
	r := p.run
	stall := r.now() - p.shownAt - frameTime
	if !p.stoodStill && stall < longTick || stall <= 0 || r.now() < r.measuredFrom || p.frozen > 0 || p.quitting {
		return
	}
	p.raise(scenario.Stall, milliseconds(stall))
	p.timeline.addStall(p.shownAt+frameTime, r.now())
	if stall >= longTick || p.status.Sync != wire.Lockstep {
		p.note("stood still for %v", stall.Round(time.Millisecond))
	}
	if r.protects(p) && p.status.Sync != wire.Lockstep {
		r.broke(Stalled, "the picture of %s stood still for %v, though its own links were sound", p.Name, stall.Round(time.Millisecond))
	}
}

func (p *process) seeMatch(m *match.Match) {
	r := p.run
	p.settings = m.Settings()
	if phase := m.Phase(); phase != p.phase {
		if p.phase = phase; phase == match.Fight {
			p.values[scenario.Fights]++
		}
		if p.hosts() {
			p.note("starts the %v", phase)
		}
	}
	if p.hosts() && p.phase != match.Lobby {
		r.reach(scenario.Phase(p.phase.String()))
	}
	if r.ready && p.status.Owner == p.status.Seat && r.now()-p.stewardAt > time.Second {
		p.steward()
	}
}

// steward has the owner keep matches coming. Only the first waits for everybody; the others
// start with whoever is there, against a bot if that is one player.
func (p *process) steward() {
	want, players := p.settings, 0
	for _, m := range p.roster {
		if m.Role == wire.Player && !m.Away {
			players++
		}
	}
	if want.Players = 0; players < 2 && p.phase == match.Lobby {
		want.Bots = max(want.Bots, 1)
	}
	if want != p.settings {
		p.stewardAt = p.run.now()
		p.order(func(n *node.Node) error { return n.Submit(match.Configure(want)) })
	}
}

// Confirmed implements [node.Client].
func (p *process) Confirmed(f *sim.Frame, g sim.Game) {
	p.seat.Confirmed(f, g)
	p.watch(func() {
		if p.node == nil { // The state that it enters with; the frames after it will show whether it is right.
			return
		}
		s := p.node.Status()
		n := s.Confirmed
		if f == nil {
			p.note("takes the state of frame %d, line %x", n, s.Room)
		}
		p.run.confirmed(p, &s, f, g)
		if p.corrupt && f != nil && !s.Provisional {
			p.corrupt = false
			p.note("has its state damaged after frame %d", n)
			p.run.lie(false)
			damage(g)
		}
	})
}

// Event implements [node.Client].
func (p *process) Event(n *node.Node, event node.Event) {
	p.seat.event(n, event, p.opens)
	p.watch(func() {
		r := p.run
		p.node, p.rosterStale = n, true
		if _, routine := event.(node.Checkpoint); routine {
			return
		}
		p.see(n)
		switch e := event.(type) {
		case node.Entered:
			p.note("enters, in seat %d", e.Seat)
			p.entered, p.seatedFrom, p.shownAt, p.troubledAt = true, p.status.Sealed, r.now(), r.now()
		case node.HostChanged:
			p.hostChanged(e)
		case node.MemberChanged:
			p.note("sees %s %v, seat %d, by frame %d", e.Name, e.Status, e.Seat, p.status.Sealed)
			if q := p.member(e.Seat); e.Status == node.Dropped && q != nil && p.hosts() && !p.status.Provisional {
				q.values[scenario.Drops]++
			}
		case node.Desync:
			p.note("finds its state wrong at frame %d, and is repaired", e.Frame)
			p.values[scenario.Desyncs]++
			if r.agreement.liedTo == 0 {
				r.broke(Agreement, "%s raised a desync alarm for frame %d, though nobody cheats", p.Name, e.Frame)
			}
		case node.Accused:
			host := r.byID[e.Host]
			p.note("accuses %s of %s", host.Name, e.Of)
			if !p.cheated && !host.cheated && !r.agreement.falseLog {
				r.broke(Deposed, "%s accused %s, an honest host, of %s", p.Name, host.Name, e.Of)
			}
		case node.CommandRefused:
			p.refused(e.Reason)
		case node.Founded:
			p.note("is now in a room of its own")
			r.presses.founded(p)
			p.lastHost = nil
		case node.OtherRoom:
			p.note("is offered the way back to the old room")
		case node.Ended:
			p.end(endings[e.Reason], e.Message)
		}
	})
}

var endings = map[wire.Reason]scenario.Ending{
	wire.Left: scenario.Left, wire.Deserted: scenario.Deserted, wire.Kicked: scenario.Kicked, wire.Replaced: scenario.Replaced,
	wire.Full: scenario.Full, wire.Locked: scenario.Locked, wire.OtherRules: scenario.OtherRules,
}

func (p *process) hostChanged(e node.HostChanged) {
	r, manner := p.run, ""
	if e.Provisional {
		manner = ", provisionally"
	}
	p.note("follows %s in term %d from frame %d%s", e.Name, e.Term.Number(), e.Frame, manner)
	host := p.member(e.Seat)
	r.foundHost(p, host, e.Provisional)
	if e.Provisional || host == nil {
		return
	}
	if p.lastHost != nil && p.lastHost != host && r.now() >= r.measuredFrom {
		p.values[scenario.Migrations]++
		if p == host {
			r.checkDeposed(p.lastHost, host)
		}
	}
	p.lastHost = host
}

// damage changes a state into another that the game accepts, as a flipped bit in memory would.
func damage(g sim.Game) {
	state, hash := g.Save(nil), g.Hash()
	for i := range state {
		at := (i + len(state)/3) % len(state)
		state[at] ^= 1
		if g.Load(state) == nil && g.Hash() != hash {
			return
		}
		state[at] ^= 1
	}
}

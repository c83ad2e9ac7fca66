package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// open starts the room and everybody who is in it from the beginning.
func (r *run) open() {
	for _, m := range r.machines {
		if !m.Late {
			r.launch(m, m.Role)
		}
	}
}

// gather notices when all have come in, and their seats are confirmed. Only then is there a lobby to speak of.
func (r *run) gather() {
	waiting := func(p *process) bool { return !p.entered || p.status.Confirmed <= p.seatedFrom }
	if !r.reached[scenario.Lobby] && (r.now() > gatherTime || !slices.ContainsFunc(r.live, waiting)) {
		r.after(lobbyTime, func() { r.ready = true })
		r.reach(scenario.Lobby)
	}
}

// reach sets the events going that count from the first start of a phase.
func (r *run) reach(phase scenario.Phase) {
	if r.reached[phase] {
		return
	}
	r.reached[phase] = true
	var offset time.Duration
	if phase == scenario.Fight {
		// Otherwise a fault at a whole second would always strike just as the host has sent.
		offset = time.Duration(derive(r.options.Seed, "offset") % uint64(2*frameTime))
		r.fightAt = r.now() + offset
		r.endAt, r.measuredFrom = r.fightAt+r.scenario.Duration, min(r.measuredFrom, r.fightAt)
		r.network.startTraces(r.now())
		if r.options.Played != nil {
			r.tellProgress()
		}
	}
	for i := range r.scenario.Events {
		if e := &r.scenario.Events[i]; e.When == phase || e.When == "" && phase == scenario.Fight {
			r.after(offset+e.At, func() {
				r.fired[i] = true
				r.fire(e)
			})
		}
	}
}

func (r *run) fire(e *scenario.Event) {
	r.measuredFrom = min(r.measuredFrom, r.now())
	targets, err := r.resolve(e.Peers)
	text := e.String()
	for _, ref := range e.Peers {
		if found, _ := r.resolve([]scenario.Ref{ref}); found != nil && (ref == scenario.Host || ref == scenario.Successor) {
			text += fmt.Sprintf(" (%s is %s)", ref, r.machines[found[0]].Name)
		}
	}
	r.disturb(text, e.Action, targets, func() {
		if err == nil {
			err = r.act(e, targets)
		}
	})
	if err != nil {
		r.fail(Unfired, e.Line, "%q could not fire: %v", e, err)
	}
}

// disturb makes a change to the room, and lets the checkers see it from both sides.
func (r *run) disturb(text string, action scenario.Action, targets []int, change func()) {
	r.log(Entry{Text: text, Fault: true})
	loss := r.expectLoss()
	r.forecast(action, targets)
	change()
	r.noticeLoss(loss)
	r.observeWeather()
}

// until undoes an event when its time is over.
func (r *run) until(e *scenario.Event, undo func()) {
	if e.For > 0 {
		r.after(e.For, func() { r.disturb("end of "+e.String(), scenario.Heal, nil, undo) })
	}
}

// resolve finds the machines that some references stand for just now.
func (r *run) resolve(refs []scenario.Ref) (machines []int, err error) {
	for _, ref := range refs {
		switch ref {
		case scenario.All:
			machines = append(machines, r.network.everybody()...)
		case scenario.Host, scenario.Successor:
			p := r.host()
			if p != nil && ref == scenario.Successor {
				p = p.member(p.status.Successor)
			}
			if p == nil {
				return nil, fmt.Errorf("the room has no %s", ref)
			}
			machines = append(machines, p.index)
		default:
			machines = append(machines, r.scenario.Find(ref))
		}
	}
	return machines, nil
}

func (r *run) act(e *scenario.Event, targets []int) error {
	switch e.Action {
	case scenario.Partition, scenario.Cut, scenario.Flap, scenario.Blackout:
		return r.sever(e, targets)
	case scenario.Heal:
		return r.heal(e, targets)
	case scenario.Set:
		from, errFrom := r.resolve(e.Rule.From)
		to, errTo := r.resolve(e.Rule.To)
		r.network.apply(&e.Rule, from, to)
		return errors.Join(errFrom, errTo)
	case scenario.Signaling:
		r.weather.serverDown = !e.On
		r.world.setSignaling(e.On)
		return nil
	case scenario.Lock, scenario.Sync, scenario.Bots, scenario.Kick:
		return r.askOwner(e, targets)
	}
	var errs []error
	for _, i := range targets {
		m := r.machines[i]
		if m.running() != nil || !slices.Contains(e.Peers, scenario.All) {
			errs = append(errs, r.actOn(m, e))
		}
	}
	return errors.Join(errs...)
}

func (r *run) actOn(m *machine, e *scenario.Event) error {
	p := m.running()
	switch arrives := e.Action == scenario.Join || e.Action == scenario.Spectate; {
	case arrives && p != nil:
		return fmt.Errorf("%s is there already", m.Name)
	case e.Action == scenario.Restart && m.visits == nil:
		return fmt.Errorf("%s has not joined yet", m.Name)
	case p == nil && !arrives && e.Action != scenario.Restart:
		return fmt.Errorf("%s is not running", m.Name)
	}
	switch e.Action {
	case scenario.Join:
		r.launch(m, scenario.Player)
	case scenario.Spectate:
		r.launch(m, scenario.Spectator)
	case scenario.Kill, scenario.Crash:
		r.kill(m, e.Action == scenario.Kill)
	case scenario.Restart:
		r.kill(m, true)
		r.launch(m, m.visits[len(m.visits)-1].role)
	case scenario.Clone:
		r.launch(m, p.role)
	case scenario.Quit:
		p.quitting, m.kept = true, sim.NoSeat
		r.world.quit(p)
	case scenario.Move:
		r.world.move(m)
		p.movedAt, p.troubledAt = r.now(), r.now()
	case scenario.Freeze:
		p.freeze(1)
		r.until(e, func() { p.freeze(-1) })
	case scenario.Chat:
		p.submit(match.Say(fmt.Sprint("line ", len(r.commands)+1)), true)
	case scenario.Corrupt:
		p.corrupt = true
	case scenario.Cheat:
		c := p.startCheat(e.How)
		r.until(e, func() { p.stopCheat(c) })
	}
	return nil
}

func (r *run) kill(m *machine, silent bool) {
	for _, p := range m.visits {
		if p.alive {
			p.note("is killed")
			p.stop()
			p.silenced = silent
			r.world.kill(p)
		}
	}
}

// ends resolves the two ends of a link.
func (r *run) ends(e *scenario.Event) (a, b []int, err error) {
	a, errA := r.resolve(e.Peers[:1])
	b, errB := r.resolve(e.Peers[1:])
	return a, b, errors.Join(errA, errB)
}

func (r *run) sever(e *scenario.Event, targets []int) error {
	n, f := r.network, &fault{action: e.Action}
	switch e.Action {
	case scenario.Blackout:
		f.hops, f.machines = n.between(targets, n.everybody(), true), targets
	case scenario.Partition:
		side := make([]int, n.size) // Those who are not named make one more group.
		for i, group := range e.Groups {
			members, err := r.resolve(group)
			if err != nil {
				return err
			}
			for _, m := range members {
				side[m] = i + 1
			}
		}
		for i := range n.hops {
			if side[i/n.size] != side[i%n.size] {
				f.hops = append(f.hops, i)
			}
		}
	default:
		a, b, err := r.ends(e)
		if err != nil {
			return err
		}
		f.hops = n.between(a, b, true)
	}
	n.add(f)
	r.until(e, func() { n.remove(f) })
	if e.Action == scenario.Flap {
		var flip func()
		flip = func() {
			if slices.Contains(n.faults, f) {
				f.paused = !f.paused
				n.refresh()
				r.after(e.Every, flip)
			}
		}
		r.after(e.Every, flip)
	}
	return nil
}

// heal mends the link between two peers, or else every link of those named.
func (r *run) heal(e *scenario.Event, targets []int) (err error) {
	others := r.network.everybody()
	if len(e.Peers) == 2 {
		targets, others, err = r.ends(e)
	}
	r.network.heal(targets, others)
	return err
}

func (r *run) askOwner(e *scenario.Event, targets []int) error {
	host := r.host()
	if host == nil || host.member(host.status.Owner) == nil || !host.member(host.status.Owner).alive {
		return errors.New("the room has no owner")
	}
	owner := host.member(host.status.Owner)
	switch e.Action {
	case scenario.Lock:
		owner.order(func(n *node.Node) error { return n.Lock(e.On) })
	case scenario.Sync:
		r.lockstep = e.On
		owner.order(func(n *node.Node) error { return n.SetSync(syncOf(e.On)) })
	case scenario.Bots:
		settings := owner.settings
		settings.Bots = uint8(e.Number)
		owner.submit(match.Configure(settings), false)
	}
	for _, i := range targets {
		m := r.machines[i]
		at := slices.IndexFunc(owner.roster, func(member node.Member) bool { return member.ID.Key == m.public })
		if at < 0 || m == owner.machine {
			if slices.Contains(e.Peers, scenario.All) {
				continue
			}
			return fmt.Errorf("%s is not among those whom %s, the owner, can kick", m.Name, owner.Name)
		}
		seat := owner.roster[at].Seat
		m.kicked, m.kept = true, sim.NoSeat
		owner.order(func(n *node.Node) error { return n.Kick(seat) })
	}
	return nil
}

func syncOf(lockstep bool) wire.Sync {
	if lockstep {
		return wire.Lockstep
	}
	return wire.Optimistic
}

// host is the process that leads the room: that of the highest term or, if none has a
// quorum, that of the largest provisional group.
func (r *run) host() (best *process) {
	rank := func(p *process) []uint64 {
		if p.status.Provisional {
			return []uint64{0, uint64(len(p.voters()))}
		}
		return []uint64{1, uint64(p.status.Term)}
	}
	for _, p := range r.live {
		if p.hosts() && (best == nil || slices.Compare(rank(p), rank(best)) > 0) {
			best = p
		}
	}
	return best
}

package engine

import (
	"crypto/ed25519"
	"encoding/binary"
	"slices"
	"strconv"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play/visit"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// machine is a peer of the scenario: one key and one place in the network.
type machine struct {
	scenario.Peer
	index  int
	key    ed25519.PrivateKey
	public wire.Key
	visits []*process

	// kept is the seat that the room owes this key, from which frame, and when it last played there.
	kept     sim.Seat
	keptFrom sim.Number
	keptAt   time.Duration
	kicked   bool
	// believed says that a lie of this key has been allowed its one change of host.
	believed bool
	meter
}

func newMachine(peer scenario.Peer, index int, seed uint64) *machine {
	key := ed25519.NewKeyFromSeed(binary.BigEndian.AppendUint64(make([]byte, 24), derive(seed, "key", peer.Name)))
	return &machine{
		Peer: peer, index: index, key: key, public: wire.Key(key.Public().(ed25519.PublicKey)),
		kept: sim.NoSeat, meter: meter{values: Values{}},
	}
}

// running is the machine's newest process, unless that has stopped or is leaving.
func (m *machine) running() *process {
	if n := len(m.visits); n > 0 && m.visits[n-1].alive && !m.visits[n-1].quitting {
		return m.visits[n-1]
	}
	return nil
}

// process is one run of a client, as the checkers see it. It is the client of its node, and
// passes each call on to the seat that a headless player would have.
type process struct {
	*machine
	run   *run
	id    wire.ID
	role  scenario.Role
	seed  uint64
	born  time.Duration
	opens bool
	seat  *seat

	alive, quitting bool
	// silenced says that it died with its machine, so that not even its socket to the server was closed.
	silenced         bool
	frozen           int
	corrupt, cheated bool
	cheats           []*cheat
	orders           []func(*node.Node) error

	// node may be used only within a call from it. The rest is what it last showed.
	node        *node.Node
	entered     bool
	status      node.Status
	stats       node.Stats
	roster      []node.Member
	rosterStale bool
	settings    match.Settings
	phase       match.Phase
	lastHost    *process // the last that had a quorum
	shown       sim.Number
	seatedFrom  sim.Number
	stoodStill  bool

	// The last time that each thing happened.
	shownAt, sealedAt, confirmedAt, movedAt    time.Duration
	stewardAt, refusedAt, troubledAt, playedAt time.Duration

	hasPlayed   bool
	lostPresses int
	badLinks    int

	// One of these is set.
	virtual *virtualPeer
	real    *realPeer
}

func (r *run) launch(m *machine, role scenario.Role) {
	seed := derive(r.options.Seed, "process", m.Name, strconv.Itoa(len(m.visits)))
	p := &process{
		machine: m, run: r, id: wire.ID{Key: m.public, Run: uint32(seed>>32) | 1}, role: role, seed: seed,
		born: r.now(), opens: r.processes == nil, alive: true,
		status: node.Status{Seat: sim.NoSeat, Host: sim.NoSeat}, refusedAt: longAgo, stewardAt: longAgo, movedAt: longAgo,
		troubledAt: r.now(), playedAt: r.now(),
	}
	m.visits, r.processes, r.live = append(m.visits, p), append(r.processes, p), append(r.live, p)
	r.byID[p.id] = p
	p.seat = newSeat(p)
	r.world.start(p)
}

// end notes that the process has stopped by itself.
func (p *process) end(ending scenario.Ending, why any) {
	p.note("ends: %v", why)
	p.endings = append(p.endings, ending)
	if ending != scenario.Replaced && ending != scenario.NoRoute {
		p.kept = sim.NoSeat
	}
	p.stop()
}

// stop takes the process out of the checkers' sight.
func (p *process) stop() {
	p.alive = false
	p.run.live = slices.DeleteFunc(slices.Clone(p.run.live), func(q *process) bool { return q == p })
}

func (p *process) config() node.Config {
	c := node.Config{
		Key: p.key, Run: p.id.Run, Name: p.Name, Create: p.opens, Seed: p.seed,
		Role:  map[scenario.Role]wire.Role{scenario.Spectator: wire.Spectator, scenario.Dedicated: wire.Dedicated}[p.role],
		Rules: p.rules(), NewGame: visit.NewGame,
		DataSaver: p.DataSaver, InputDelay: node.AutoDelay, Client: p,
	}
	if p.InputDelay != nil {
		c.InputDelay = *p.InputDelay
	}
	if p.run.tamper != nil {
		c.Client = p.run.tamper(p)
	}
	return c
}

func (p *process) rules() string {
	if p.OtherRules {
		return match.Rules + " (modified)"
	}
	return match.Rules
}

// rate is how fast the process's clock runs.
func (p *process) rate() float64 {
	if p.cheating(scenario.RunFast) {
		return (1 + p.Drift) * fastClock
	}
	return 1 + p.Drift
}

func (p *process) freeze(change int) {
	p.frozen += change
	p.shownAt, p.stoodStill = p.run.now(), false // Its own sleep is not a stall.
	p.run.world.changed(p)
}

// order has the process call its node on its next tick, which in the real world is the only safe place.
func (p *process) order(do func(*node.Node) error) { p.orders = append(p.orders, do) }

func (p *process) submit(data []byte, once bool) {
	p.run.commands = append(p.run.commands, &command{by: p, data: data, at: p.run.now(), once: once})
	p.order(func(n *node.Node) error { return n.Submit(data) })
}

func (p *process) hosts() bool {
	return p.alive && p.entered && p.status.Seat != sim.NoSeat && p.status.Host == p.status.Seat
}

// member is the process in a seat, as far as p knows.
func (p *process) member(seat sim.Seat) *process {
	for i := range p.roster {
		if p.roster[i].Seat == seat {
			return p.run.byID[p.roster[i].ID]
		}
	}
	return nil
}

// seats reports whether p counts q as present.
func (p *process) seats(q *process) bool {
	for i := range p.roster {
		if m := &p.roster[i]; m.Seat == q.status.Seat {
			return m.ID == q.id && !m.Away
		}
	}
	return false
}

func (p *process) voters() (voters []*process) {
	for _, m := range p.roster {
		if q := p.run.byID[m.ID]; q != nil && !m.Away && m.Role != wire.Spectator {
			voters = append(voters, q)
		}
	}
	return voters
}

// fresh is the longest that a working room goes without sealing or confirming, on the slowest links.
const fresh = 1500 * time.Millisecond

// playsUnder returns the host under which the process is playing just now, or nil.
func (p *process) playsUnder() *process {
	s, now := &p.status, p.run.now()
	host := p.member(s.Host)
	if !p.entered || host == nil || !host.hosts() || !s.Provisional && host.status.Room != s.Room ||
		host.status.Provisional != s.Provisional || !host.seats(p) ||
		now-p.sealedAt > fresh || !s.Provisional && now-p.confirmedAt > fresh {
		return nil
	}
	return host
}

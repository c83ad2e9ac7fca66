package node

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const ms = time.Millisecond

var (
	clean    = netsim.Link{Delay: 40 * ms}
	ordinary = netsim.Link{Delay: 40 * ms, Loss: 0.02}
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// tally is a game that folds everything it is told into a hash, and counts presses and commands.
type tally struct {
	tallyState
	idle    bool
	ballast []byte // makes the saved state larger
	unsaved *uint64
}

type tallyState struct {
	Sum      uint64
	Presses  [sim.MaxPlayers]uint64
	Commands [sim.MaxSeats]uint64
}

func (g *tally) fold(v uint64) { g.Sum = (g.Sum ^ v) * 1099511628211 }

func (g *tally) Step(f *sim.Frame) {
	g.fold(uint64(f.Number))
	for _, c := range f.Commands {
		g.fold(uint64(c.Kind)<<8 | uint64(c.Seat))
		for _, b := range c.Data {
			g.fold(uint64(b))
		}
		if c.Kind == sim.Custom {
			g.Commands[c.Seat]++
		}
	}
	for seat, in := range f.Inputs {
		g.fold(uint64(in.Held)<<8 | uint64(in.Pressed))
		if in.Pressed != 0 {
			g.Presses[seat]++
		}
	}
	if g.unsaved != nil {
		*g.unsaved++
		g.fold(*g.unsaved)
	}
}

func (g *tally) Save(buf []byte) []byte {
	buf, _ = binary.Append(buf, binary.LittleEndian, &g.tallyState)
	return append(buf, g.ballast...)
}

func (g *tally) Load(data []byte) error {
	if len(data) != binary.Size(&g.tallyState)+len(g.ballast) {
		return errors.New("wrong size")
	}
	_, err := binary.Decode(data, binary.LittleEndian, &g.tallyState)
	return err
}

func (g *tally) CopyFrom(src sim.Game) { g.tallyState = src.(*tally).tallyState }
func (g *tally) Hash() uint64          { return g.Sum }
func (g *tally) Idle() bool            { return g.idle }

// room is nodes on virtual links, which fails its test as soon as two of them confirm different states.
type room struct {
	t       *testing.T
	now     time.Duration
	link    netsim.Link
	game    tally // what every peer's game starts as
	peers   []*player
	paths   map[[2]*player]*netsim.Path
	flying  netsim.Queue[flight]
	hashes  map[[2]int64]uint64
	random  *rand.Rand
	tamper  func(from, to *player, data []byte) []byte
	desyncs bool // are expected
	mash    bool // everybody changes everything on every frame
}

type flight struct {
	from, to *player
	data     []byte
}

type player struct {
	*Node
	room         *room
	name         string
	wake         time.Duration
	frozenUntil  time.Duration
	dead, still  bool
	held         uint16
	presses      uint64
	events       []stamped
	shown        sim.Number
	moved, stall time.Duration
	confirmed    tallyState
}

type stamped struct {
	at time.Duration
	Event
}

func newRoom(t *testing.T, seed uint64, link netsim.Link) *room {
	return &room{
		t: t, link: link, random: rand.New(rand.NewPCG(seed, 1)),
		paths: map[[2]*player]*netsim.Path{}, hashes: map[[2]int64]uint64{},
	}
}

// fill adds players p1 to pN, and plays until the room has settled.
func (r *room) fill(players int, options ...func(*Config)) *room {
	for i := range players {
		r.add(fmt.Sprint("p", i+1), options...)
	}
	r.run(4 * time.Second)
	r.wantRoom(players)
	for _, p := range r.peers {
		p.stall = 0
	}
	return r
}

// add starts a client, whose key follows from its name. The first one creates the room.
func (r *room) add(name string, options ...func(*Config)) *player {
	seed := sha256.Sum256([]byte(name))
	p := &player{room: r, name: name, wake: r.now}
	cfg := Config{
		Key: ed25519.NewKeyFromSeed(seed[:]), Run: r.random.Uint32(), Seed: r.random.Uint64(),
		Name: name, Create: len(r.peers) == 0, Rules: "tally 1", Client: p,
		NewGame: func() sim.Game {
			game := r.game
			if game.unsaved != nil {
				game.unsaved = new(uint64)
			}
			return &game
		},
	}
	for _, option := range options {
		option(&cfg)
	}
	var err error
	if p.Node, err = New(cfg, r.now); err != nil {
		r.t.Fatal(err)
	}
	for _, other := range r.live() {
		r.set(p, other, r.link)
		r.set(other, p, r.link)
		p.Connect(r.now, other.id)
		other.Connect(r.now, p.id)
	}
	r.peers = append(r.peers, p)
	return p
}

func (r *room) live() []*player {
	return slices.DeleteFunc(slices.Clone(r.peers), func(p *player) bool { return p.dead || p.done })
}

func (r *room) set(from, to *player, link netsim.Link) {
	r.paths[[2]*player{from, to}] = netsim.NewPath(link, r.random.Uint64())
}

// join sets the links between two groups, both ways.
func (r *room) join(these, those []*player, link netsim.Link) {
	for _, a := range these {
		for _, b := range those {
			r.set(a, b, link)
			r.set(b, a, link)
		}
	}
}

func (r *room) cut(these, those []*player) { r.join(these, those, netsim.Link{Loss: 1}) }
func (r *room) heal()                      { r.join(r.peers, r.peers, r.link) }

func (r *room) run(d time.Duration) {
	end := r.now + d
	for _, p := range r.peers {
		p.wake = r.now // the test may have called it
	}
	for {
		var due *player
		next := end
		for _, p := range r.peers {
			if wake := max(p.wake, p.frozenUntil); !p.dead && wake < next {
				due, next = p, wake
			}
		}
		switch {
		case r.flying.Len() > 0 && r.flying.Next() < next:
			var f flight
			if r.now, f = r.flying.Pop(); r.now < f.to.frozenUntil {
				r.flying.Push(f.to.frozenUntil, f)
			} else if !f.to.dead {
				f.to.Receive(r.now, f.from.id, f.data)
				r.advance(f.to)
			}
		case due != nil:
			r.now = next
			r.advance(due)
		default:
			r.now = end
			return
		}
	}
}

func (r *room) advance(p *player) {
	var out []Datagram
	if out, p.wake = p.Advance(r.now); p.wake <= r.now {
		r.t.Fatalf("%s asks at %v to be called at %v", p.name, r.now, p.wake)
	}
	for _, d := range out {
		if len(d.Data) > wire.MaxPacket {
			r.t.Fatalf("%s sent %d bytes", p.name, len(d.Data))
		}
		to := r.peers[slices.IndexFunc(r.peers, func(q *player) bool { return q.id == d.To })]
		data := slices.Clone(d.Data)
		if r.tamper != nil {
			data = r.tamper(p, to, data)
		}
		fate := r.paths[[2]*player{p, to}].Send(r.now, len(data))
		for _, delay := range fate.Delays[:fate.Copies] {
			r.flying.Push(r.now+delay, flight{p, to, data})
		}
	}
}

func (p *player) Input(*Node) sim.Input {
	random := p.room.random
	if p.still {
		return sim.Input{}
	}
	if p.room.mash {
		p.presses++
		return sim.Input{Held: uint16(random.Uint32()), Pressed: 255}
	}
	if random.IntN(15) == 0 {
		p.held = uint16(random.IntN(16))
	}
	in := sim.Input{Held: p.held}
	if random.IntN(25) == 0 {
		in.Pressed = 1
		p.presses++
	}
	return in
}

func (p *player) Shown(n *Node) {
	now := p.room.now
	if p.moved != 0 {
		p.stall = max(p.stall, now-p.moved)
	}
	if shown := n.Status().Shown; shown != p.shown {
		p.shown, p.moved = shown, now
	}
}

func (p *player) Confirmed(_ *sim.Frame, g sim.Game) {
	r, status := p.room, p.Status()
	p.confirmed = g.(*tally).tallyState
	at := [2]int64{int64(status.Room), int64(status.Confirmed)}
	if hash, ok := r.hashes[at]; ok && hash != g.Hash() && !r.desyncs {
		r.t.Fatalf("at %v %s confirmed another state for frame %d", r.now, p.name, status.Confirmed)
	}
	r.hashes[at] = g.Hash()
}

func (p *player) Event(_ *Node, e Event) {
	p.events = append(p.events, stamped{p.room.now, e})
	switch e := e.(type) {
	case Checkpoint:
	case Accused:
		if p.room.tamper == nil {
			p.room.t.Errorf("at %v %s accused an honest host of %s", p.room.now, p.name, e.Of)
		}
	case Desync:
		p.room.t.Logf("%v %s: desync at %d", p.room.now, p.name, e.Frame)
	default:
		p.room.t.Logf("%v %s: %T%+v", p.room.now, p.name, e, e)
	}
}

// seen is p's events of one type since a time, and the time of the last.
func seen[E Event](p *player, since time.Duration) (events []E, last time.Duration) {
	for _, s := range p.events {
		if e, ok := s.Event.(E); ok && s.at >= since {
			events, last = append(events, e), s.at
		}
	}
	return events, last
}

func (r *room) host() *player {
	r.t.Helper()
	for _, p := range r.live() {
		if ln := p.active(); ln != nil && ln.Leads() {
			return p
		}
	}
	r.t.Fatal("nobody hosts")
	return nil
}

// wantRoom checks that there are that many live peers, all present and in step under one host.
func (r *room) wantRoom(members int) {
	r.t.Helper()
	host := r.host().Status()
	if len(r.live()) != members {
		r.t.Fatalf("at %v %d peers are live, want %d", r.now, len(r.live()), members)
	}
	for _, p := range r.live() {
		s := p.Status()
		if s.Host != host.Host || s.Provisional != host.Provisional || s.Reconnecting || host.Sealed-s.Sealed > 60 {
			r.t.Fatalf("at %v %s has %+v, and the host %+v", r.now, p.name, s, host)
		}
	}
}

func (r *room) wantNoStall(peers ...*player) {
	r.t.Helper()
	for _, p := range peers {
		if p.stall > 3*frameTime {
			r.t.Errorf("%s's picture stood still for %v", p.name, p.stall)
		}
	}
}

// wantEveryPress lets the room come to rest, and checks that each live player's presses happened once.
func (r *room) wantEveryPress() {
	r.t.Helper()
	for _, p := range r.live() {
		p.still = true
	}
	r.run(2 * time.Second)
	for _, p := range r.live() {
		if seat := p.Status().Seat; seat.Plays() && p.confirmed.Presses[seat] != p.presses {
			r.t.Errorf("%s pressed %d times, and the log has %d", p.name, p.presses, p.confirmed.Presses[seat])
		}
		p.still = false
	}
}

// takeover does something to the host, and returns how long it took until everybody had a new one.
func (r *room) takeover(lose func(host *player)) time.Duration {
	r.t.Helper()
	old, start := r.host(), r.now
	lose(old)
	r.run(2 * time.Second)
	var took time.Duration
	for _, p := range r.live() {
		changes, at := seen[HostChanged](p, start)
		if len(changes) != 1 && p != old {
			r.t.Fatalf("%s saw these changes of host: %+v", p.name, changes)
		}
		took = max(took, at-start)
	}
	return took
}

func kill(p *player) { p.dead = true }

func (r *room) wantEnded(p *player, reason wire.Reason) {
	r.t.Helper()
	if ended, _ := seen[Ended](p, 0); len(ended) != 1 || ended[0].Reason != reason {
		r.t.Fatalf("%s ended with %+v, want reason %d", p.name, ended, reason)
	}
}

// Package visit is what one player's client does in a room, apart from drawing it: it gives the
// inputs, sets the room up, records, and reports events.
//
// It is pure, like [node], so the game and netsim's virtual engine run the same code.
package visit

import (
	"fmt"
	"path"

	"github.com/rooftop/rooftop/game/bot"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// askAgain is how many frames pass before a ready mark that has not shown up is sent again.
const askAgain = sim.Rate

// NewGame is the [node.Config.NewGame] of every Rooftop room.
func NewGame() sim.Game { return match.New() }

// Readiness says when a visit marks its player ready unasked.
type Readiness uint8

// The kinds of readiness.
const (
	NeverReady Readiness = iota
	ReadyOnEntry
	AlwaysReady
)

// Config describes a visit.
type Config struct {
	// Controls gives each frame's input. If it is nil, a bot seeded with Seed plays, by sending
	// inputs as a person would.
	Controls func() sim.Input
	Seed     uint64
	Ready    Readiness

	// Settings and Sync are applied once, if this player owns the room on entry. Nil keeps the defaults.
	Settings *match.Settings
	Sync     wire.Sync

	// Record, if set, gets each confirmed frame and the state after it, as a replay's writer takes them.
	Record func(*sim.Frame, *match.Match)
	// Emit, if set, gets the events. TraceFrames adds a [Frame] on every tick.
	Emit        func(Event)
	TraceFrames bool
}

// A Visit is the [node.Client] of a room whose game is [NewGame].
type Visit struct {
	cfg   Config
	pilot *match.Pilot

	entered bool
	phase   match.Phase
	askedAt sim.Number // the frame shown when the ready mark was last sent
}

// New returns the client for one node.
func New(cfg Config) *Visit {
	if cfg.Emit == nil {
		cfg.Emit = func(Event) {}
	}
	return &Visit{cfg: cfg, pilot: match.NewPilot(cfg.Seed, bot.Normal), askedAt: -askAgain}
}

// Match is the match behind a node's Picture or Sealed, or nil before entry. A test may wrap
// the match in a game of its own that has a method Unwrap() sim.Game.
func Match(g sim.Game) *match.Match {
	if wrapper, ok := g.(interface{ Unwrap() sim.Game }); ok {
		return Match(wrapper.Unwrap())
	}
	m, _ := g.(*match.Match)
	return m
}

// Input implements [node.Client].
func (v *Visit) Input(n *node.Node) sim.Input {
	if v.cfg.Controls != nil {
		return v.cfg.Controls()
	}
	return v.pilot.Input(n.Status().Seat, func() *match.Match { return Match(n.Picture()) })
}

// Shown implements [node.Client].
func (v *Visit) Shown(n *node.Node) {
	if !v.entered {
		return
	}
	status, sealed := n.Status(), Match(n.Sealed())
	if sealed == nil {
		return
	}
	if phase := sealed.Phase(); phase != v.phase {
		v.announce(phase)
	}
	if v.cfg.TraceFrames {
		v.cfg.Emit(Frame{Shown: status.Shown, Sealed: status.Sealed, Confirmed: status.Confirmed})
	}
	// The frame shown goes back when provisional play is given up.
	due := status.Shown >= v.askedAt+askAgain || status.Shown < v.askedAt
	if v.cfg.Ready == AlwaysReady && due && status.Seat.Plays() && sealed.WantsReady(status.Seat) {
		v.getReady(n)
	}
}

func (v *Visit) announce(phase match.Phase) {
	v.phase = phase
	v.cfg.Emit(Phase{phase.String()})
}

func (v *Visit) getReady(n *node.Node) {
	if n.Submit(match.Ready(true)) == nil {
		v.askedAt = n.Status().Shown
	}
}

// Confirmed implements [node.Client].
func (v *Visit) Confirmed(f *sim.Frame, g sim.Game) {
	if v.cfg.Record != nil {
		v.cfg.Record(f, Match(g))
	}
}

// Event implements [node.Client].
func (v *Visit) Event(n *node.Node, event node.Event) {
	switch e := event.(type) {
	case node.Entered:
		v.enter(n)
	case node.InviteChanged:
		v.cfg.Emit(roomOf(e.Invite))
	case node.HostChanged:
		v.cfg.Emit(Host{Name: e.Name, Term: e.Term.Number(), Frame: e.Frame, Provisional: e.Provisional})
	case node.MemberChanged:
		v.cfg.Emit(Member{Name: e.Name, Seat: e.Seat, Status: e.Status.String()})
	case node.Checkpoint:
		v.cfg.Emit(Confirmed{Frame: e.Frame, Hash: fmt.Sprintf("%016x", e.Hash)})
	case node.Desync:
		v.cfg.Emit(Desync{Frame: e.Frame})
	}
}

func roomOf(invite string) Room {
	_, code := path.Split(invite)
	return Room{Code: code, Invite: invite}
}

func (v *Visit) enter(n *node.Node) {
	status := n.Status()
	v.cfg.Emit(roomOf(status.Invite))
	v.announce(Match(n.Sealed()).Phase())
	if !v.entered && status.Owner == status.Seat {
		// Neither can fail: this player is the owner, and has queued nothing yet.
		if v.cfg.Settings != nil {
			_ = n.Submit(match.Configure(*v.cfg.Settings))
		}
		if v.cfg.Sync != status.Sync {
			_ = n.SetSync(v.cfg.Sync)
		}
	}
	v.entered = true
	if v.cfg.Ready != NeverReady && status.Seat.Plays() {
		v.getReady(n)
	}
}

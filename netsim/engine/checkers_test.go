package engine

import (
	"testing"
	"time"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
)

// broken stands between a node and its checkers, and misbehaves from a second into the fight.
type broken struct {
	*process
	input     func(b *broken, honest sim.Input) sim.Input
	confirmed func(b *broken, f *sim.Frame, g sim.Game)
	shown     func(b *broken, n *node.Node)
	last      sim.Input
}

func (b *broken) active() bool {
	return b.run.reached[scenario.Fight] && b.run.now() > b.run.fightAt+time.Second
}

func (b *broken) Input(n *node.Node) sim.Input {
	in := b.process.Input(n)
	if b.input != nil && b.active() {
		return b.input(b, in)
	}
	return in
}

func (b *broken) Confirmed(f *sim.Frame, g sim.Game) {
	if b.confirmed != nil && b.active() && f != nil {
		b.confirmed(b, f, g)
	} else {
		b.process.Confirmed(f, g)
	}
}

func (b *broken) Shown(n *node.Node) {
	if b.shown != nil && b.active() {
		b.shown(b, n)
	} else {
		b.process.Shown(n)
	}
}

// hang stops a node for good, while its links stay open.
func hang(b *broken, _ *node.Node) { b.virtual.clock.setRate(b.run.now(), 1e-6) }

func TestEachCheckerFiresOnABrokenPeer(t *testing.T) {
	for _, c := range []struct {
		want   Check
		peer   string
		events string
		broken broken
	}{
		{Agreement, "p2", "", broken{confirmed: func(b *broken, f *sim.Frame, g sim.Game) {
			if f.Number%100 == 0 {
				damage(g)
			}
			b.process.Confirmed(f, g)
		}}},
		{Rewritten, "p2", "", broken{confirmed: func(b *broken, f *sim.Frame, g sim.Game) {
			other := f.Clone()
			other.Inputs[0].Held ^= game.HoldUp
			b.process.Confirmed(&other, g)
		}}},
		{Doubled, "p2", "", broken{input: func(b *broken, in sim.Input) sim.Input {
			in.Pressed, b.last = in.Pressed|b.last.Pressed, in
			return in
		}}},
		{LostPress, "p2", "", broken{input: func(_ *broken, in sim.Input) sim.Input { return sim.Input{Held: in.Held} }}},
		{LostCommand, "p2", "{at: 2s, chat: p2}", broken{shown: func(b *broken, n *node.Node) {
			b.orders = nil
			b.process.Shown(n)
		}}},
		{Stalled, "p2", "", broken{shown: func(b *broken, n *node.Node) {
			if n.Status().Shown%400 > 20 {
				b.process.Shown(n)
			}
		}}},
		{Deposed, "p1", "", broken{shown: func(b *broken, n *node.Node) {
			n.SetReluctant(b.run.now() > b.run.fightAt+6*time.Second)
			b.process.Shown(n)
		}}},
		{NotHealed, "p2", "{at: 500ms, partition: [[p2]], for: 3s}", broken{shown: hang}},
		{Inert, "p2", "", broken{shown: hang}},
		{Inert, "p2", "{at: 0s, cut: [p1, p2]}", broken{shown: hang}},
		{Crash, "p2", "", broken{shown: func(*broken, *node.Node) { panic("on purpose") }}},
	} {
		t.Run(string(c.want), func(t *testing.T) {
			s := parse(t, "peers: 3\nduration: 15s\nlink: {delay: 40ms}\nevents: [%s]", c.events)
			pass(t, s, Options{Seed: 1})
			r := newRun(s, Options{Seed: 1})
			r.tamper = func(p *process) node.Client {
				if p.Name != c.peer {
					return p
				}
				c.broken.process = p
				return &c.broken
			}
			result, err := r.play(t.Context())
			if err != nil || !result.Broke(c.want) {
				t.Errorf("got %v, %+v", err, result.Failures)
			}
		})
	}
}

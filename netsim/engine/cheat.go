package engine

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/netsim/scenario"
	"github.com/rooftop/rooftop/peer/node"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const (
	// fastClock is the rate of a speed cheat's clock.
	fastClock = 1.5
	// floodCopies is how many packets a flood adds to each honest one.
	floodCopies = 30
	// lieEvery is how often, in frames, a host tells some guests another log.
	lieEvery = 30
)

// cheat is a trick in use. The node within stays honest; the cheat stands between it and the
// world, as a patched client would.
type cheat struct {
	trick  scenario.Trick
	random *rand.Rand
	// victim is the player whose inputs a host spoils, or whose seat a guest claims.
	victim *process
}

func (p *process) startCheat(trick scenario.Trick) *cheat {
	c := &cheat{trick: trick, random: rand.New(rand.NewPCG(p.seed, uint64(p.run.now())))}
	for _, q := range p.voters() {
		if q != p && q.role == scenario.Player && !q.hosts() {
			c.victim = q
		}
	}
	p.cheats, p.cheated = append(p.cheats, c), true
	p.run.world.changed(p)
	return c
}

func (p *process) stopCheat(c *cheat) {
	p.cheats = slices.DeleteFunc(p.cheats, func(other *cheat) bool { return other == c })
	p.run.world.changed(p)
}

func (p *process) cheating(trick scenario.Trick) bool {
	return slices.ContainsFunc(p.cheats, func(c *cheat) bool { return c.trick == trick })
}

// cheatInput holds every direction and presses every button, on every frame.
func (p *process) cheatInput(in sim.Input) (_ sim.Input, forged bool) {
	if !p.cheating(scenario.Impossible) {
		return in, false
	}
	p.run.weather.forgers = p.run.weather.forgers.With(p.status.Seat)
	return sim.Input{Held: 1<<16 - 1, Pressed: 1<<8 - 1}, true
}

// rewrite returns a changed copy of a packet. What it cannot change comes back as it is.
func rewrite(data []byte, edit func(*wire.Packet)) []byte {
	var packet wire.Packet
	if packet.Decode(data) != nil {
		return data
	}
	edit(&packet)
	if changed := packet.Append(nil); len(changed) <= wire.MaxPlain {
		return changed
	}
	return data
}

// incoming gives what the node gets to see of a packet, which is nil for nothing.
func (p *process) incoming(from wire.ID, data []byte) []byte {
	p.watch(func() {
		for _, c := range p.cheats {
			if c.victim != nil && p.hosts() && (c.trick == scenario.Alter || c.trick == scenario.Withhold) {
				data = c.spoil(from, data)
			}
		}
	})
	return data
}

func (c *cheat) spoil(from wire.ID, data []byte) []byte {
	if envelope := new(wire.Envelope); wire.IsEnvelope(data) && envelope.Decode(data) == nil && envelope.Peer == c.victim.id {
		return nil // It is sealed, so all that can be done is to ignore it.
	}
	if from != c.victim.id {
		return data
	}
	return rewrite(data, func(packet *wire.Packet) {
		if c.trick == scenario.Withhold {
			packet.Offer.Actions = nil
		}
		for i := range packet.Offer.Actions {
			packet.Offer.Actions[i].Input.Held ^= game.HoldLeft | game.HoldRight
		}
	})
}

// outgoing gives what the world gets to see of the node's packets.
func (p *process) outgoing(out []node.Datagram) []node.Datagram {
	if len(out) == 0 {
		return nil
	}
	p.watch(func() {
		for _, c := range p.cheats {
			var sent []node.Datagram
			for _, d := range out {
				sent = c.send(p, d, sent)
			}
			out = sent
		}
	})
	return out
}

func (c *cheat) send(p *process, d node.Datagram, sent []node.Datagram) []node.Datagram {
	switch c.trick {
	case scenario.Flood:
		for i := range floodCopies {
			copied := bytes.Clone(d.Data)
			if i%2 == 0 {
				copied = c.noise()
			}
			sent = append(sent, node.Datagram{To: d.To, Data: copied})
		}
	case scenario.Impersonate:
		if c.victim != nil && d.To != c.victim.id {
			sent = append(sent, node.Datagram{To: d.To, Data: c.forge(d.Data)})
		}
	}
	d.Data = rewrite(d.Data, func(packet *wire.Packet) { c.edit(p, d.To, packet) })
	return append(sent, d)
}

func (c *cheat) noise() []byte {
	data := make([]byte, 1+c.random.IntN(200))
	for i := range data {
		data[i] = byte(c.random.Uint32())
	}
	return data
}

// forge passes a packet off as the victim's, forwarded, and has it ask to leave.
func (c *cheat) forge(data []byte) []byte {
	packet := wire.Packet{Parts: wire.HasAck, Number: 1 << 30, Ack: wire.Ack{Stance: wire.Follows | wire.Leaves}}
	envelope := wire.Envelope{Delivered: true, Peer: c.victim.id, Packet: packet.Append(nil)}
	copy(envelope.Tag[:], data)
	return envelope.Append(nil)
}

func (c *cheat) edit(p *process, to wire.ID, packet *wire.Packet) {
	host := p.member(p.status.Host)
	switch {
	case c.trick == scenario.Impossible:
		packet.Parts &^= wire.HasAccusation   // The honest node within takes these edits for the host's.
		for i := range packet.Offer.Actions { // Some act in the past, and some far ahead.
			action := &packet.Offer.Actions[i]
			action.Frame = max(1, action.Frame+sim.Number(c.random.IntN(3)-1)*10*sim.Rate)
		}
	case c.trick == scenario.Impersonate && c.victim != nil:
		packet.Parts |= wire.HasHello
		packet.Hello = wire.Hello{Name: c.victim.Name, Rules: p.rules()}
	case c.trick == scenario.Vote && !p.hosts() && p.status.Seat != sim.NoSeat:
		packet.Ack.Stance |= wire.Suspects | wire.Stands
		packet.Ack.Promised = packet.Ack.Promised.Next(p.status.Seat)
	case c.trick == scenario.Accuse && host != nil && host != p:
		packet.Parts |= wire.HasAccusation
		packet.Accusation = host.id
	case c.trick == scenario.Equivocate && p.hosts() && packet.Has(wire.HasSegment) && c.victim != nil && to == c.victim.id:
		p.run.lie(true)
		falsify(&packet.Segment, p.status.Seat)
	}
}

// falsify adds a blow by the host to some frames, the same each time that they are sent.
func falsify(segment *wire.Segment, host sim.Seat) {
	for i, frame := range segment.Frames {
		var content wire.Content
		if (segment.From+sim.Number(i))%lieEvery != 0 || content.Decode(frame) != nil {
			continue
		}
		if !slices.ContainsFunc(content.Moves, func(m wire.Move) bool { return m.Seat == host%sim.MaxPlayers }) {
			content.Moves = append(content.Moves, wire.Move{Seat: host % sim.MaxPlayers, Input: sim.Input{Pressed: game.PressAttack}})
			slices.SortFunc(content.Moves, func(a, b wire.Move) int { return int(a.Seat) - int(b.Seat) })
		}
		segment.Frames[i] = content.Append(nil)
	}
}

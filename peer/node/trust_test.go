package node

import (
	"bytes"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// rewrite changes the plain packets that edit wants changed.
func (r *room) rewrite(edit func(from, to *player, p *wire.Packet)) {
	r.tamper = func(from, to *player, data []byte) []byte {
		var p wire.Packet
		if p.Decode(data) != nil {
			return data
		}
		edit(from, to, &p)
		return p.Append(nil)
	}
}

func (r *room) wantHostChanges(since time.Duration, want int) {
	r.t.Helper()
	witness := r.peers[1]
	if changes, _ := seen[HostChanged](witness, since); len(changes) != want {
		r.t.Errorf("%s saw %+v, want %d changes of host", witness.name, changes, want)
	}
}

func TestOddOneOutIsRepaired(t *testing.T) {
	for _, c := range []struct{ players, odd, changes int }{{2, 1, 0}, {3, 2, 0}, {3, 0, 1}, {8, 0, 1}} {
		r := newRoom(t, 1, ordinary).fill(c.players)
		odd, start := r.peers[c.odd], r.now
		r.desyncs = true
		frame := odd.Status().Confirmed
		odd.main.timeline.Confirmed().(*tally).Sum++
		r.run(12 * time.Second)
		for _, p := range r.peers {
			desyncs, _ := seen[Desync](p, 0)
			if (len(desyncs) == 1) != (p == odd) {
				t.Fatalf("%+v: %s reported %d desyncs", c, p.name, len(desyncs))
			}
			if p == odd && (desyncs[0].Frame <= frame || c.odd != 0 && desyncs[0].Frame > frame+2*sim.Rate || bytes.Equal(desyncs[0].Mine, desyncs[0].Theirs)) {
				t.Errorf("%+v: corrupted after frame %d, and the report names %d", c, frame, desyncs[0].Frame)
			}
		}
		r.wantHostChanges(start, c.changes)
		r.desyncs = false
		r.wantEveryPress()
	}
}

func TestProvisionalPlayIsRepairedToo(t *testing.T) {
	r := newRoom(t, 1, ordinary).fill(4)
	r.takeover(func(*player) { r.peers[0].dead, r.peers[1].dead = true, true })
	guest := r.peers[2]
	if guest == r.host() {
		guest = r.peers[3]
	}
	guest.aside.timeline.Confirmed().(*tally).Sum++
	r.run(4 * time.Second)
	if desyncs, _ := seen[Desync](guest, 0); len(desyncs) != 1 {
		t.Errorf("%d repairs", len(desyncs))
	}
}

func TestSyncTestFindsStateThatIsNotSaved(t *testing.T) {
	for _, forgetful := range []bool{false, true} {
		r := newRoom(t, 2, ordinary)
		if r.desyncs = forgetful; forgetful {
			r.game.unsaved = new(uint64)
		}
		r.fill(1, func(c *Config) { c.SyncTest = true })
		if desyncs, _ := seen[Desync](r.peers[0], 0); (len(desyncs) > 0) != forgetful {
			t.Errorf("forgetful %v: %d reports", forgetful, len(desyncs))
		}
	}
}

func TestCheatingHostLosesTheRole(t *testing.T) {
	cheats := map[string]func(*wire.Offer){
		"alters": func(o *wire.Offer) {
			for i := range o.Actions {
				o.Actions[i].Input.Held ^= 64
			}
		},
		"withholds": func(o *wire.Offer) { o.Actions = nil },
	}
	for name, cheat := range cheats {
		r := newRoom(t, 3, ordinary).fill(4)
		host, victim, start := r.peers[0], r.peers[3], r.now
		r.rewrite(func(from, to *player, p *wire.Packet) {
			if from == victim && to == host {
				cheat(&p.Offer)
			}
		})
		r.run(20 * time.Second)
		if r.host() == host || r.host() == victim {
			t.Errorf("a host that %s: %s hosts", name, r.host().name)
		}
		r.wantHostChanges(start, 1)
	}
}

func TestHostThatIgnoresAWitnessLosesTheRole(t *testing.T) {
	r := newRoom(t, 4, ordinary).fill(4)
	host, victim, start := r.peers[0], r.peers[3], r.now
	r.tamper = func(from, to *player, data []byte) []byte {
		if to == host && (from == victim || wire.IsEnvelope(data)) {
			return nil
		}
		return data
	}
	r.run(10 * time.Second)
	r.wantHostChanges(start, 1)
	r.wantRoom(4)
}

func TestOneLiarGainsAtMostOneChangeOfHost(t *testing.T) {
	lies := map[string]struct {
		changes int
		tell    func(liar *player, p *wire.Packet)
	}{
		"accuses every host": {1, func(liar *player, p *wire.Packet) {
			if liar.main.host != nil {
				p.Parts |= wire.HasAccusation
				p.Accusation = liar.main.host.id
			}
		}},
		"votes for itself": {0, func(liar *player, p *wire.Packet) {
			p.Ack.Stance |= wire.Suspects | wire.Stands
			p.Ack.Promised = p.Ack.Promised.Next(liar.main.seat)
		}},
		"claims the last term": {0, func(_ *player, p *wire.Packet) { p.Ack.Promised = wire.NewTerm(wire.MaxCount>>5, 4) }},
		"declares itself host": {0, func(liar *player, p *wire.Packet) {
			s := liar.Status()
			p.Parts |= wire.HasLead | wire.HasSegment
			p.Lead = wire.Lead{Term: s.Term.Next(s.Seat), Sealed: s.Sealed}
			p.Segment = wire.Segment{Term: p.Lead.Term, Base: 1, Confirmed: s.Sealed, From: s.Sealed - 100, Frames: make([]wire.Frame, 101)}
		}},
		"reports false hashes": {0, func(_ *player, p *wire.Packet) { p.Probe.Digest.Log[0]++ }},
		"refuses everybody": {0, func(_ *player, p *wire.Packet) {
			p.Parts |= wire.HasRefusal
			p.Refusal.Reason = wire.Kicked
		}},
	}
	for name, lie := range lies {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t, 5, ordinary).fill(5)
			liar, start := r.peers[4], r.now
			r.rewrite(func(from, _ *player, p *wire.Packet) {
				if from == liar {
					lie.tell(liar, p)
				}
			})
			r.run(time.Minute)
			if changes, _ := seen[HostChanged](r.peers[1], start); len(changes) > lie.changes {
				t.Errorf("changes of host: %+v", changes)
			}
			r.wantRoom(5)
			r.wantNoStall(r.peers[:4]...)
		})
	}
}

func TestAccusationWithoutAQuorumCostsNothing(t *testing.T) {
	r := newRoom(t, 8, ordinary).fill(4)
	start := r.now
	r.rewrite(func(from, _ *player, p *wire.Packet) {
		if from == r.peers[3] {
			p.Parts |= wire.HasAccusation
			p.Accusation = r.peers[0].id
		}
	})
	r.run(5 * time.Second)
	r.wantHostChanges(start, 0)
	if changes, _ := seen[MemberChanged](r.peers[0], start); len(changes) > 0 {
		t.Errorf("the roster changed: %+v", changes)
	}
	r.wantEveryPress()
}

func TestForwarderCannotSpeakForAnother(t *testing.T) {
	r := newRoom(t, 6, clean).fill(3)
	host, victim, forger := r.peers[0], r.peers[1], r.peers[2]
	forged := wire.Packet{Parts: wire.HasAck, Number: 1 << 20, Ack: wire.Ack{Stance: wire.Leaves}}
	envelope := wire.Envelope{Delivered: true, Peer: victim.id, Packet: forged.Append(nil)}
	envelope.Tag, _ = forger.tag(forger.link(host.id), victim.id, host.id, envelope.Packet)
	host.Receive(r.now, forger.id, envelope.Append(nil))
	r.run(time.Second)
	if r.wantRoom(3); host.Stats().Drops.Forged != 1 {
		t.Errorf("drops: %+v", host.Stats().Drops)
	}
}

func TestFloodIsDroppedAndCounted(t *testing.T) {
	r := newRoom(t, 7, ordinary).fill(3)
	host := r.peers[0]
	for range 10_000 {
		host.Receive(r.now, r.peers[2].id, []byte{0xfe})
	}
	if drops := host.Stats().Drops; drops.Malformed > floodBurst+1 || drops.Malformed+drops.Flood != 10_000 {
		t.Errorf("drops: %+v", drops)
	}
}

// FuzzReceive gives a host and a guest any packet, from each other, in a running room.
func FuzzReceive(f *testing.F) {
	f.Add([]byte{}, false)
	for _, p := range []wire.Packet{
		{Parts: wire.HasLead | wire.HasSegment, Lead: wire.Lead{Term: 32, Sealed: wire.MaxCount}, Segment: wire.Segment{Term: 32, From: 50, Frames: []wire.Frame{9: {1, 8, 3, 1}}}},
		{Parts: wire.HasAck | wire.HasOffer, Ack: wire.Ack{Stance: wire.Follows, Tail: wire.Tail{Term: 32, End: 9999}}, Offer: wire.Offer{FirstAction: 1 << 50, Actions: make([]wire.Action, 3)}},
		{Parts: wire.HasAck | wire.HasSegment, Ack: wire.Ack{Stance: wire.Suspects | wire.Backs, Promised: 95}, Segment: wire.Segment{Term: 63, Base: 1}},
		{Parts: wire.HasPiece | wire.HasWant | wire.HasIntro, Piece: wire.Piece{Size: 1, Data: []byte{0}}, Want: wire.Want{Any: true, Have: 500}},
	} {
		p.Number = 1000
		f.Add(p.Append(nil), false)
		f.Add(p.Append(nil), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, toHost bool) {
		r := newRoom(t, 1, netsim.Link{Delay: 5 * ms})
		r.desyncs = true
		from, to := r.add("p1"), r.add("p2")
		r.run(time.Second)
		if toHost {
			from, to = to, from
		}
		to.Receive(r.now, from.id, data)
		r.run(time.Second)
		if len(to.links) > maxLinks {
			t.Errorf("%d links", len(to.links))
		}
	})
}

func TestHandoverToAHeirThatSomeShunHappensOnce(t *testing.T) {
	r := newRoom(t, 9, clean)
	machine := r.add("machine", as(wire.Dedicated))
	for _, name := range []string{"p1", "p2", "p3", "p4"} {
		r.add(name)
	}
	r.run(4 * time.Second)
	r.takeover(kill)
	host := r.host()
	for _, p := range r.live() {
		if p != host {
			p.shunned = append(p.shunned, machine.id.Key)
		}
	}
	again := r.add("machine", as(wire.Dedicated))
	if r.run(10 * time.Second); r.host() != again {
		t.Errorf("%s hosts", r.host().name)
	}
}

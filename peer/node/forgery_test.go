package node

import (
	"fmt"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

// untouched marks a room as one with a cheat, in which accusations are in order.
func untouched(_, _ *player, data []byte) []byte { return data }

// say delivers a made-up packet at once, as the next on its link.
func (r *room) say(from, to *player, p wire.Packet) {
	l := from.link(to.id)
	l.sent = max(l.sent, to.link(from.id).received) + 1
	p.Number = l.sent
	to.Receive(r.now, from.id, p.Append(nil))
	r.advance(to)
}

func forged(term wire.Term, to *player) wire.Segment {
	from := to.main.Log.Confirmed() + 1
	frame := (&wire.Content{Commands: []wire.Command{{Kind: wire.Custom, Seat: 0, Number: 1, Data: []byte("forged")}}}).Append(nil)
	return wire.Segment{Term: term, Base: from, From: from, Confirmed: from, Frames: []wire.Frame{frame}}
}

func TestGuestCannotStealARenewal(t *testing.T) {
	r := newRoom(t, 1, clean).fill(3)
	host, liar := r.peers[0], r.peers[2]
	ack := liar.main.Ack(host.id)
	ack.Stance, ack.Promised = wire.Follows, ack.Promised.Next(2)
	r.say(liar, host, wire.Packet{Parts: wire.HasAck, Ack: ack})
	r.run(20 * ms)
	term := ack.Promised.Next(0)
	s := forged(term, host)
	r.say(liar, host, wire.Packet{Parts: wire.HasLead | wire.HasSegment, Lead: wire.Lead{Term: term, Sealed: s.From}, Segment: s})
	if !host.main.Leads() || host.confirmed.Commands[0] != 0 {
		t.Errorf("the healthy host leads: %v; forged commands that it confirmed: %d", host.main.Leads(), host.confirmed.Commands[0])
	}
}

func TestLeapsOfTermDoNotSplitTheRoom(t *testing.T) {
	r := newRoom(t, 1, clean).fill(3)
	const leap = 15_000 // about as far as is plausible by now
	host, liar := r.peers[0], r.peers[2]
	ack := liar.main.Ack(host.id)
	ack.Stance, ack.Promised = wire.Follows, wire.NewTerm(ack.Promised.Number()+leap, 2)
	r.say(liar, host, wire.Packet{Parts: wire.HasAck, Ack: ack})
	r.run(20 * ms)
	ack.Promised = wire.NewTerm(ack.Promised.Number()+leap, 2)
	r.run(time.Second)
	r.say(liar, host, wire.Packet{Parts: wire.HasAck, Ack: ack})
	r.run(time.Second)
	kill(liar)
	r.run(30 * time.Second)
	if s := host.Status(); s.Sealed-s.Confirmed > 60 {
		t.Errorf("30 s after the liar went, %d frames are unconfirmed", s.Sealed-s.Confirmed)
	}
}

func TestAccuserCannotForgeATail(t *testing.T) {
	r := newRoom(t, 1, clean).fill(5)
	r.desyncs = true
	host, victim, liar := r.peers[0], r.peers[3], r.peers[4]
	term := wire.NewTerm(wire.MaxCount>>5, 4)
	r.say(liar, victim, wire.Packet{Parts: wire.HasAccusation, Accusation: host.id})
	r.say(liar, victim, wire.Packet{Parts: wire.HasAck | wire.HasSegment, Ack: wire.Ack{Stance: wire.Suspects | wire.Backs}, Segment: forged(term, victim)})
	if victim.confirmed.Commands[0] != 0 {
		t.Errorf("the victim confirmed a forged frame under a healthy host")
	}
	kill(liar)
	r.run(30 * time.Second)
	r.wantRoom(4)
}

func TestKickedPeerCannotForgeATail(t *testing.T) {
	r := newRoom(t, 1, clean).fill(4)
	r.desyncs = true
	host, victim, liar := r.peers[0], r.peers[1], r.peers[3]
	must(t, host.Kick(3), host.Lock(true))
	r.run(3 * time.Second)
	kill(host)
	r.run(160 * ms)
	r.say(liar, victim, wire.Packet{Parts: wire.HasAck | wire.HasSegment, Ack: wire.Ack{Stance: wire.Suspects | wire.Backs}, Segment: forged(wire.NewTerm(9, 3), victim)})
	if victim.confirmed.Commands[0] != 0 {
		t.Errorf("a kicked peer had a frame confirmed")
	}
}

func TestKickedPeerCannotEndProvisionalPlay(t *testing.T) {
	r := newRoom(t, 1, clean).fill(3)
	host, victim, liar := r.peers[0], r.peers[1], r.peers[2]
	must(t, host.Kick(2))
	r.run(3 * time.Second)
	kill(host)
	r.run(5 * time.Second)
	r.say(liar, victim, wire.Packet{Parts: wire.HasRefusal, Refusal: wire.Refusal{Reason: wire.Kicked}})
	if victim.done {
		t.Errorf("a kicked peer ended the provisional host")
	}
}

func TestGuestCannotClaimToBeDedicated(t *testing.T) {
	r := newRoom(t, 5, ordinary).fill(5)
	liar, start := r.peers[4], r.now
	r.rewrite(func(from, _ *player, p *wire.Packet) {
		if from == liar {
			p.Probe.Class = wire.ClassDedicated
		}
	})
	r.run(6 * time.Second)
	if r.host() == liar {
		_, at := seen[HostChanged](r.peers[1], start)
		t.Errorf("the liar hosts after %v", at-start)
	}
}

func TestGuestThatIgnoresEveryHostDoesNotMoveTheRole(t *testing.T) {
	r := newRoom(t, 5, ordinary).fill(5)
	liar, start := r.peers[4], r.now
	r.rewrite(func(from, to *player, p *wire.Packet) {
		if from == liar && to.main.Leads() {
			p.Parts |= wire.NeedsDetour
		}
	})
	r.run(time.Minute)
	if changes, _ := seen[HostChanged](r.peers[1], start); len(changes) > 1 {
		t.Errorf("%d changes of host", len(changes))
	}
}

func TestFloodThroughTheHostLosesNoFrame(t *testing.T) {
	for _, jitter := range []time.Duration{0, 2 * ms} {
		r := newRoom(t, 1, netsim.Link{Delay: 40 * ms, Jitter: jitter}).fill(4)
		r.tamper = untouched
		host, victim, liar, start := r.peers[0], r.peers[1], r.peers[3], r.now
		e := (&wire.Envelope{Peer: victim.id}).Append(nil)
		for range 500 {
			host.Receive(r.now, liar.id, e)
		}
		for range 8000 {
			host.Receive(r.now, liar.id, e)
			host.Receive(r.now, liar.id, e)
			r.run(ms)
		}
		changes, _ := seen[HostChanged](victim, start)
		if d := victim.Stats().Drops; victim.link(host.id).loss() > 0 || len(changes) > 0 {
			t.Errorf("jitter %v: %+v; loss from host %d/1000; host changes %d; lost presses %d", jitter, d, victim.link(host.id).loss(), len(changes), victim.Stats().LostPresses)
		}
	}
}

func TestPredictionIsBounded(t *testing.T) {
	const far = 3_000_000
	r := newRoom(t, 1, clean).fill(2)
	host, victim := r.peers[0], r.peers[1]
	kill(host)
	r.run(1000 * ms)
	c := *host.main.latest()
	c.Digest, c.Roster.Provisional = wire.Digest{Frame: far}, true
	term := host.main.Log.Term()
	rep, _ := host.newReplica(&c, term, far)
	data := (&wire.Snapshot{Line: noLine - 1, Checkpoint: *rep.latest(), Segment: wire.Segment{Term: term, From: far + 1, Confirmed: far}}).Append(nil)
	r.run(20 * ms)
	r.say(host, victim, wire.Packet{Parts: wire.HasPiece, Piece: wire.Piece{Transfer: 5, Size: len(data), Data: data}})
	r.run(50 * ms)
	// Two heartbeats in one batch: the first ends provisional play, the second keeps the clock far ahead.
	for _, sealed := range []sim.Number{victim.main.Log.Sealed(), far} {
		l := victim.link(host.id)
		lead := wire.Packet{Parts: wire.HasLead, Number: l.received + 1, Echo: l.sent, Lead: wire.Lead{Term: term, Sealed: sealed}}
		victim.Receive(r.now, host.id, lead.Append(nil))
	}
	r.run(20 * ms)
	victim.Picture()
	ln := victim.active()
	if ahead := ln.timeline.Guessed() - ln.Log.Sealed(); ahead > maxPredicted {
		t.Errorf("%d frames guessed and simulated", ahead)
	}
}

func TestForgedRequestNumberDoesNotOutliveTheHost(t *testing.T) {
	r := newRoom(t, 1, clean).fill(4)
	r.tamper = untouched
	host, victim := r.peers[0], r.peers[3]
	must(t, host.main.Log.Append((&wire.Content{Commands: []wire.Command{{Kind: wire.Custom, Seat: 3, Number: 1 << 53}}}).Append(nil)))
	r.run(300 * ms)
	kill(host)
	r.run(10 * time.Second)
	start, before := r.now, r.peers[1].confirmed.Presses[3]
	victim.presses = 0
	r.run(20 * time.Second)
	changes, _ := seen[MemberChanged](r.peers[1], start)
	if got := r.peers[1].confirmed.Presses[3] - before; got == 0 {
		t.Errorf("under an honest host: %d presses, %d in the log, %d roster changes", victim.presses, got, len(changes))
	}
}

func TestTermOfNoSeatIsRefused(t *testing.T) {
	r := newRoom(t, 1, clean).fill(3)
	r.desyncs = true
	host, victim := r.peers[0], r.peers[1]
	term := wire.NewTerm(5, 31)
	s := forged(term, victim)
	r.say(host, victim, wire.Packet{Parts: wire.HasLead | wire.HasSegment, Lead: wire.Lead{Term: term, Sealed: s.From}, Segment: s})
	if seat := victim.Status().Host; seat >= sim.MaxSeats && seat != sim.NoSeat {
		t.Errorf("Status().Host is %d", seat)
	}
}

func TestAccuserDoesNotGetTheRole(t *testing.T) {
	r := newRoom(t, 1, clean).fill(5)
	r.tamper = untouched
	host, liar := r.peers[0], r.peers[4]
	liar.accuse(liar.main.host, "nothing")
	for range 3 {
		liar.main.BackRenewal(r.now, liar.id, wire.NewTerm(9, 4))
		liar.main.Campaign(r.now, time.Second)
		liar.main.BackRenewal(r.now, liar.id, wire.NewTerm(20, 4))
	}
	r.run(10 * time.Second)
	if r.host() == liar {
		t.Errorf("the accuser replaced %s", host.name)
	}
}

func TestAccusationToOnePeerCostsItNothing(t *testing.T) {
	r := newRoom(t, 1, clean).fill(5)
	host, victim, liar, start := r.peers[0], r.peers[3], r.peers[4], r.now
	r.say(liar, victim, wire.Packet{Parts: wire.HasAccusation, Accusation: host.id})
	r.run(5 * time.Second)
	changes, _ := seen[HostChanged](victim, start)
	if len(changes) > 0 && changes[0].Provisional {
		t.Errorf("the victim alone was thrown out: %+v", changes)
	}
	r.wantEveryPress()
}

func TestExtremeFrameNumbersDoNotStopThePicture(t *testing.T) {
	for _, far := range []sim.Number{1 << 30, 1 << 39, 3 << 38, 1 << 40, 1 << 45, wire.MaxCount - 10} {
		for _, snapshot := range []bool{false, true} {
			t.Run(fmt.Sprint(far, snapshot), func(t *testing.T) {
				r := newRoom(t, 1, clean).fill(4)
				r.desyncs = true
				r.tamper = untouched
				host := r.peers[0]
				term := host.main.Log.Term()
				kill(host)
				r.run(45 * ms)
				c := *host.main.latest()
				c.Digest = wire.Digest{Frame: far}
				rep, _ := host.newReplica(&c, term, 1)
				data := (&wire.Snapshot{Checkpoint: *rep.latest(), Segment: wire.Segment{Term: term, From: far + 1, Confirmed: far}}).Append(nil)
				for _, p := range r.live() {
					if snapshot {
						r.say(host, p, wire.Packet{Parts: wire.HasPiece, Piece: wire.Piece{Transfer: 5, Size: len(data), Data: data}})
					}
					r.say(host, p, wire.Packet{Parts: wire.HasLead, Echo: p.link(host.id).sent, Lead: wire.Lead{Term: term, Sealed: far}})
				}
				r.run(3 * time.Second)
				before := r.peers[2].Status().Shown
				r.run(time.Second)
				if moved := r.peers[2].Status().Shown - before; moved < 50 || moved > 70 {
					t.Errorf("the picture moved %d frames in a second; next call in %v", moved, r.peers[2].wake-r.now)
				}
			})
		}
	}
}

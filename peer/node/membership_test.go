package node

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/arbiter"
	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

func as(role wire.Role) func(*Config) { return func(c *Config) { c.Role = role } }

func TestJoinWhileTheHostDies(t *testing.T) {
	for offset := -500 * ms; offset <= 500*ms; offset += 20 * ms {
		r := newRoom(t, uint64(offset), ordinary).fill(4)
		if offset < 0 {
			r.add("late")
			r.run(-offset)
			kill(r.peers[0])
		} else {
			kill(r.peers[0])
			r.run(offset)
			r.add("late")
		}
		r.run(2 * time.Second)
		r.wantRoom(4)
		if members := r.host().Members(); len(members) != 5 || r.host().Status().Provisional {
			t.Fatalf("offset %v: %+v", offset, members)
		}
	}
}

func TestRestartedClientGetsItsSeatBack(t *testing.T) {
	for _, who := range []int{0, 2} {
		r := newRoom(t, 1, ordinary).fill(4)
		old := r.peers[who]
		kill(old)
		r.run(300 * ms)
		again := r.add(old.name)
		r.run(time.Second)
		if r.wantRoom(4); again.Status().Seat != old.Status().Seat {
			t.Errorf("seat %d became %d", old.Status().Seat, again.Status().Seat)
		}
	}
}

func TestSecondClientReplacesTheFirst(t *testing.T) {
	for _, room := range []struct{ players, who int }{{1, 0}, {2, 0}, {2, 1}, {4, 0}, {4, 3}} {
		r := newRoom(t, 2, ordinary).fill(room.players)
		r.add(r.peers[room.who].name)
		r.run(3 * time.Second)
		r.wantEnded(r.peers[room.who], wire.Replaced)
		if r.wantRoom(room.players); r.host().Status().Provisional {
			t.Errorf("%+v: the room lost its quorum", room)
		}
	}
}

func TestFrozenGuestPlaysAgain(t *testing.T) {
	for _, pause := range []time.Duration{100 * ms, 900 * ms, 1100 * ms, 20 * time.Second, 90 * time.Second} {
		for who := range 2 {
			r := newRoom(t, 3, ordinary).fill(3)
			r.peers[who].frozenUntil = r.now + pause
			r.run(pause + 2*time.Second)
			r.wantRoom(3)
			r.wantNoStall(r.peers[2])
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	r := newRoom(t, 4, ordinary).fill(8)
	owner := r.peers[0]
	ninth, other := r.add("ninth"), r.add("other", func(c *Config) { c.Rules = "tally 2" })
	impostor := r.add("impostor", as(wire.Dedicated))
	r.run(time.Second)
	r.wantEnded(ninth, wire.Full)
	r.wantEnded(impostor, wire.Full)
	r.wantEnded(other, wire.OtherRules)
	if ended, _ := seen[Ended](other, 0); !strings.Contains(ended[0].Message, "tally 1") || !strings.Contains(ended[0].Message, "tally 2") {
		t.Errorf("%q does not say what differs", ended[0].Message)
	}

	if err := r.peers[1].Kick(0); !errors.Is(err, arbiter.ErrNotOwner) {
		t.Errorf("a guest's kick: %v", err)
	}
	must(t, owner.Kick(r.peers[3].Status().Seat))
	r.run(time.Second)
	r.wantEnded(r.peers[3], wire.Kicked)
	r.takeover(kill)
	again := r.add(r.peers[3].name)
	r.run(time.Second)
	r.wantEnded(again, wire.Kicked)

	for _, p := range r.live() {
		if p.Status().Owner == p.Status().Seat {
			owner = p
		}
	}
	must(t, owner.Lock(true))
	r.run(time.Second)
	stranger := r.add("stranger")
	r.add("p1")
	r.run(time.Second)
	r.wantEnded(stranger, wire.Locked)
	r.wantRoom(7)
}

func TestOwnerKicksTheHost(t *testing.T) {
	r := newRoom(t, 5, ordinary).fill(3)
	r.takeover(func(owner *player) { owner.SetReluctant(true) })
	host := r.host()
	r.takeover(func(*player) {
		must(t, r.peers[0].Kick(host.Status().Seat))
	})
	r.wantEnded(host, wire.Kicked)
	r.wantRoom(2)
}

func TestSpectatorsNeitherVoteNorHost(t *testing.T) {
	r := newRoom(t, 6, ordinary).fill(3)
	for _, name := range []string{"s1", "s2", "s3", "s4"} {
		r.add(name, as(wire.Spectator))
	}
	r.run(2 * time.Second)
	for _, p := range r.peers[4:] {
		kill(p)
	}
	if took := r.takeover(kill); took > 260*ms || !r.host().Status().Seat.Plays() || r.host().Status().Provisional {
		t.Errorf("after %v the host is %+v", took, r.host().Status())
	}
	r.takeover(kill)
	r.wantNoStall(r.live()...)
	kill(r.host())
	r.run(70 * time.Second)
	r.wantEnded(r.peers[3], wire.Deserted)
}

func TestDedicatedHostIsPreferred(t *testing.T) {
	r := newRoom(t, 7, ordinary)
	r.add("machine", as(wire.Dedicated))
	for _, name := range []string{"p1", "p2", "p3"} {
		r.add(name)
	}
	r.run(4 * time.Second)
	if s := r.host().Status(); s.Host != sim.DedicatedSeat || !s.Owner.Plays() {
		t.Fatalf("the room is %+v", s)
	}
	r.takeover(kill)
	again := r.add("machine", as(wire.Dedicated))
	if r.run(5 * time.Second); r.host() != again {
		t.Errorf("%s hosts", r.host().name)
	}
	r.wantEveryPress()
}

func TestCommandsHappenOnceThroughTakeovers(t *testing.T) {
	r := newRoom(t, 8, netsim.Link{Delay: 60 * ms, Jitter: 20 * ms, Loss: 0.1, Duplicate: 0.05}).fill(6)
	talker, sent := r.peers[5], uint64(0)
	for range 3 {
		for i := range 20 {
			must(t, talker.Submit(bytes.Repeat([]byte{'x'}, i*sim.MaxCommand/19)))
			sent++
			r.run(20 * ms)
		}
		if r.host() != talker {
			kill(r.host())
		}
		r.run(3 * time.Second)
	}
	r.run(10 * time.Second)
	if got := talker.confirmed.Commands[talker.Status().Seat]; got != sent {
		t.Errorf("%d commands happened of %d", got, sent)
	}
}

func TestLimitsOnCommands(t *testing.T) {
	p := newRoom(t, 9, ordinary).fill(2).peers[1]
	if p.Submit(make([]byte, sim.MaxCommand+1)) == nil {
		t.Error("an overlong command was taken")
	}
	for range MaxQueued {
		must(t, p.Submit(nil))
	}
	if err := p.Submit(nil); !errors.Is(err, ErrQueueFull) {
		t.Errorf("one too many: %v", err)
	}
}

func TestLargestStateTravelsOverABadLink(t *testing.T) {
	r := newRoom(t, 10, netsim.Link{Delay: 100 * ms, Loss: 0.06})
	r.game.ballast = make([]byte, sim.MaxState-1024)
	r.add("p1")
	r.add("p2")
	r.run(15 * time.Second)
	r.wantRoom(2)
}

func TestLockstepWaitsAndNeverRollsBack(t *testing.T) {
	r := newRoom(t, 11, ordinary).fill(8)
	must(t, r.peers[0].SetSync(wire.Lockstep))
	r.run(time.Second)
	guest := r.peers[1]
	before, sealed := guest.Stats(), guest.Status().Sealed
	r.run(10 * time.Second)
	if got := guest.Status().Sealed - sealed; got < 570 {
		t.Errorf("%d frames in 10 s", got)
	}
	if after := guest.Stats(); after.Rollbacks != before.Rollbacks || after.LatePresses != before.LatePresses {
		t.Errorf("from %+v to %+v", before, after)
	}
	kill(r.peers[7])
	r.run(2 * time.Second)
	if r.wantRoom(7); guest.stall < 800*ms {
		t.Errorf("the room waited only %v for a silent player", guest.stall)
	}
	r.takeover(kill)
	r.wantRoom(6)
	r.wantEveryPress()
}

func TestIdleRoomSendsLessAndStillTakesOver(t *testing.T) {
	r := newRoom(t, 12, clean)
	r.game.idle = true
	r.fill(4)
	rate := func() uint64 {
		before := r.peers[1].Stats()
		r.run(10 * time.Second)
		after := r.peers[1].Stats()
		return after.PacketsSent + after.PacketsReceived - before.PacketsSent - before.PacketsReceived
	}
	busy := rate()
	for _, p := range r.peers {
		p.still = true
	}
	r.run(3 * time.Second)
	if idle := rate(); idle*4 > busy {
		t.Errorf("%d packets when idle, %d when busy", idle, busy)
	}
	if took := r.takeover(kill); took > 750*ms {
		t.Errorf("takeover took %v", took)
	}
	r.wantNoStall(r.live()...)
}

// The counters are wider than any machine word that a port might keep them in.
func TestCountersCrossEveryPowerOfTwo(t *testing.T) {
	for _, bits := range []int{7, 15, 16, 31, 32, 44} {
		start := uint64(1)<<bits - 100
		r := newRoom(t, 13, netsim.Link{Delay: 40 * ms, Jitter: 10 * ms, Duplicate: 0.1, Reorder: 0.05})
		for _, name := range []string{"p1", "p2", "p3"} {
			p := r.add(name)
			p.firstAction, p.settled, p.spent = start+90, start+99, start
			for _, l := range p.links {
				l.sent, l.echoed = start, start
			}
		}
		r.run(5 * time.Second)
		for _, p := range r.peers {
			p.stall = 0
			must(t, errors.Join(p.Submit([]byte("before")), p.Submit([]byte("after"))))
		}
		r.run(5 * time.Second)
		r.wantEveryPress()
		r.wantNoStall(r.peers...)
		guest := r.peers[2]
		if m := guest.Members()[0]; m.Loss > 0.03 || m.Ping < 70*ms || m.Ping > 100*ms || guest.confirmed.Commands[guest.Status().Seat] != 2 {
			t.Errorf("%d bits: %+v, %v", bits, m, guest.confirmed.Commands)
		}
	}
}

func TestRestartInAnotherRoleChangesSeats(t *testing.T) {
	r := newRoom(t, 1, clean).fill(2)
	old := r.add("p3", func(c *Config) { c.Role = wire.Spectator })
	r.run(2 * time.Second)
	kill(old)
	r.run(5 * time.Second)
	p := r.add("p3")
	r.run(5 * time.Second)
	if s := p.Status(); !s.Seat.Plays() {
		t.Errorf("asked to play, and sits in seat %d", s.Seat)
	}
	kill(r.peers[1])
	p = r.add("p2", func(c *Config) { c.Role = wire.Spectator })
	r.run(5 * time.Second)
	if s := p.Status(); s.Seat.Plays() {
		t.Errorf("asked to watch, and is a voter with an idle fighter in seat %d", s.Seat)
	}
}

func TestRefusalIsReportedOnce(t *testing.T) {
	r := newRoom(t, 1, clean).fill(3)
	p := r.peers[2]
	r.cut(r.peers[:2], r.peers[2:])
	r.run(2 * time.Second)
	must(t, p.SetSync(7))
	r.run(time.Second)
	r.heal()
	r.run(3 * time.Second)
	if refused, _ := seen[CommandRefused](p, 0); len(refused) != 1 {
		t.Errorf("%+v", refused)
	}
}

func TestEndRefusesWaitingCommands(t *testing.T) {
	r := newRoom(t, 1, clean).fill(3)
	p := r.add("p4", func(c *Config) { c.Role = wire.Spectator })
	r.run(2 * time.Second)
	r.cut(r.peers[:3], r.peers[3:])
	must(t, p.Submit([]byte("gg")))
	p.Leave()
	r.run(3 * time.Second)
	if refused, _ := seen[CommandRefused](p, 0); !p.done || len(refused) != 1 {
		t.Errorf("ended with %d commands neither confirmed nor refused", len(p.requests))
	}
}

func TestSpectatorOfALockedRoomIsNeverLeftWaiting(t *testing.T) {
	r := newRoom(t, 14, clean).fill(1)
	r.add("s1", as(wire.Spectator))
	r.run(time.Second)
	must(t, r.peers[0].Lock(true))
	r.add("p1")
	r.run(3 * time.Second)
	r.wantRoom(2)

	// The guest misses the spectator's entry, is left alone, and locks its provisional room.
	r = newRoom(t, 14, clean).fill(2)
	spectator := r.add("s1", as(wire.Spectator))
	r.cut(r.peers[1:2], r.peers)
	r.run(time.Second)
	kill(r.peers[0])
	must(t, r.peers[1].Lock(true))
	r.run(time.Second)
	r.heal()
	r.run(3 * time.Second)
	r.wantEnded(spectator, wire.Locked)
}

// The room fails its test on any packet that would be fragmented.
func TestFullestPacketsFitAndFlow(t *testing.T) {
	r := newRoom(t, 15, netsim.Link{Delay: 100 * ms, Loss: 0.06})
	r.game.ballast = make([]byte, 20_000)
	r.fill(7, func(c *Config) { c.Name = strings.Repeat("n", sim.MaxName) })
	r.mash = true
	for _, p := range r.peers {
		for range 10 {
			must(t, p.Submit(make([]byte, sim.MaxCommand)))
		}
	}
	r.add("late")
	r.cut(r.peers[6:7], r.peers)
	r.run(3 * time.Second)
	r.heal()
	r.run(3 * time.Second)
	kill(r.host())
	r.run(5 * time.Second)
	r.wantRoom(7)
	r.wantNoStall(r.peers[1:6]...)
}

func TestPlayerKickedWhileAwayIsToldWithoutAHost(t *testing.T) {
	r := newRoom(t, 16, clean).fill(3)
	r.cut(r.peers[1:2], r.peers)
	must(t, r.peers[0].Kick(r.peers[1].Status().Seat))
	r.run(500 * ms)
	kill(r.peers[0])
	r.run(2 * time.Second)
	r.heal()
	r.run(time.Second)
	r.wantEnded(r.peers[1], wire.Kicked)
}

func TestPlayerKickedProvisionallyWhileAwayIsTold(t *testing.T) {
	r := newRoom(t, 17, clean).fill(5)
	r.peers[2].dead, r.peers[3].dead, r.peers[4].dead = true, true, true
	r.cut(r.peers, r.peers)
	r.run(time.Second)
	must(t, r.peers[0].Kick(r.peers[1].Status().Seat))
	r.run(2 * time.Second)
	r.heal()
	r.run(2 * time.Second)
	r.wantEnded(r.peers[1], wire.Kicked)
}

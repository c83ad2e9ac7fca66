package node

import (
	"testing"
	"time"

	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/wire"
)

func TestHostsDieDownToTheLastPlayer(t *testing.T) {
	for _, delay := range []time.Duration{5 * ms, 40 * ms, 150 * ms} {
		r := newRoom(t, 1, netsim.Link{Delay: delay, Loss: 0.02}).fill(8)
		for players := 8; players > 2; players-- {
			if took, ideal := r.takeover(kill), 3*delay+100*ms; took > ideal+3*frameTime {
				t.Errorf("%d players at %v: takeover took %v, and the ideal is %v", players, delay, took, ideal)
			}
			r.wantRoom(players - 1)
		}
		r.wantEveryPress()
		if took := r.takeover(kill); took > delay+440*ms || !r.host().Status().Provisional {
			t.Errorf("the duel at %v took %v to reach %+v", delay, took, r.host().Status())
		}
		r.wantNoStall(r.peers...)
	}
}

func TestHandoverSkipsTheSuspicionTime(t *testing.T) {
	r := newRoom(t, 2, clean).fill(4)
	for players := 4; players > 1; players-- {
		old := r.host()
		if took := r.takeover((*player).Leave); took > 121*ms {
			t.Errorf("handover among %d took %v", players, took)
		}
		r.wantEnded(old, wire.Left)
		if r.wantRoom(players - 1); r.host().Status().Provisional || len(r.host().Members()) != players-1 {
			t.Fatalf("after the handover the room is %+v", r.host().Members())
		}
	}
	r.wantNoStall(r.live()...)
	r.wantEveryPress()
}

func TestHostAndSuccessorDieTogether(t *testing.T) {
	r := newRoom(t, 3, ordinary).fill(8)
	took := r.takeover(func(host *player) {
		for _, p := range r.peers {
			p.dead = p == host || p.Status().Seat == host.Status().Successor
		}
	})
	if took > 500*ms {
		t.Errorf("takeover took %v", took)
	}
	r.wantRoom(6)
	r.wantNoStall(r.live()...)
	r.wantEveryPress()
}

func TestDeafHostIsReplaced(t *testing.T) {
	r := newRoom(t, 4, ordinary).fill(4)
	old := r.host()
	r.takeover(func(host *player) {
		for _, p := range r.peers[1:] {
			r.set(p, host, netsim.Link{Loss: 1})
		}
	})
	if !old.Status().Provisional {
		t.Error("the deaf host does not play provisionally")
	}
	r.heal()
	r.run(2 * time.Second)
	if r.wantRoom(4); r.host() == old {
		t.Error("the deaf host kept its role")
	}
	r.wantNoStall(r.peers...)
}

func TestVainVoteRenewsTheTermAndNothingElse(t *testing.T) {
	r := newRoom(t, 5, clean).fill(3)
	host, guest, start := r.peers[0], r.peers[1], r.now
	term := host.Status().Term
	r.cut([]*player{guest}, r.peers)
	r.run(200 * ms)
	r.heal()
	r.run(2 * time.Second)
	if s := guest.Status(); s.Term <= term || s.Host != 0 || guest.main.Promised() != s.Term {
		t.Errorf("the guest is at %+v, and has promised %d", s, guest.main.Promised())
	}
	for _, p := range r.peers {
		if changes, _ := seen[HostChanged](p, start); len(changes) > 0 {
			t.Errorf("%s saw %+v", p.name, changes)
		}
	}
	r.wantNoStall(r.peers...)
	r.wantEveryPress()
}

func TestSplitsHeal(t *testing.T) {
	for _, split := range []struct{ players, first int }{{2, 1}, {3, 1}, {4, 2}, {5, 2}, {5, 3}, {8, 3}} {
		for _, lasts := range []time.Duration{300 * ms, 700 * ms, 3 * time.Second, 55 * time.Second} {
			r := newRoom(t, 6, ordinary).fill(split.players)
			r.cut(r.peers[:split.first], r.peers[split.first:])
			r.run(lasts)
			r.heal()
			r.run(2 * time.Second)
			if r.wantRoom(split.players); r.host().Status().Provisional {
				t.Errorf("%+v for %v: still provisional", split, lasts)
			}
			r.wantNoStall(r.peers...)
		}
	}
}

// The old host comes back first, and its votes carry its successor's term to the guest that stayed with it.
func TestGuestOfAStaleHostFollowsTheNewOne(t *testing.T) {
	for seed := range uint64(20) {
		r := newRoom(t, seed, netsim.Link{Delay: 30 * ms, Jitter: 10 * ms}).fill(5)
		r.cut(r.peers[:2], r.peers[2:])
		r.run(3 * time.Second)
		r.join(r.peers[:1], r.peers[2:], r.link)
		r.run(time.Duration(seed) * 20 * ms)
		r.heal()
		r.run(2 * time.Second)
		r.wantRoom(5)
	}
}

func TestRoomWithoutAnyQuorumResumesAsAfterAPause(t *testing.T) {
	r := newRoom(t, 7, ordinary).fill(3)
	sealed := r.host().Status().Sealed
	r.cut(r.peers, r.peers)
	r.run(time.Second)
	must(t, r.peers[1].Submit([]byte("said while apart")))
	r.run(20 * time.Second)
	r.heal()
	r.run(2 * time.Second)
	r.wantRoom(3)
	if s := r.host().Status(); s.Provisional || s.Sealed > sealed+180 {
		t.Errorf("play stopped at frame %d and goes on at %+v", sealed, s)
	}
	if got := r.peers[0].confirmed.Commands[r.peers[1].Status().Seat]; got != 1 {
		t.Errorf("the provisional command happened %d times", got)
	}
	r.wantNoStall(r.peers...)
}

func TestSurvivorOfADuelFoundsARoom(t *testing.T) {
	r := newRoom(t, 8, ordinary).fill(2)
	r.takeover(kill)
	survivor := r.peers[1]
	if err := survivor.Lock(false); err != nil {
		t.Errorf("the survivor is not the owner: %v", err)
	}
	r.add("late")
	r.add("later")
	r.run(2 * time.Second)
	r.wantRoom(3)
	r.run(60 * time.Second)
	for _, p := range r.live() {
		if founded, _ := seen[Founded](p, 0); len(founded) != 1 || p.Status().Provisional || len(p.Members()) != 3 {
			t.Errorf("%s: %d foundings, %+v", p.name, len(founded), p.Status())
		}
	}
	if got := survivor.confirmed.Presses[1]; survivor.presses-got > 3 {
		t.Errorf("the client was given %d of its %d presses", got, survivor.presses)
	}
	if took := r.takeover(kill); took > 270*ms {
		t.Errorf("a takeover in the new room took %v", took)
	}
}

func TestLongSplitOffersTheWayBackToThoseWhoLeft(t *testing.T) {
	r := newRoom(t, 12, ordinary).fill(5)
	r.cut(r.peers[:3], r.peers[3:])
	r.run(70 * time.Second)
	r.heal()
	r.run(3 * time.Second)
	for i, p := range r.peers {
		if offers, _ := seen[OtherRoom](p, 0); len(offers) != i/3 {
			t.Errorf("%s was offered %+v", p.name, offers)
		}
	}
}

func TestThirdPeerForwards(t *testing.T) {
	for _, cut := range []string{"both ways", "to the host", "from the host"} {
		r := newRoom(t, 9, ordinary).fill(4)
		host, guest, start := r.peers[0], r.peers[3], r.now
		if cut != "to the host" {
			r.set(host, guest, netsim.Link{Loss: 1})
		}
		if cut != "from the host" {
			r.set(guest, host, netsim.Link{Loss: 1})
		}
		r.run(10 * time.Second)
		r.wantRoom(4)
		if changes, _ := seen[HostChanged](guest, start); len(changes) > 0 || !guest.Members()[0].Forwarded {
			t.Errorf("cut %s: the guest saw %+v and has %+v", cut, changes, guest.Members()[0])
		}
		r.heal()
		if r.run(2 * time.Second); guest.Members()[0].Forwarded {
			t.Errorf("cut %s: still forwarded after the link came back", cut)
		}
		r.wantNoStall(r.peers...)
	}
}

func TestBadHostHandsOverOnce(t *testing.T) {
	r := newRoom(t, 10, netsim.Link{Delay: 20 * ms}).fill(4)
	start := r.now
	r.join(r.peers[:1], r.peers[1:], netsim.Link{Delay: 140 * ms})
	r.run(90 * time.Second)
	if changes, _ := seen[HostChanged](r.peers[2], start); len(changes) != 1 || r.host() == r.peers[0] {
		t.Errorf("changes of host: %+v", changes)
	}
}

func TestBadGuestHurtsOnlyItself(t *testing.T) {
	r := newRoom(t, 11, ordinary).fill(3)
	start := r.now
	r.join(r.peers[2:], r.peers[:2], netsim.Link{Delay: 300 * ms, Jitter: 30 * ms, Loss: 0.2})
	r.run(2 * time.Minute)
	if changes, _ := seen[HostChanged](r.peers[1], start); len(changes) > 0 {
		t.Errorf("changes of host: %+v", changes)
	}
	r.wantNoStall(r.peers[:2]...)
}

func TestDoubtHastensATakeoverAndSparesAHealthyHost(t *testing.T) {
	r := newRoom(t, 13, netsim.Link{Delay: 5 * ms}).fill(4)
	doubt := func(host *player) {
		for _, p := range r.live() {
			p.Doubt(r.now, host.id)
		}
	}
	start := r.now
	for range 100 {
		doubt(r.peers[0])
		r.run(37 * ms)
	}
	r.wantHostChanges(start, 0)
	if took := r.takeover(func(host *player) { kill(host); r.run(10 * ms); doubt(host) }); took > 60*ms {
		t.Errorf("takeover took %v", took)
	}
}

// Everybody is playing provisionally by the time that the votes are in.
func TestElectionSettlesOnSlowLinks(t *testing.T) {
	r := newRoom(t, 14, netsim.Link{Delay: 300 * ms}).fill(5)
	r.run(3 * time.Second)
	r.peers[0].dead, r.peers[1].dead = true, true
	r.run(6 * time.Second)
	start := r.now
	r.run(5 * time.Second)
	if changes, _ := seen[HostChanged](r.peers[2], start); len(changes) > 0 || r.host().Status().Provisional {
		t.Errorf("changes of host: %+v", changes)
	}
}

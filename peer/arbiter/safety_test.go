package arbiter

// Each test here narrates a way to lose a confirmed frame or to elect two hosts, which one rule closes.

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rooftop/rooftop/peer/sim"
	"github.com/rooftop/rooftop/peer/wire"
)

const patience = 100 * time.Millisecond

type silentListener struct{}

func (silentListener) Sealed(*Step)    {}
func (silentListener) Confirmed(*Step) {}
func (silentListener) Rewound()        {}

type goodLinks struct{}

func (goodLinks) RoundTrip(wire.ID) time.Duration { return 80 * time.Millisecond }
func (goodLinks) Alive(wire.ID) bool              { return true }
func (goodLinks) Shunned(wire.ID) bool            { return false }

func id(seat sim.Seat) wire.ID { return wire.ID{Key: wire.Key{byte(seat) + 1}, Run: 1} }

// table is arbiters between which a test passes messages by hand. Seat 0 hosts term 1 after frame 1.
type table struct {
	t   *testing.T
	now time.Duration
	at  []*Arbiter
}

func newTable(t *testing.T, players int) *table {
	var roster wire.Roster
	for seat := range sim.Seat(players) {
		roster.Members[seat] = wire.Member{Presence: wire.Present, ID: id(seat), Joined: uint64(seat) + 1}
	}
	b := &table{t: t}
	for seat := range sim.Seat(players) {
		log := NewLog(1, &roster, wire.NewTerm(1, 0), 1, silentListener{})
		b.at = append(b.at, New(id(seat), log, goodLinks{}, rand.New(rand.NewPCG(1, uint64(seat)))))
	}
	b.at[0].Assume(0, func(wire.ID) bool { return true })
	return b
}

// seal has a peer append one frame of these commands.
func (b *table) seal(who int, commands ...wire.Command) {
	content := wire.Content{Commands: commands}
	if err := b.at[who].Log.Append(content.Append(nil)); err != nil {
		b.t.Fatal(err)
	}
}

// ack has peers tell one where they stand.
func (b *table) ack(to int, from ...int) {
	for _, who := range from {
		ack := b.at[who].Ack(b.at[to].self.ID)
		b.at[to].Hear(b.now, b.at[to].Peer(b.at[who].self.ID), &ack)
	}
}

// send gives peers as much of one's log as they lack and as fits in size bytes.
func (b *table) send(size, from int, to ...int) {
	for _, who := range to {
		var segment wire.Segment
		ack, log := b.at[who].Ack(wire.ID{}), b.at[from].Log
		log.Fill(&segment, log.Missing(&ack), size)
		if err := b.at[who].Log.Accept(&segment); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b *table) share(from int, to ...int) { b.send(wire.MaxPlain, from, to...) }

func (b *table) suspect(who ...int) {
	for _, i := range who {
		b.at[i].Campaign(b.now, patience)
	}
}

func (b *table) wantConfirmed(host int, frame sim.Number, why string) {
	b.t.Helper()
	if b.at[host].Tally(); b.at[host].Log.Confirmed() != frame {
		b.t.Fatalf("confirmed %d, want %d: %s", b.at[host].Log.Confirmed(), frame, why)
	}
}

func (b *table) wantWon(candidate int, won bool, why string) {
	b.t.Helper()
	if b.at[candidate].Won() != won {
		b.t.Fatalf("won is not %v: %s", won, why)
	}
}

func nobody(wire.ID) bool { return false }

func drop(seat sim.Seat) wire.Command { return wire.Command{Kind: wire.Drop, Seat: seat} }

func chat(size int) wire.Command { return wire.Command{Kind: wire.Custom, Data: make([]byte, size)} }

func TestAnyTwoQuorumsShareAVoter(t *testing.T) {
	for players := 1; players <= sim.MaxPlayers; players++ {
		log := newTable(t, players).at[0].Log
		is := func(set int) bool { return log.Quorum(func(id wire.ID) bool { return set>>(id.Key[0]-1)&1 != 0 }) }
		for set := range 1 << players {
			if rest := 1<<players - 1 - set; is(set) == is(rest) {
				t.Fatalf("of %d players, %b and %b are both a quorum, or neither is", players, set, rest)
			}
		}
	}
}

func TestHalfIsAQuorumOnlyWithTheNamedHost(t *testing.T) {
	b := newTable(t, 4)
	b.seal(0)
	b.share(0, 3)
	b.ack(0, 3)
	b.wantConfirmed(0, 2, "half with the host")
	b.suspect(1, 2)
	b.ack(1, 2)
	b.wantWon(1, false, "the other half would lose frame 2")
}

func TestRestartedClientIsAnotherVoter(t *testing.T) {
	b := newTable(t, 3)
	b.seal(0)
	b.share(0, 2)
	b.ack(0, 2)
	b.wantConfirmed(0, 2, "two of three")
	restarted := newTable(t, 3).at[2]
	restarted.self.ID.Run++
	b.at[2] = restarted
	b.suspect(1, 2)
	b.ack(1, 2)
	b.wantWon(1, false, "the restarted client has forgotten frame 2")

	b.seal(0)
	b.share(0, 2)
	restarted.promised = 0
	b.ack(0, 2)
	b.wantConfirmed(0, 2, "the restarted client may have voted before")
}

func TestPendingChangeNeedsBothQuorums(t *testing.T) {
	b := newTable(t, 5)
	b.seal(0, drop(2), drop(3), drop(4))
	b.share(0, 1)
	b.ack(0, 1)
	b.wantConfirmed(0, 1, "the three that it drops can elect a host of their own")
	b.suspect(0, 1)
	b.ack(1, 0)
	b.wantWon(1, false, "nor can the two elect one")

	b = newTable(t, 1)
	b.seal(0, wire.Command{Kind: wire.Join, Seat: 1, ID: id(1)}, wire.Command{Kind: wire.Join, Seat: 2, ID: id(2)})
	b.wantConfirmed(0, 1, "the two that it admits can elect a host once they know that they are in")
}

func TestVotesCountAgainstTheAdoptedTail(t *testing.T) {
	b := newTable(t, 3)
	b.seal(0, wire.Command{Kind: wire.Join, Seat: 3, ID: id(3)}, wire.Command{Kind: wire.Join, Seat: 4, ID: id(4)})
	b.share(0, 2)
	b.suspect(1, 2)
	b.ack(1, 2)
	b.wantWon(1, false, "its voter has a longer tail")
	b.share(2, 1)
	b.wantWon(1, false, "in that tail they are two of five")
}

func TestOneChangeIsPendingAtATime(t *testing.T) {
	b := newTable(t, 5)
	b.seal(0, drop(4))
	b.now += 2 * dropTime
	if err := b.at[0].Seal(b.now, &wire.Offer{}); err != nil || b.at[0].Log.Roster().Voters().Len() != 4 {
		t.Fatalf("error %v, voters %b", err, b.at[0].Log.Roster().Voters())
	}
}

func TestVoteEndsAcknowledgementsOfOlderTerms(t *testing.T) {
	b := newTable(t, 3)
	b.suspect(1, 2)
	b.ack(1, 2)
	b.wantWon(1, true, "two of three")
	b.seal(0)
	b.share(0, 2)
	b.ack(0, 2)
	if b.at[2].Log.Sealed() != 2 {
		t.Error("the voter does not play on")
	}
	b.wantConfirmed(0, 1, "the winner was told of no frame 2")
}

func TestHostThatRenewsDoesNotCountItself(t *testing.T) {
	b := newTable(t, 2)
	b.at[0].promise(b.now, wire.NewTerm(2, 1), id(1))
	b.seal(0)
	b.wantConfirmed(0, 1, "it has voted in a higher term")
}

func TestVoteIsForOneRunOfTheCandidate(t *testing.T) {
	b := newTable(t, 3)
	b.suspect(2)
	if ack := b.at[2].Ack(wire.ID{Key: id(1).Key, Run: 2}); ack.Is(wire.Backs) {
		t.Error("two runs in one seat could both win one term")
	}
}

func TestPeerChangesTermOnlyWithTheWholeTail(t *testing.T) {
	b := newTable(t, 5)
	for range 3 {
		b.seal(0, chat(300))
	}
	b.share(0, 1, 2)
	b.suspect(1, 3, 4)
	b.ack(1, 3, 4)
	b.wantWon(1, true, "three of five")
	b.at[1].TakeOver(b.now, nobody)
	b.send(400, 1, 2)
	if tail := b.at[2].Log.Tail(); tail != (wire.Tail{Term: wire.NewTerm(1, 0), End: 4}) {
		t.Fatalf("with a third of the new tail, a peer that acknowledged frame 4 reports %+v", tail)
	}
	b.send(400, 1, 2)
	b.send(400, 1, 2)
	if tail := b.at[2].Log.Tail(); tail != b.at[1].Log.Tail() {
		t.Fatalf("with all of it, it reports %+v", tail)
	}
}

func TestHigherTermBeatsLongerTail(t *testing.T) {
	b := newTable(t, 3)
	b.suspect(1, 2)
	b.ack(1, 2)
	b.at[1].TakeOver(b.now, nobody)
	b.seal(1, chat(1))
	b.share(1, 2)
	b.ack(1, 2)
	b.wantConfirmed(1, 2, "two of three")
	for range 5 {
		b.seal(0)
	}
	b.at[0].Resign(b.now, 0)
	b.at[0].promise(b.now, wire.NewTerm(3, 0), id(0))
	b.ack(2, 0)
	b.suspect(2)
	b.ack(0, 2)
	b.wantWon(0, false, "its longer tail has another frame 2")
	b.share(2, 0)
	if b.wantWon(0, true, "it has the better tail now"); b.at[0].Log.Sealed() != 2 {
		t.Errorf("its log ends at %d", b.at[0].Log.Sealed())
	}
}

func TestAdoptedFramesAreConfirmedOnlyInTheNewTerm(t *testing.T) {
	b := newTable(t, 3)
	b.seal(0)
	b.share(0, 1, 2)
	b.ack(1, 2)
	b.suspect(1, 2)
	b.ack(1, 2)
	b.at[1].TakeOver(b.now, nobody)
	b.wantConfirmed(1, 1, "the acknowledgement was for the old term")
	b.share(1, 2)
	b.ack(1, 2)
	b.wantConfirmed(1, 2, "now it is for the new one")
}

func TestVoterJoinsTheHighestTermAndMovesOn(t *testing.T) {
	b := newTable(t, 5)
	candidate := func(who int) sim.Seat { return b.at[who].Promised().Seat() }
	b.suspect(2, 3)
	b.now += goodLinks{}.RoundTrip(id(1)) + patience
	if b.suspect(3); candidate(3) != 1 {
		t.Fatal("it gave up on the first successor before an answer could come")
	}
	b.now++
	b.ack(3, 2)
	if b.suspect(3); candidate(3) != 2 {
		t.Fatalf("with the first successor silent it votes for seat %d", candidate(3))
	}
	b.ack(4, 3)
	if b.suspect(4); b.at[4].Promised() != b.at[3].Promised() {
		t.Fatal("a late voter starts from the beginning")
	}
}

func TestNextMove(t *testing.T) {
	press := func(frame sim.Number, held uint16, pressed uint8) wire.Action {
		return wire.Action{Frame: frame, Input: sim.Input{Held: held, Pressed: pressed}}
	}
	offer := wire.Offer{FirstAction: 5, Actions: []wire.Action{press(10, 1, 0), press(11, 2, 1), press(11, 3, 2), press(50, 4, 0)}}
	for _, c := range []struct {
		why   string
		done  uint64
		frame sim.Number
		want  wire.Move
	}{
		{"nothing is due", 4, 9, wire.Move{}},
		{"on its own frame", 4, 10, wire.Move{Advance: 1, Input: sim.Input{Held: 1}}},
		{"late, up to the first press", 4, 12, wire.Move{Advance: 2, Input: sim.Input{Held: 2, Pressed: 1}}},
		{"the second press follows", 6, 13, wire.Move{Advance: 1, Input: sim.Input{Held: 3, Pressed: 2}}},
		{"never twice", 7, 13, wire.Move{}},
		{"half a second late", 6, 41, wire.Move{Advance: 1, Input: sim.Input{Held: 3, Pressed: 2}}},
		{"later than that", 4, 42, wire.Move{Advance: 3, Input: sim.Input{Held: 3}}},
		{"past actions that were given up", 1, 10, wire.Move{Advance: 4, Input: sim.Input{Held: 1}}},
	} {
		if got := NextMove(&offer, c.done, c.frame); got != c.want {
			t.Errorf("%s: %+v, want %+v", c.why, got, c.want)
		}
	}
}

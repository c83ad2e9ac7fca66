package match_test

import (
	"strings"
	"testing"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/internal/matchtest"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/peer/sim"
)

var from, join = matchtest.From, matchtest.Join

func oneRound(s *match.Settings) { s.Rounds = 1 }

func fighting(tb testing.TB, players int, change func(*match.Settings)) *matchtest.Room {
	r := matchtest.NewRoom(tb, 1, players, change)
	r.Ready()
	r.Reach(match.Fight)
	return r
}

func wantPhase(t *testing.T, r *matchtest.Room, want match.Phase, when string) {
	t.Helper()
	if r.Phase() != want || r.Idle() != (want == match.Lobby) {
		t.Fatalf("%s: the phase is %v (waiting: %v), want %v", when, r.Phase(), r.Look().Waiting, want)
	}
}

func drivers(r *matchtest.Room) (d [sim.MaxPlayers]match.Driver) {
	for seat, e := range r.Look().Entrants {
		d[seat] = e.Driver
	}
	return d
}

func TestEveryModeIsPlayedToItsEnd(t *testing.T) {
	for mode := range match.NumModes {
		r := fighting(t, 1, func(s *match.Settings) { s.Mode, s.Bots, s.Rounds = mode, 3, 2 })
		if r.Frame() > 3*sim.Rate {
			t.Errorf("%v: the fight began after %v", mode, r.Frame().Time())
		}
		r.Finish()
		s := r.Look()
		if s.Wins[s.Winner] != 2 || s.Entrants[0].Stats.Dealt == 0 || s.Entrants[7].Stats.Taken == 0 {
			t.Errorf("%v: winner %d, wins %v, entrants %+v", mode, s.Winner, s.Wins, s.Entrants)
		}
		r.Reach(match.Lobby)
	}
}

func TestAMatchStartsWhenEverybodyIsReady(t *testing.T) {
	r := matchtest.NewRoom(t, 1, 3, nil)
	r.Next(join(sim.MaxPlayers), from(0, match.Ready(true)), from(1, match.Ready(true)))
	wantPhase(t, r, match.Lobby, "with one unready")
	r.Next(sim.Command{Kind: sim.Drop, Seat: 2})
	wantPhase(t, r, match.Countdown, "once the unready one has dropped")
	if drivers(r)[2] != match.Person {
		t.Error("the dropped player has no fighter to return to")
	}
}

func TestAQuotaOfPlayersStartsEachMatch(t *testing.T) {
	r := matchtest.NewRoom(t, 1, 2, func(s *match.Settings) { s.Players, s.Rounds = 3, 1 })
	r.Play(10)
	if wantPhase(t, r, match.Lobby, "with two of three"); r.Look().Waiting != match.TooFewPlayers {
		t.Errorf("waiting: %v", r.Look().Waiting)
	}
	r.Next(join(2), join(3), from(2, match.Ready(true)))
	if wantPhase(t, r, match.Countdown, "with three ready of four"); !r.Member(3).Benched {
		t.Error("the unready player is not benched")
	}
	r.Finish()
	r.Next(sim.Command{Kind: sim.Leave, Seat: 2}, sim.Command{Kind: sim.Leave, Seat: 3})
	r.Play(5 * sim.Rate)
	wantPhase(t, r, match.Countdown, "after the match, with two left")
}

func TestRequestsForARematchStand(t *testing.T) {
	r := fighting(t, 3, oneRound)
	r.Finish()
	r.Next(from(1, match.Ready(true)), from(2, match.Ready(true)))
	r.Wait(10 * sim.Rate)
	wantPhase(t, r, match.Results, "while one has not asked")

	late := &matchtest.Room{Match: match.New()}
	late.CopyFrom(r.Match)
	late.Wait(30 * sim.Rate)
	if wantPhase(t, late, match.Lobby, "much later"); !late.Member(1).Ready {
		t.Error("the request did not become a ready mark")
	}

	r.Next(sim.Command{Kind: sim.Drop, Seat: 0})
	wantPhase(t, r, match.Countdown, "once that one has dropped")
	if s := r.Look(); s.Round != 1 || s.Wins != [len(s.Wins)]uint8{} || s.Entrants[1].Stats != (game.Stats{}) {
		t.Errorf("the rematch begins with round %d, wins %v", s.Round, s.Wins)
	}
}

func TestTheOwnerStartsWithoutIdlePlayersWhoCanJoinLater(t *testing.T) {
	r := matchtest.NewRoom(t, 1, 3, nil)
	r.Next(from(1, match.Ready(true)), from(0, match.Start()))
	if drivers(r) != [8]match.Driver{match.Person, match.Person} || !r.WantsReady(2) {
		t.Fatalf("drivers %v", drivers(r))
	}
	r.Ready()
	r.Reach(match.Results)
	if r.Reach(match.Countdown); drivers(r)[2] != match.Person {
		t.Error("the player who got ready is not in the next round")
	}
	r.Next(from(0, match.Stop()))
	wantPhase(t, r, match.Lobby, "after the owner's stop")
}

func TestADedicatedOwnerRulesButDoesNotFight(t *testing.T) {
	r := matchtest.NewRoom(t, 1, 0, nil)
	s := match.DefaultSettings()
	s.Bots = match.MaxBots
	r.Next(join(sim.DedicatedSeat), sim.Command{Kind: sim.Owner, Seat: sim.DedicatedSeat},
		from(sim.DedicatedSeat, match.Configure(s)), from(sim.DedicatedSeat, match.Start()))
	if wantPhase(t, r, match.Countdown, "after the start"); r.WantsReady(sim.DedicatedSeat) || drivers(r)[0] != match.Computer {
		t.Errorf("drivers %v", drivers(r))
	}
}

func TestALatecomerWatchesAndThenTakesABotsSeat(t *testing.T) {
	r := fighting(t, 1, func(s *match.Settings) { s.Bots = 7 })
	r.Next(join(1), from(1, match.Pick(game.Moth)))
	if drivers(r)[1] != match.Computer {
		t.Fatal("the latecomer took over in the middle of a round")
	}
	r.Reach(match.Results)
	r.Reach(match.Countdown)
	want := match.Entrant{Driver: match.Person, Name: "Player 1", Class: game.Moth, Side: 1}
	if s := r.Look(); s.Entrants[1] != want || s.Wins[1] != 0 {
		t.Errorf("seat 1 is %+v with %d wins", s.Entrants[1], s.Wins[1])
	}
}

func TestBotsEvenUpTheTeams(t *testing.T) {
	r := matchtest.NewRoom(t, 1, 3, func(s *match.Settings) { s.Mode, s.Bots = match.Teams, 3 })
	r.Next(from(1, match.JoinTeam(0)))
	var sizes [match.NumTeams]int
	for _, e := range r.Look().Entrants {
		if e.Driver != match.NoDriver {
			sizes[e.Side]++
		}
	}
	if sizes != [2]int{3, 3} {
		t.Errorf("teams of %v", sizes)
	}
}

func TestWhoPlaysAFighter(t *testing.T) {
	for _, c := range []struct {
		name          string
		kinds         []sim.Kind
		moves, unhurt bool
	}{
		{"present and idle", nil, false, false},
		{"dropped", []sim.Kind{sim.Drop}, true, false},
		{"absent", []sim.Kind{sim.Absent}, false, true},
		{"absent, then dropped", []sim.Kind{sim.Absent, sim.Drop}, true, false},
		{"dropped, then back", []sim.Kind{sim.Drop, sim.Return}, false, false},
		{"left", []sim.Kind{sim.Leave}, true, false},
		{"left, and the seat is taken", []sim.Kind{sim.Leave, sim.Join}, true, false},
	} {
		r := fighting(t, 2, func(s *match.Settings) { s.Arena = 0 })
		r.Pilots[1] = nil
		if c.unhurt {
			r.Inputs[1] = sim.Input{Held: game.HoldLeft}
		}
		var commands []sim.Command
		for _, kind := range c.kinds {
			commands = append(commands, sim.Command{Kind: kind, Seat: 1})
		}
		start := r.Look().Figures[1].Pos
		r.Next(commands...)
		r.Wait(sim.Rate / 2)
		moved := r.Look().Figures[1].Pos != start
		r.Wait(12 * sim.Rate)
		if unhurt := r.Look().Entrants[1].Stats.Taken == 0; moved != c.moves || unhurt != c.unhurt {
			t.Errorf("%s: moved %v, unhurt %v", c.name, moved, unhurt)
		}
	}
}

func TestAMatchWithNobodyLeftToFightEndsAfterTheRound(t *testing.T) {
	r := fighting(t, 2, nil)
	r.Next(sim.Command{Kind: sim.Leave, Seat: 1})
	r.Reach(match.Results)
	r.Wait(4 * sim.Rate)
	wantPhase(t, r, match.Lobby, "after the round")
}

func TestEveryRefusalHasAReason(t *testing.T) {
	const spectator = sim.MaxPlayers
	teams, noRounds := match.DefaultSettings(), match.DefaultSettings()
	teams.Mode, noRounds.Rounds = match.Teams, 0
	for _, c := range []struct {
		inMatch bool
		seat    sim.Seat
		data    []byte
		want    match.Reason
	}{
		{false, 0, nil, match.Malformed},
		{false, 0, []byte{200}, match.Malformed},
		{false, 0, append(match.Ready(true), 0), match.Malformed},
		{false, 0, match.Pick(game.Boss), match.Malformed},
		{false, 0, match.JoinTeam(match.NumTeams), match.Malformed},
		{false, 0, match.Configure(noRounds), match.Malformed},
		{false, 1, match.Configure(teams), match.NotOwner},
		{false, 1, match.Start(), match.NotOwner},
		{true, 1, match.Stop(), match.NotOwner},
		{false, 0, match.Start(), match.NoOpponent},
		{false, spectator, match.Ready(true), match.NotPlayer},
		{true, 0, match.Configure(teams), match.InMatch},
		{true, 0, match.Start(), match.InMatch},
		{true, 1, match.JoinTeam(0), match.InMatch},
		{true, 1, match.Ready(false), match.InMatch},
		{false, 1, match.Say(" \x1b\n"), match.ChatEmpty},
		{false, 1, match.Say(strings.Repeat("x", match.MaxChat+1)), match.ChatTooLong},
	} {
		r := matchtest.NewRoom(t, 1, 2, nil)
		if r.Next(join(spectator)); c.inMatch {
			r.Ready()
		}
		r.Next(from(c.seat, c.data))
		s := r.Look()
		e, p := s.Recent()[s.NumEvents-1], s.Members[c.seat]
		if e.Kind != game.Refused {
			e = s.Recent()[s.NumEvents-2] // the countdown's first beat follows
		}
		if e.Kind != game.Refused || e.Actor != uint8(c.seat) || e.Amount != int16(c.want) || p.Refusal != c.want || p.RefusedAt != r.Frame() {
			t.Errorf("command %v from seat %d: refusal %q and event %+v, want %q", c.data, c.seat, p.Refusal, e, c.want)
		}
	}
}

func TestChatIsPlainAndBounded(t *testing.T) {
	r := matchtest.NewRoom(t, 1, 1, nil)
	r.Next(join(sim.MaxPlayers), from(sim.MaxPlayers, match.Say(" 你好\x1b[2J\u202e\xff\r\nall\u009b 👩‍🚀 ")))
	if line := r.Look().Chat[match.ChatLines-1]; line.Text != "你好[2J all 👩‍🚀" || line.Name != "Player 8" || line.Serial != 1 {
		t.Errorf("the line is %+v", line)
	}
	for range 2 * sim.Rate {
		r.Next(from(0, match.Say("spam")))
	}
	if said := r.Look().Chat[match.ChatLines-1].Serial; said > 14 || r.Member(0).Refusal != match.ChatTooFast {
		t.Errorf("%d lines got through in two seconds", said)
	}
}

func TestAPilotSendsInputsAsAPersonWould(t *testing.T) {
	r := fighting(t, 8, nil)
	pilot := r.Pilots[0]
	r.Pilots[0] = nil
	var frames, looks, changes int
	for ; r.Look().Figures[0].Health > 0 && r.Phase() == match.Fight; frames++ {
		in := pilot.Input(0, func() *match.Match { looks++; return r.Match })
		if in.Held != r.Inputs[0].Held {
			changes++
		}
		r.Inputs[0] = in
		r.Next()
	}
	t.Logf("a second has %.1f looks and %.1f changes", float64(looks*sim.Rate)/float64(frames), float64(changes*sim.Rate)/float64(frames))
	if looks*sim.Rate > 8*frames || changes*sim.Rate < frames {
		t.Errorf("%d looks and %d changes in %d frames", looks, changes, frames)
	}
}

func TestEventsOfARoundHaveDistinctIDs(t *testing.T) {
	for mode := range match.NumModes {
		r := matchtest.NewRoom(t, 3, 8, func(s *match.Settings) { s.Mode = mode })
		seen := map[uint32]game.Event{}
		var s match.Scene
		r.Stepped = func(_ *sim.Frame, m *match.Match) {
			m.Scene(&s)
			for _, e := range s.Recent() {
				if old, ok := seen[e.ID]; ok && old != e && e.Frame-old.Frame < 5*sim.Rate {
					t.Fatalf("%v: %+v and %+v share an ID", mode, old, e)
				}
				seen[e.ID] = e
			}
		}
		r.Play(150 * sim.Rate)
	}
}

// A peer sees the others' inputs late, so it computes most events several times, at other frames.
func TestRollbacksHardlyEverPlayAnEventTwice(t *testing.T) {
	const delay = 8
	type deed struct {
		kind          game.EventKind
		actor, target uint8
	}
	r := fighting(t, 8, nil)
	var (
		predicted match.Match
		s         match.Scene
		played    = map[uint32]bool{}
		lastAt    = map[deed]sim.Number{}
		twice     int
	)
	r.Stepped = func(f *sim.Frame, m *match.Match) {
		predicted.CopyFrom(m)
		guess := sim.Frame{Number: f.Number}
		for seat, in := range f.Inputs {
			guess.Inputs[seat].Held = in.Held
		}
		for range delay {
			guess.Number++
			predicted.Step(&guess)
		}
		predicted.Scene(&s)
		for _, e := range s.Recent() {
			if d := (deed{e.Kind, e.Actor, e.Target}); !played[e.ID] {
				if gap := e.Frame - lastAt[d]; max(gap, -gap) <= delay {
					twice++
				}
				played[e.ID], lastAt[d] = true, e.Frame
			}
		}
	}
	r.Play(5 * 60 * sim.Rate)
	if t.Logf("%d of %d events were played twice", twice, len(played)); twice*100 > len(played) {
		t.Error("that is more than one in a hundred")
	}
}

func TestBotsHurryOnceThePeopleAreOut(t *testing.T) {
	r := fighting(t, 1, func(s *match.Settings) { s.Bots, s.Arena = 7, 0 })
	r.Pilots[0], r.Inputs[0] = nil, sim.Input{Held: game.HoldLeft}
	var weakest [2]int16 // with the player in, and out
	for out := 0; r.Phase() == match.Fight; r.Next() {
		s := r.Look()
		for _, e := range s.Recent() {
			if e.Kind == game.Hit && e.Frame == s.Frame && (weakest[out] == 0 || e.Amount < weakest[out]) {
				weakest[out] = e.Amount
			}
		}
		if s.Figures[0].Health == 0 {
			out = 1
		}
	}
	if weakest[1] < weakest[0]*3/2 {
		t.Errorf("the weakest hits did %d before and %d after", weakest[0], weakest[1])
	}
}

package stage

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/peer/sim"
)

const me, rival = 0, 1

// duel is a frame in which both fighters are in a pose at x pixels.
func duel(frame sim.Number, pose game.Pose, x float64) *match.Scene {
	scene := &match.Scene{Frame: frame, Phase: match.Fight}
	for seat := range 2 {
		scene.Entrants[seat].Driver = match.Person
		scene.Figures[seat] = game.Figure{Pose: pose, Health: 1, Pos: game.Vec{X: game.Fixed(x * float64(game.Px)), Y: 300 * game.Px}}
	}
	return scene
}

func TestWalkingIsEvenAndNotLateAtAnyRefreshRate(t *testing.T) {
	const speed = 3.25
	for _, rate := range []float64{59.94, 60, 75, 120, 144} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			var s Stage
			jitter := rand.New(rand.NewPCG(1, 2))
			var last, worst, ahead, pictures float64
			for i := range int(6 * rate) {
				now := time.Duration(float64(i) / rate * float64(time.Second))
				// The room has a clock of its own, so its newest frame comes up to 2 ms early or late.
				frame := sim.FramesIn(now + time.Second + time.Duration(jitter.Int64N(4e6)-2e6))
				s.Update(duel(frame, game.Walk, speed*float64(frame)), now, Options{Local: me})
				x := s.actors[me].feet.X
				if now > 2*time.Second {
					worst = max(worst, math.Abs((x-last)/(speed*sim.Rate/rate)-1))
					ahead += x/speed - float64(frame)
					pictures++
				}
				last = x
			}
			t.Logf("steps differ by %.1f%%; the picture leads by %.2f frames", 100*worst, ahead/pictures)
			if worst > 0.05 {
				t.Errorf("a step is %.0f%% off the mean", 100*worst)
			}
			if math.Abs(ahead/pictures) > 0.1 {
				t.Errorf("the picture leads the newest frame by %.2f frames on average", ahead/pictures)
			}
		})
	}
}

func TestFirstStepShowsInTheFirstPicture(t *testing.T) {
	var s Stage
	s.Update(duel(1, game.Stand, 100), 0, Options{Local: me})
	s.Update(duel(2, game.Walk, 103), time.Millisecond, Options{Local: me})
	if x := s.actors[me].feet.X; x <= 100.5 {
		t.Errorf("the fighter is drawn at %v", x)
	}
}

func TestCorrectionsAreSmoothedForOthersOnly(t *testing.T) {
	dashFoundLate := duel(11, game.Dash, 125)
	dashFoundLate.Figures[me].Age, dashFoundLate.Figures[rival].Age = 3, 3
	for name, corrected := range map[string]*match.Scene{
		"in the same frame": duel(10, game.Stand, 125),
		"in the next frame": duel(11, game.Stand, 125),
		"after a step back": duel(7, game.Stand, 125),
		"a dash found late": dashFoundLate,
	} {
		t.Run(name, func(t *testing.T) {
			var s Stage
			s.Update(duel(10, game.Stand, 100), 0, Options{Local: me})
			last := 100.0
			for n := range sim.Number(20) {
				s.Update(corrected, (n + 1).Time(), Options{Local: me})
				corrected.Frame++
				if x := s.actors[me].feet.X; x != 125 {
					t.Fatalf("picture %d: the viewer's fighter is at %v", n, x)
				}
				x := s.actors[rival].feet.X
				if x < last || x > last+8 {
					t.Fatalf("picture %d: the rival went from %v to %v", n, last, x)
				}
				last = x
			}
			if last < 124.5 {
				t.Errorf("the rival is still at %v", last)
			}
		})
	}
}

func TestEachEventIsPlayedOnceThroughRollbacks(t *testing.T) {
	scenes := play(match.FreeForAll, 0, 1500)
	var s Stage
	heard, happened := map[uint32]int{}, map[uint32]bool{}
	dice := rand.New(rand.NewPCG(3, 4))
	for i := range scenes {
		// Each frame is followed by an older one, whose events have moved by a frame.
		older := scenes[max(i-dice.IntN(game.EventLife), 0)]
		for k := range older.Recent() {
			older.Events[k].Frame++
		}
		for _, scene := range []*match.Scene{&scenes[i], &older} {
			for _, e := range scene.Recent() {
				happened[e.ID] = true
			}
			made := s.effects.made
			cues := s.Update(scene, sim.Number(i).Time(), Options{Local: me})
			for _, cue := range cues {
				heard[cue.ID]++
			}
			if len(cues) == 0 && s.effects.made > made {
				t.Fatalf("frame %d made effects with no new event", scene.Frame)
			}
		}
	}
	if len(happened) < 100 {
		t.Fatalf("only %d events happened", len(happened))
	}
	for id := range happened {
		if heard[id] != 1 {
			t.Errorf("event %x was played %d times", id, heard[id])
		}
	}
	if len(s.timeline.played) >= len(happened) {
		t.Error("no event was ever forgotten")
	}
}

// knockOut is a frame of a duel in which a player is hit and goes out in frame 50.
func knockOut(frame sim.Number, loser uint8) *match.Scene {
	scene := duel(frame, game.Stand, 100)
	if frame < 50 {
		return scene
	}
	scene.Phase, scene.Winner, scene.Figures[loser].Health = match.Results, game.Side(1-loser), 0
	if frame < 50+game.EventLife {
		for i, kind := range []game.EventKind{game.Hit, game.KnockedOut, game.RoundEnded} {
			scene.Events[i] = game.Event{ID: uint32(kind)<<8 | uint32(loser), Frame: 50, Kind: kind, Target: loser}
			scene.NumEvents++
		}
	}
	return scene
}

func TestKnockOutsWaitToBeSealedAndHitsDoNot(t *testing.T) {
	for _, unsealed := range []sim.Number{0, 6, 100} {
		var s Stage
		waited := map[game.EventKind]sim.Number{}
		for age := range sim.Number(200) {
			for _, cue := range s.Update(knockOut(50+age, rival), age.Time(), Options{Sealed: knockOut(50+age-unsealed, rival)}) {
				waited[cue.Kind] = age
			}
			if sealed := age >= unsealed; s.decided() != sealed || s.isOut(rival) != sealed {
				t.Fatalf("with %d frames unsealed, after %d: decided %v, out %v", unsealed, age, s.decided(), s.isOut(rival))
			}
		}
		if want := map[game.EventKind]sim.Number{game.Hit: 0, game.KnockedOut: unsealed, game.RoundEnded: unsealed}; !maps.Equal(waited, want) {
			t.Errorf("with %d frames unsealed the waits were %v", unsealed, waited)
		}
	}
}

func TestAMispredictedWinnerIsNeverNamed(t *testing.T) {
	var s Stage
	for frame := sim.Number(49); frame < 120; frame++ {
		// The host is silent, so nothing is sealed.
		for _, cue := range s.Update(knockOut(frame, rival), frame.Time(), Options{Sealed: knockOut(49, me)}) {
			if cue.Kind != game.Hit {
				t.Errorf("frame %d announced %+v", frame, cue)
			}
		}
	}
	cues := s.Update(knockOut(120, me), sim.Number(120).Time(), Options{Sealed: knockOut(60, me)})
	if _, color := s.Verdict(); len(cues) != 2 || cues[0].Target != me || color != paint.SeatColor(rival) {
		t.Errorf("the true end gave %+v in colour %v", cues, color)
	}
}

func TestSeekingCutsCleanlyAndPlaysAgain(t *testing.T) {
	scenes := play(match.FreeForAll, 0, 900)
	var s Stage
	var now time.Duration
	watch := func(from, to int) (cues int) {
		for i := from; i < to; i++ {
			now += sim.Number(1).Time()
			cues += len(s.Update(&scenes[i], now, Options{Local: sim.NoSeat}))
		}
		return cues
	}
	watch(0, 401)
	first := watch(401, 900)

	if cues := s.Update(&scenes[400], now, Options{Local: sim.NoSeat, Paused: true}); len(cues) > 0 || s.effects.count > 0 {
		t.Errorf("the seek played %d cues and left %d particles", len(cues), s.effects.count)
	}
	for seat := range sim.MaxPlayers {
		if a := &s.actors[seat]; a.Pose != game.Gone && a.feet.X != pixels(a.Pos.X) {
			t.Errorf("seat %d is drawn at %v and not at %v", seat, a.feet.X, pixels(a.Pos.X))
		}
	}
	if again := watch(401, 900); again != first || first == 0 {
		t.Errorf("%d cues the first time and %d the second", first, again)
	}
}

func TestPauseHoldsThePicture(t *testing.T) {
	scenes := play(match.FreeForAll, 0, 500)
	var s Stage
	for i := range scenes {
		s.Update(&scenes[i], sim.Number(i).Time(), Options{})
	}
	s.Update(&scenes[499], time.Minute, Options{Paused: true})
	actors, effects := s.actors, s.effects
	s.Update(&scenes[499], time.Hour, Options{Paused: true})
	if s.actors != actors || s.effects != effects {
		t.Error("something moved")
	}
}

func TestOnlyLosersHearDefeat(t *testing.T) {
	for local, want := range map[sim.Seat]bool{me: false, rival: true, sim.NoSeat: true, sim.MaxPlayers: true} {
		scene := duel(1, game.Stand, 100)
		scene.Entrants[rival].Side = rival
		scene.Events[0], scene.NumEvents = game.Event{Frame: 1, Kind: game.RoundEnded, Amount: rival}, 1
		if cues := new(Stage).Update(scene, 0, Options{Local: local}); len(cues) != 1 || cues[0].Mine != want {
			t.Errorf("seat %d got %+v", local, cues)
		}
	}
}

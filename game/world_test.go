package game

import (
	"math/rand/v2"
	"testing"

	"github.com/rooftop/rooftop/peer/sim"
)

func crowd(seed int) Setup {
	s := Setup{Dice: Dice(seed).For(0), Arena: ArenaID(seed) % NumArenas, WithItems: true}
	for seat := range s.Entries {
		s.Entries[seat] = Entry{true, Class(seat) % NumFighters, Side(seat)}
	}
	return s
}

// overlap is how deep a body is in any obstacle.
func overlap(b *Body, g *Ground) (depth Fixed) {
	col, row := b.Pos.Tile()
	for y := row - 1; y <= row+1; y++ {
		for x := col - 1; x <= col+1; x++ {
			if g.Solid.Has(x, y) {
				off := b.Pos.Sub(Middle(x, y))
				gap := Vec{max(abs(off.X)-TileSize/2, 0), max(abs(off.Y)-TileSize/2, 0)}
				depth = max(depth, b.Class.Spec().Radius-gap.Len())
			}
		}
	}
	return depth
}

func TestUnderAnyInputsNobodyIsInAWallAndTheRoundEnds(t *testing.T) {
	for seed := range 80 {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		setup := crowd(seed)
		setup.Threat = uint8(seed / 4 % 2)
		var w World
		w.Begin(setup)
		var inputs Inputs
		for frames, over := 0, false; !over; _, over = w.Outcome() {
			for i := range inputs {
				if inputs[i].Pressed = 0; random.IntN(12) == 0 {
					inputs[i] = sim.Input{Held: uint16(random.Uint32()), Pressed: uint8(random.Uint32())}
				}
				// Far harder knocks than play gives, aimed at nothing in particular.
				if b := &w.Bodies[i]; b.Active() && random.IntN(400) == 0 {
					b.Vel, b.Health = Angle(random.Uint32()).Vec(maxKnockback), b.MaxHealth
				}
			}
			w.Step(&inputs)
			for i := range w.Bodies {
				if b := &w.Bodies[i]; b.Pose != Gone && overlap(b, w.Ground()) > Px/16 {
					t.Fatalf("seed %d, frame %d: body %d is %d/256 px deep in a wall", seed, w.Clock, i, overlap(b, w.Ground()))
				}
			}
			if frames++; frames > RoundLimit {
				t.Fatalf("seed %d: the round does not end", seed)
			}
		}
	}
}

func TestSuddenDeathEndsARoundInWhichNobodyFights(t *testing.T) {
	for _, absent := range []bool{false, true} {
		f := newBout(Kite, Kite, 40*Px)
		f.a.Absent, f.b.Absent = absent, absent
		for over := false; !over; _, over = f.Outcome() {
			f.run(1, idle, idle)
			if f.Clock <= SuddenDeathAt+crumbleFrames*(crumbleStages-1) {
				f.a.Pos, f.b.Pos = Centre().Sub(Vec{X: 20 * Px}), Centre().Add(Vec{X: 20 * Px})
			}
		}
		if f.Clock < RoundLimit-3*sim.Rate || f.Clock > RoundLimit || f.a.Alive() != absent {
			t.Errorf("absent %v: the round ended at frame %d, alive %v", absent, f.Clock, f.a.Alive())
		}
	}
}

func TestTilesCrackBeforeTheyFall(t *testing.T) {
	var w World
	w.Begin(crowd(0))
	var warned Mask
	for w.Clock = 0; w.Clock < RoundLimit; w.Clock++ {
		if unwarned := w.Ground().crumbled.Without(&warned); unwarned != (Mask{}) {
			t.Fatalf("tiles fell unannounced at frame %d", w.Clock)
		}
		for row, bits := range w.cracked() {
			warned[row] |= bits
		}
	}
	if w.Ground().Floor != (Mask{}) {
		t.Error("some roof is left at the end")
	}
}

func TestFalling(t *testing.T) {
	walkOff := func(health int16, clock int32) *bout {
		f := newBout(Kite, Moth, 0)
		f.a.Pos, f.a.Health, f.Clock = Middle(16, planRow), health, clock
		for f.a.Pose != Teeter {
			f.run(1, sim.Input{Held: HoldUp}, idle)
		}
		f.run(hangFrames/2, sim.Input{Held: HoldUp}, idle)
		return f
	}
	f := walkOff(100, 0)
	if f.run(20, sim.Input{Held: HoldDown}, idle); f.a.Pose != Walk || f.a.Health != 100 {
		t.Error("a fighter who turned back in time fell")
	}
	f = walkOff(100, 0)
	if f.run(120, idle, idle); f.a.Pose != Stand || f.a.Health != 100-FallDamage || f.count(Tumbled, Arrived) != 2 {
		t.Errorf("after a fall a healthy fighter has pose %d and health %d", f.a.Pose, f.a.Health)
	}
	for _, f := range []*bout{walkOff(FallDamage, 0), walkOff(100, SuddenDeathAt)} {
		if f.run(80, idle, idle); *f.a != (Body{}) || f.count(Fell) != 1 {
			t.Errorf("a weak fighter, or one in sudden death, is still there: %+v", f.a)
		}
	}
}

func TestEveryHazardWarnsAndThenStrikes(t *testing.T) {
	for id := range NumArenas {
		f := newBout(Kite, Kite, 0)
		f.Arena = id
		place := Centre()
		for tile := range Cols * Rows {
			if roofs[id].danger[0].Has(tile%Cols, tile/Cols) {
				place = Middle(tile%Cols, tile/Cols)
			}
		}
		f.a.Pos, *f.b = place, Body{}
		h := roofs[id].hazard
		f.run(int(h.calm+h.warning)-1, idle, idle)
		if f.a.Pos != place || lost(f.a) != 0 || f.count(HazardWarned) != 1 || h.warning < sim.Rate {
			t.Errorf("%s strikes without a second's warning", id.Arena().Name)
		}
		if f.run(30, idle, idle); f.a.Pos == place && lost(f.a) == 0 {
			t.Errorf("the hazard of %s does nothing", id.Arena().Name)
		}
	}
}

func TestArenasAreWellFormed(t *testing.T) {
	for id := range NumArenas {
		r := &roofs[id]
		var covered Mask
		for _, p := range r.Props {
			for tile := range int(p.W * p.H) {
				covered.Put(int(p.Col)+tile%int(p.W), int(p.Row)+tile/int(p.W))
			}
		}
		if covered != r.stages[0].Solid {
			t.Errorf("%s: the props are not the solid tiles", r.Name)
		}
		for row, tiles := range r.Tiles {
			for col, tile := range tiles {
				if tile != Sky && (row < planRow || row >= Rows-2 || col < planCol || col >= Cols-2) {
					t.Errorf("%s: tile %d, %d is in the margin", r.Name, col, row)
				}
			}
		}
		if r.stages[0].nearSolid.At(Centre()) || !r.stages[crumbleStages-1].Floor.At(Centre()) {
			t.Errorf("%s: the centre is no place to land", r.Name)
		}
		for i, start := range r.starts {
			if !r.stages[0].Floor.At(start) || start.Sub(r.starts[(i+1)%8]).Within(3*TileSize) {
				t.Errorf("%s: start %d is off the floor or near the next", r.Name, i+1)
			}
		}
	}
}

func TestAnItemThatTwoTouchGoesToEitherEqually(t *testing.T) {
	first := 0
	for seed := range 1000 {
		f := newBout(Kite, Kite, 40*Px)
		f.Dice, f.WithItems = Dice(seed), true
		f.Items[0] = Item{Kind: Pipe, Pos: Centre(), Born: -itemLanding, Expires: 100}
		if f.run(1, idle, idle); f.a.Holds == Pipe {
			first++
		}
	}
	if first < 450 || first > 550 {
		t.Errorf("the lower seat got it %d times in 1000", first)
	}
}

func TestSurvivalRevivesWithEachWaveAndEndsWithTheBoss(t *testing.T) {
	f := newBout(Kite, Moth, 100*Px)
	f.Threat, f.b.Side, f.Entries[1].Side = 1, 0, 0
	for wave := uint8(1); wave <= Waves; wave++ {
		f.run(1, idle, idle)
		if _, over := f.Outcome(); over || f.Wave != wave || !f.b.Alive() || (f.count(BossCame) == 1) != (wave == Waves) {
			t.Fatalf("wave %d: over %v, in wave %d, revived %v", wave, over, f.Wave, f.b.Alive())
		}
		f.putOut(1, Down)
		clear(f.Bodies[sim.MaxPlayers:])
	}
	if winner, over := f.Outcome(); !over || winner != 0 {
		t.Errorf("winner %d, over %v", winner, over)
	}
}

package game

import (
	"slices"
	"testing"

	"github.com/rooftop/rooftop/peer/sim"
)

// bout is two fighters face to face on the open middle of a roof.
type bout struct {
	World
	a, b   *Body
	events []Event
}

const helipad ArenaID = 1

func newBout(a, b Class, gap Fixed) *bout {
	t := &bout{}
	t.Begin(Setup{Arena: helipad, Entries: [sim.MaxPlayers]Entry{{true, a, 0}, {true, b, 1}}})
	t.a, t.b = &t.Bodies[0], &t.Bodies[1]
	t.a.Pose, t.a.Facing, t.a.Pos = Stand, East, Centre().Sub(Vec{X: gap / 2})
	t.b.Pose, t.b.Facing, t.b.Pos = Stand, West, Centre().Add(Vec{X: gap / 2})
	return t
}

var (
	idle   = sim.Input{}
	jab    = sim.Input{Pressed: PressAttack}
	dash   = sim.Input{Pressed: PressDash}
	skill  = sim.Input{Pressed: PressSkill}
	guard  = sim.Input{Held: HoldBlock}
	charge = sim.Input{Held: HoldHeavy}
)

// run holds both inputs for so many frames. Presses happen in the first.
func (t *bout) run(frames int, a, b sim.Input) {
	for range frames {
		t.Log.Open(t.Log.Frame + 1)
		t.Step(&Inputs{a, b})
		a.Pressed, b.Pressed = 0, 0
		var recent [MaxEvents]Event
		for _, e := range recent[:t.Log.Recent(&recent)] {
			if e.Frame == t.Log.Frame {
				t.events = append(t.events, e)
			}
		}
	}
}

func (t *bout) count(kinds ...EventKind) (n int) {
	for _, e := range t.events {
		if slices.Contains(kinds, e.Kind) {
			n++
		}
	}
	return n
}

func (t *bout) hits() int { return t.count(Hit, HitHard, HitCritical) }

func lost(b *Body) int16 { return b.MaxHealth - b.Health }

func eachPair(t *testing.T, test func(t *testing.T, a, b Class)) {
	for a := range NumFighters {
		for b := range NumFighters {
			t.Run(a.String()+"-"+b.String(), func(t *testing.T) { test(t, a, b) })
		}
	}
}

func TestAComboThatLandsCannotBeBlockedHalfway(t *testing.T) {
	eachPair(t, func(t *testing.T, a, b Class) {
		f := newBout(a, b, 50*Px)
		f.run(14, jab, idle)
		f.run(24, jab, guard)
		f.run(50, jab, guard)
		if f.hits() != 3 || f.count(Blocked, Parried) != 0 {
			t.Errorf("%d hits and %d blocks, want 3 and 0", f.hits(), f.count(Blocked, Parried))
		}
	})
}

func TestDamageIsAttackLessDefenceAndSometimesCritical(t *testing.T) {
	plain, criticals := Kite.Spec().Attack-Brick.Spec().Defence, 0
	for seed := range 1000 {
		f := newBout(Kite, Brick, 50*Px)
		f.Dice = Dice(seed)
		f.run(20, jab, idle)
		want := plain
		if f.count(HitCritical) == 1 {
			want, criticals = plain*3/2, criticals+1
		}
		if lost(f.b) != want {
			t.Fatalf("seed %d: %d damage, want %d", seed, lost(f.b), want)
		}
	}
	if want := int(Kite.Spec().Critical) * 10; criticals < want-50 || criticals > want+50 {
		t.Errorf("%d critical hits in 1000, want about %d", criticals, want)
	}
}

func TestABlockedJabCanBePunished(t *testing.T) {
	eachPair(t, func(t *testing.T, a, b Class) {
		f := newBout(a, b, 45*Px)
		f.run(20, idle, guard)
		f.run(int(a.Spec().Windup)+2, jab, guard)
		f.run(17, sim.Input{Held: HoldBlock, Pressed: PressAttack}, jab)
		if f.count(Blocked) != 1 || lost(f.b) != 0 || lost(f.a) == 0 {
			t.Errorf("%d blocks; the attacker lost %d and the blocker %d", f.count(Blocked), lost(f.a), lost(f.b))
		}
	})
}

func TestAFreshBlockParriesButAFlutteringOneDoesNot(t *testing.T) {
	for _, flutter := range []bool{false, true} {
		f := newBout(Comet, Kite, 50*Px)
		if flutter {
			f.run(3, idle, guard)
		}
		f.run(6, jab, idle)
		f.run(6, idle, guard)
		if parried := f.a.Pose == Stunned && f.count(Parried) == 1; parried == flutter || lost(f.b) != 0 {
			t.Errorf("flutter %v: parried %v, lost %d", flutter, parried, lost(f.b))
		}
	}
}

func TestOnlyAFullChargeBreaksGuard(t *testing.T) {
	for frames, want := range map[int]EventKind{chargeFrames / 2: Blocked, chargeFrames + 1: GuardBroke} {
		f := newBout(Moth, Brick, 60*Px)
		f.run(frames, charge, guard)
		f.run(14, idle, guard)
		if f.count(want) != 1 || (f.b.Pose == Stunned) != (want == GuardBroke) {
			t.Errorf("a charge of %d frames gave %v", frames, f.events)
		}
	}
}

func TestAJabInterruptsACharge(t *testing.T) {
	f := newBout(Brick, Kite, 50*Px)
	f.run(20, charge, jab)
	if f.a.Pose != Hurt {
		t.Errorf("the charger's pose is %d", f.a.Pose)
	}
}

func TestADashSlipsThroughAHeavyBlow(t *testing.T) {
	f := newBout(Brick, Kite, 60*Px)
	f.run(chargeFrames+1, charge, idle)
	f.run(7, idle, idle)
	f.run(30, idle, dash)
	if f.count(Dodged) != 1 || lost(f.b) != 0 || f.b.Pos.X > f.a.Pos.X {
		t.Errorf("%d dodges, %d damage, and the dasher is at %v", f.count(Dodged), lost(f.b), f.b.Pos)
	}
}

func TestAGuardHeldForEverBreaks(t *testing.T) {
	f := newBout(Kite, Kite, 200*Px)
	if f.run(MaxGuard+5, guard, idle); f.a.Pose != Stunned {
		t.Errorf("the pose is %d", f.a.Pose)
	}
}

func TestBlowsThatCrossBothLand(t *testing.T) {
	f := newBout(Comet, Comet, 50*Px)
	f.a.Health, f.b.Health = 1, 1
	f.run(15, jab, jab)
	if winner, over := f.Outcome(); !over || winner != NoSide {
		t.Errorf("winner %d, over %v; want a draw", winner, over)
	}
}

func TestAnEarlyPressWaitsButNotForEver(t *testing.T) {
	for stun, want := range map[uint8]int{queueFrames - 2: 1, queueFrames + 5: 0} {
		f := newBout(Kite, Kite, 200*Px)
		f.a.Pose, f.a.Stun = Hurt, stun
		if f.run(60, jab, idle); f.count(Swung) != want {
			t.Errorf("a press %d frames early gave %d swings, want %d", stun, f.count(Swung), want)
		}
	}
}

func TestKnockbackGrowsAsHealthFalls(t *testing.T) {
	flight := func(health int16) Fixed {
		f := newBout(Brick, Moth, 60*Px)
		f.b.Health = health
		from := f.b.Pos
		f.run(chargeFrames+1, charge, idle)
		f.run(60, idle, idle)
		return f.b.Pos.Sub(from).Len()
	}
	if fresh, spent := flight(Moth.Spec().Health), flight(30); spent < fresh*3/2 {
		t.Errorf("flights of %d and %d px", fresh/Px, spent/Px)
	}
}

func TestACrowdCannotKeepAFighterHelpless(t *testing.T) {
	f := newBout(Kite, Moth, 300*Px)
	for range 10 {
		f.land(&hit{Blow: Kite.Move(Jab).Blow, from: 0, to: 1})
		f.run(5, idle, idle)
	}
	if f.hits() > pummelLimit {
		t.Errorf("%d hits landed in one hit-stun", f.hits())
	}
	if f.b.Mercy == 0 {
		t.Error("the fighter is not untouchable")
	}
}

func TestEveryWindupHidesARollbackOf100ms(t *testing.T) {
	for class := range NumClasses {
		for pose, m := range moves[class] {
			if m != nil && m.Active > 0 && Pose(pose) != Dash && m.Windup <= sim.Rate/10 {
				t.Errorf("%v winds up pose %d for %d frames", class, pose, m.Windup)
			}
		}
	}
}

func TestSkills(t *testing.T) {
	for class, c := range map[Class]struct {
		gap    Fixed
		worked func(*bout) bool
	}{
		Kite:  {300 * Px, func(f *bout) bool { return f.b.Statuses[Slowed] > 0 }},
		Brick: {90 * Px, func(f *bout) bool { return f.b.Pose == Stunned }},
		Comet: {170 * Px, func(f *bout) bool { return f.b.Statuses[Burning] > 0 }},
		Moth:  {60 * Px, func(f *bout) bool { return f.a.Statuses[Shielded] > 0 && f.a.Health > 50 }},
	} {
		f := newBout(class, Comet, c.gap)
		f.a.Health = 50
		if f.run(55, skill, idle); !c.worked(f) || f.hits() != 1 {
			t.Errorf("%v's skill gave %v", class, f.events)
		}
		if f.run(30, skill, idle); f.count(class.Move(Skill).Event) != 1 {
			t.Errorf("%v used its skill during the cooldown", class)
		}
	}
}

func TestAParriedStarComesBackOnce(t *testing.T) {
	f := newBout(Kite, Kite, 36*Px)
	f.run(9, skill, idle)
	f.run(3, idle, guard)
	f.a.strike(Block)
	if f.run(40, guard, guard); f.count(Parried) != 2 || f.flying != 0 {
		t.Errorf("%d parries, and %d shots still fly", f.count(Parried), f.flying)
	}
}

func TestAlliesAreNotHurt(t *testing.T) {
	for class := range NumFighters {
		f := newBout(class, Kite, 50*Px)
		f.b.Side = f.a.Side
		f.run(40, jab, idle)
		if f.run(80, skill, idle); lost(f.b) != 0 {
			t.Errorf("%v hurt an ally", class)
		}
	}
}

func TestItems(t *testing.T) {
	take := func(kind ItemKind, gap Fixed) *bout {
		f := newBout(Brick, Moth, gap)
		f.WithItems, f.a.Health = true, 50
		f.Items[0] = Item{Kind: kind, Pos: f.a.Pos, Born: -itemLanding, Expires: 100}
		f.run(1, idle, idle)
		return f
	}
	if f := take(Noodles, 200*Px); f.a.Health != 50+noodlesHealth {
		t.Errorf("noodles heal to %d", f.a.Health)
	}
	if f := take(Coffee, 200*Px); f.a.Pace() <= Brick.Spec().Speed {
		t.Error("coffee gives no speed")
	}
	f := take(Pipe, 50*Px)
	if f.run(20, jab, idle); lost(f.b) < Brick.Spec().Attack+pipeAttack-Moth.Spec().Defence || f.a.Uses != pipeUses-1 {
		t.Errorf("a pipe did %d damage and has %d uses left", lost(f.b), f.a.Uses)
	}
	f = take(Bomb, 200*Px)
	if f.run(80, jab, guard); f.count(Exploded, GuardBroke) != 2 || f.a.Holds != NoItem || f.a.Health != 50 {
		t.Errorf("a bomb gave %v", f.events)
	}
}

func TestAHitKeepsItsIDWhenARollbackMovesIt(t *testing.T) {
	ids := func(delay int) (ids []uint32) {
		f := newBout(Kite, Moth, 50*Px)
		f.run(delay, idle, idle)
		f.run(40, jab, idle)
		f.run(40, jab, idle)
		for _, e := range f.events {
			ids = append(ids, e.ID)
		}
		return ids
	}
	guessed, corrected := ids(1), ids(4)
	if !slices.Equal(guessed, corrected) || len(slices.Compact(slices.Sorted(slices.Values(guessed)))) != 4 {
		t.Errorf("the IDs were %x and then %x, want the same four", guessed, corrected)
	}
}

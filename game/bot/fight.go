package bot

import (
	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/peer/sim"
)

// helpless is the number of frames for which a body can do nothing.
func helpless(b *game.Body) uint8 {
	if (b.Pose == game.Hurt || b.Pose == game.Stunned) && b.Stun > b.Age {
		return b.Stun - b.Age
	}
	return 0
}

// notices rolls once for each action of a foe, however often the bot looks at it.
func (t *turn) notices(foe uint8, action uint16) bool {
	return t.own.For(moodAnswer<<24 | uint32(foe)<<16 | uint32(action)).Chance(t.answer)
}

// sudden reports whether a foe's move is too new to notice. One that follows a charge or
// another blow is not.
func (t *turn) sudden(foe *game.Body) bool {
	switch foe.Pose {
	case game.Heavy:
		return foe.Charge < 50
	case game.Cross, game.Finisher:
		return false
	}
	return foe.Age < t.reaction+uint8(t.own.For(uint32(foe.Actions)).Roll(8))
}

// exposed reports whether a body cannot defend itself just now.
func exposed(b *game.Body) bool {
	m := b.Move()
	return helpless(b) > 0 || b.Pose == game.Charge || m != nil && b.Age >= m.Windup+m.Active
}

// defend answers a blow or shot that is on its way.
func (t *turn) defend() (sim.Input, bool) {
	if t.answer == 0 {
		return sim.Input{}, false
	}
	radius := t.me.Class.Spec().Radius
	for i := range t.w.NumBodies() {
		foe := &t.w.Bodies[i]
		m := foe.Move()
		if m == nil || m.Reach == 0 || foe.Age >= m.Windup+m.Active || foe.Side == t.me.Side || t.sudden(foe) {
			continue
		}
		from := t.me.Pos.Sub(foe.Pos)
		if !from.Within(foe.Reach(foe.Pose)+m.Travel()+radius+10*game.Px) || from.Angle().Apart(foe.Facing) > m.Arc || !t.notices(i, foe.Actions) {
			continue
		}
		if m.Blow.Breaks && (foe.Pose != game.Heavy || foe.Charge == 100) || t.me.Guard < game.MaxGuard/4 ||
			t.me.DashWait == 0 && t.mood(moodNimble, 30) {
			return t.dart(from.Angle()), true
		}
		return sim.Input{Held: game.HoldBlock}, true
	}
	for n := range t.w.Shots {
		s := &t.w.Shots[n]
		from := t.me.Pos.Sub(s.Pos)
		switch {
		case s.Kind == game.NoShot || !from.Within(3*game.TileSize) || !t.notices(s.Owner, s.Cause):
		case s.Blast() > 0:
			return t.dart(from.Angle()), true
		case s.Side != t.me.Side && from.Angle().Apart(s.Heading) < 16:
			return sim.Input{Held: game.HoldBlock}, true
		}
	}
	return sim.Input{}, false
}

// dart dashes as nearly along a heading as is safe, or else walks.
func (t *turn) dart(heading game.Angle) sim.Input {
	if held := t.safest(heading, t.me.Class.Move(game.Dash).Travel(), len(swerves)); held != 0 && t.me.DashWait == 0 {
		return sim.Input{Held: held, Pressed: game.PressDash}
	}
	return sim.Input{Held: t.steer(heading)}
}

// engage strikes, charges or uses a skill, if this is the moment.
func (t *turn) engage(foe *game.Body, to game.Vec) (sim.Input, bool) {
	me, radius := t.me, foe.Class.Spec().Radius
	// The rules aim a blow at whoever is near, so a bot need not steer into it.
	reaches := func(pose game.Pose) bool {
		return to.Within(me.Reach(pose)+me.Class.Move(pose).Travel()+radius) && t.w.Ground().Open(me.Pos, foe.Pos)
	}
	switch {
	case me.Pose == game.Charge:
		if reaches(game.Heavy) && (me.Charged() == 100 || foe.Pose != game.Block && helpless(foe) < 12+t.Pause) {
			return sim.Input{}, true
		}
		return sim.Input{Held: game.HoldHeavy | t.walkTo(foe.Pos)}, true
	case me.Pose == game.Jab || me.Pose == game.Cross:
		// Nothing follows a blow that missed or was blocked, unless the bot knows no better.
		if t.chance(t.followUp) && (foe.Pose == game.Hurt || me.Age < me.Move().Windup && !t.chance(t.cunning)) {
			return sim.Input{Pressed: game.PressAttack}, true
		}
		return sim.Input{}, true
	case t.wary(foe, to):
		return sim.Input{Held: game.HoldBlock}, true
	case me.Move() != nil || foe.Mercy > 0:
		return sim.Input{}, false
	case me.Holds == game.Bomb:
		if !to.Within(game.TileSize*5/2) && to.Within(me.Class.Move(game.Throw).Range()+game.TileSize) {
			return sim.Input{Held: t.face(to), Pressed: game.PressAttack}, true
		}
		if to.Within(game.TileSize * 5 / 2) {
			in := t.dart(to.Angle() + game.West)
			if in.Held == 0 {
				in.Held = game.HoldHeavy
			}
			return in, true
		}
	case me.Cooldown == 0 && t.skillFits(foe, to) && t.chance(t.attack):
		return sim.Input{Held: t.face(to), Pressed: game.PressSkill}, true
	case (foe.Pose == game.Block && foe.Age > t.reaction || helpless(foe) > 36) && reaches(game.Heavy) && t.mood(moodCunning, t.cunning):
		return sim.Input{Held: game.HoldHeavy}, true
	case reaches(game.Jab):
		return sim.Input{Pressed: game.PressAttack}, t.chance(t.attack) || exposed(foe) && t.chance(t.followUp)
	case exposed(foe) && me.DashWait == 0 && to.Within(5*game.TileSize) && !to.Within(3*game.TileSize) && t.chance(t.cunning/4):
		return t.dart(to.Angle()), true
	case to.Within(3*game.TileSize) && t.chance(t.cunning/16):
		return sim.Input{Held: game.HoldHeavy}, true
	}
	return sim.Input{}, false
}

// wary reports whether to guard on a hunch. Hunches come and go twice a second.
func (t *turn) wary(foe *game.Body, to game.Vec) bool {
	guard := t.guard
	if int32(foe.Actions)*sim.Rate > t.w.Clock*5/4 && foe.Side != game.Enemies {
		// This foe hardly ever stops swinging.
		guard += t.cunning / 2
	}
	return t.me.Guard > game.MaxGuard/3 && to.Within(foe.Reach(game.Jab)+game.TileSize*3/2) &&
		!exposed(foe) && foe.Pose != game.Block && t.spell(moodGuard, 32).Chance(guard)
}

// face steers toward a foe for a throw, unless that would walk the bot into danger.
func (t *turn) face(to game.Vec) uint16 { return t.safest(to.Angle(), t.stride(), 1) }

// skillFits judges a skill by its figures, so a new one needs no new bot.
func (t *turn) skillFits(foe *game.Body, to game.Vec) bool {
	me, skill := t.me, t.me.Class.Move(game.Skill)
	if skill.Active == 0 || !to.Within(skill.Range()*9/10) || !t.w.Ground().Open(me.Pos, foe.Pos) {
		return false
	}
	switch {
	case skill.Grants[game.Mending] > 0:
		return me.Health < me.MaxHealth-8
	case skill.Shot == game.NoShot && skill.Lunge == 0:
		return true
	}
	lands := me.Pos.Add(to.Angle().Vec(skill.Travel()))
	return !to.Within(2*game.TileSize) && t.face(to) != 0 && t.footing.At(lands)
}

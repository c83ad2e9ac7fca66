package game

// Shot is a projectile.
type Shot struct {
	Pos Vec
	// Cause is the action that threw it, inverted on its return so as to be none of its new owner's.
	Cause   uint16
	Kind    ShotKind
	Owner   uint8
	Side    Side
	Heading Angle
	// Left counts down its frames.
	Left uint8
	// Returned is true once a parry has sent it back.
	Returned bool
}

type shotSpec struct {
	blow          Blow
	speed, radius Fixed
	life          uint8
	// reach is how far it goes before it stops or drops.
	reach Fixed
	// blast is the radius of the explosion with which it ends, if it has one.
	blast Fixed
}

var shotSpecs = [numShotKinds]shotSpec{
	Star: {
		blow:  Blow{Attack: 10, Push: 2 * Px, Stun: 16, Status: Slowed, Lasts: 90},
		speed: 9 * Px, radius: 8 * Px, life: 44, reach: 396 * Px,
	},
	Bottle: {
		blow:  Blow{Attack: 9, Push: 2 * Px, Stun: 14},
		speed: 5 * Px, radius: 7 * Px, life: 64, reach: 320 * Px,
	},
	LitBomb: {
		blow:  Blow{Attack: 24, Push: 8 * Px, Stun: 32, Hard: true, Breaks: true, Status: Burning, Lasts: 90},
		speed: 8 * Px, radius: 8 * Px, life: 56, reach: 192 * Px, blast: 90 * Px,
	},
}

// Blast is the radius of the shot's explosion, or 0.
func (s *Shot) Blast() Fixed { return shotSpecs[s.Kind].blast }

func (s *Shot) view() ShotView {
	return ShotView{Kind: s.Kind, Owner: s.Owner, Pos: s.Pos, Heading: s.Heading, Left: s.Left, Blast: s.Blast()}
}

// launch throws a shot from body i. Enemies leave a place for each fighter's.
func (w *World) launch(i uint8, kind ShotKind) {
	b := &w.Bodies[i]
	if b.Side == Enemies && w.flying >= MaxShots/2 {
		return
	}
	for n := range w.Shots {
		if s := &w.Shots[n]; s.Kind == NoShot {
			*s = Shot{Kind: kind, Owner: i, Side: b.Side, Cause: b.Actions, Pos: b.Pos, Heading: b.Facing, Left: shotSpecs[kind].life}
			w.flying++
			return
		}
	}
}

func (w *World) runShots(active []uint8, stage *stage) {
	for n := range w.Shots {
		if s := &w.Shots[n]; s.Kind != NoShot && !w.fly(s, active, stage) {
			*s = Shot{}
			w.flying--
		}
	}
}

// fly moves a shot on, and reports whether it lasts.
func (w *World) fly(s *Shot, active []uint8, stage *stage) bool {
	spec := &shotSpecs[s.Kind]
	s.Left--
	to := s.Pos.Add(s.Heading.Vec(spec.speed))
	stopped := stage.Solid.At(to) || uint32(to.X) >= uint32(Width) || uint32(to.Y) >= uint32(Height)
	if !stopped && spec.speed*Fixed(spec.life-s.Left) <= spec.reach {
		s.Pos = to
	}
	target := w.touched(s, active)
	if spec.blast > 0 {
		if target == Nobody && s.Left > 0 {
			return true
		}
		w.explode(s, active, stage)
		return false
	}
	if target != Nobody {
		switch w.land(&hit{Blow: spec.blow, from: s.Owner, to: target, heading: s.Heading, cause: s.Cause}) {
		case landed:
			return false
		case parried:
			// Only once: between two guards it would hold both in hit-stop for ever.
			if stopped = s.Returned; !stopped {
				s.Owner, s.Side, s.Cause = target, w.Bodies[target].Side, ^s.Cause
				s.Heading, s.Left, s.Returned = s.Heading+West, spec.life, true
			}
		default:
			stopped = true
		}
	}
	if stopped {
		w.Announce(Event{Kind: ShotBroke, Actor: s.Owner, Target: Nobody, Heading: s.Heading, Amount: int16(s.Kind), Pos: s.Pos}, uint32(s.Cause))
	}
	return !stopped && s.Left > 0
}

// touched is a foe that the shot touches, or Nobody.
func (w *World) touched(s *Shot, active []uint8) uint8 {
	for _, i := range active {
		b := &w.Bodies[i]
		if b.Side != s.Side && b.Pos.Sub(s.Pos).Within(shotSpecs[s.Kind].radius+specs[b.Class].Radius) &&
			b.Active() && !b.dodging() && b.Mercy == 0 {
			return i
		}
	}
	return Nobody
}

// explode hits the thrower's foes, and the thrower too.
func (w *World) explode(s *Shot, active []uint8, stage *stage) {
	spec := &shotSpecs[s.Kind]
	w.Announce(Event{Kind: Exploded, Actor: s.Owner, Target: Nobody, Amount: int16(spec.blast / Px), Pos: s.Pos}, uint32(s.Cause))
	for _, i := range active {
		b := &w.Bodies[i]
		to := b.Pos.Sub(s.Pos)
		if (b.Side != s.Side || i == s.Owner) && to.Within(spec.blast) && stage.Open(s.Pos, b.Pos) {
			w.land(&hit{Blow: spec.blow, from: s.Owner, to: i, heading: to.Angle(), cause: s.Cause})
		}
	}
}

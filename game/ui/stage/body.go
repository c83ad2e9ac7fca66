package stage

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/game/ui/stage/internal/puppet"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
	"github.com/rooftop/rooftop/peer/sim"
)

var (
	fire  = paint.Hex(0xff7a2e)
	frost = paint.Hex(0x9fd8ff)
)

// drawFooting draws what lies on the roof under a body: its shadow, its ring and the warning of its blow.
func (s *Stage) drawFooting(c *paint.Canvas, body int) {
	a, color := &s.actors[body], s.color(body)
	if a.Pose == game.Fall {
		return
	}
	radius := pixels(a.Radius)
	if s.roof.Holds(a.feet) {
		c.Glow(a.feet.Add(paint.Pt(4, 2)), radius*2, radius*1.25, paint.Ink.Fade(0.75))
	}
	switch {
	case a.out():
		return
	case a.Pose == game.Arrive:
		dangerZone(c, a.feet, radius+6, a.progress(), color)
		return
	case body < sim.MaxPlayers:
		s.drawRing(c, body, radius+3, color)
	}
	drawWarning(c, a, color)
}

// drawRing draws a fighter's ring, with a point towards where it faces. The viewer's own is white
// and lit, with the skill's cooldown inside it. The second team's rings are broken, to tell the
// teams apart without colour.
func (s *Stage) drawRing(c *paint.Canvas, body int, radius float64, color paint.Color) {
	a := &s.actors[body]
	if s.isLocal(body) {
		c.Glow(a.feet, 74, 74*scenery.Tilt, color.Mix(paint.White, 0.5).Light(0.3))
		drawCooldown(c, a, a.feet, radius, scenery.Tilt)
		radius, color = radius+4, paint.White
		if a.Winded {
			color = color.Fade(0.45)
		}
	} else {
		color = color.Fade(0.75)
	}
	if s.scene.Settings.Mode == match.Teams && a.Side == 1 {
		for i := range 8 {
			from := float64(i) * math.Pi / 4
			c.Arc(a.feet, radius, radius*scenery.Tilt, from, from+0.45, 3, color)
		}
	} else {
		floorRing(c, a.feet, radius, 2.2, color)
	}
	on := func(turn, distance float64) paint.Point { return onFloorAt(a.feet, a.puppet.Facing+turn, distance) }
	c.Polygon(color, on(-0.3, radius+1), on(0, radius+9), on(0.3, radius+1))
}

// drawCooldown draws a ring that fills as the skill comes back, and is amber once it has.
func drawCooldown(c *paint.Canvas, a *actor, at paint.Point, radius, tilt float64) {
	color := paint.Amber
	if a.Cooldown > 0 {
		color = paint.Mist.Fade(0.7)
	}
	ready := curve.Clamp(1 - float64(a.Cooldown)/100)
	c.Arc(at, radius, radius*tilt, -math.Pi/2, (2*ready-0.5)*math.Pi, 3, color)
}

// onFloorAt is the point of the roof at an angle and a distance from another.
func onFloorAt(from paint.Point, angle, distance float64) paint.Point {
	p := paint.Polar(angle, distance)
	return from.Add(paint.Pt(p.X, p.Y*scenery.Tilt))
}

// chargeColor is amber while a heavy blow can be blocked, and red once it cannot.
func chargeColor(charge uint8) paint.Color {
	if charge >= 100 {
		return paint.Red
	}
	return paint.Amber
}

// drawWarning shows where a blow that is winding up will land, and fills as it nears.
func drawWarning(c *paint.Canvas, a *actor, color paint.Color) {
	progress := curve.Span(a.age, 0, float64(a.Windup))
	reach := pixels(a.Reach)
	switch {
	case a.Pose == game.Charge:
		wedge(c, a, float64(a.Charge)/100, chargeColor(a.Charge))
	case progress >= 1:
	case a.Pose == game.Heavy:
		wedge(c, a, 1, chargeColor(a.Charge))
	case a.Pose == game.Jab || a.Pose == game.Cross || a.Pose == game.Finisher:
		wedge(c, a, progress, color.Mix(paint.White, 0.5).Fade(0.55))
	case a.Pose == game.Skill && a.Arc >= game.West:
		dangerZone(c, a.feet, reach, progress, color)
	case a.Pose == game.Skill || a.Pose == game.Throw:
		for i := range 5 {
			distance := 40 + 30*float64(i)
			on := func(side, back float64) paint.Point {
				return onFloorAt(onFloorAt(a.feet, a.puppet.Facing, distance-back), a.puppet.Facing+math.Pi/2, side)
			}
			c.Path(4, color.Fade(0.25+0.7*curve.Clamp(progress*5-float64(i))), on(-10, 10), on(0, 0), on(10, 10))
		}
	}
}

func wedge(c *paint.Canvas, a *actor, progress float64, color paint.Color) {
	reach, half := pixels(a.Reach), min(scenery.Radians(a.Arc), 2)
	if reach <= 0 {
		return
	}
	from := a.puppet.Facing - half
	points := [9]paint.Point{a.feet}
	for i := range len(points) - 1 {
		points[i+1] = onFloorAt(a.feet, from+2*half*float64(i)/float64(len(points)-2), reach*(0.35+0.65*progress))
	}
	c.Polygon(color.Fade(0.36), points[:]...)
	c.Arc(a.feet, reach, reach*scenery.Tilt, from, from+2*half, 2.5, color)
}

func (s *Stage) drawBody(c *paint.Canvas, body int) {
	a, color := &s.actors[body], s.color(body)
	p := a.puppet
	p.Color = color
	at, scale := a.feet, 1.0
	switch {
	case a.Pose == game.Fall:
		gone := a.progress()
		at.Y += 14 * gone
		scale, p.Wash, p.Washed = 1-0.93*gone*(2-gone), paint.Night, gone*0.8
		p.Facing += gone * 9
	case a.Pose == game.Arrive:
		left := 1 - a.progress()
		at.Y -= 760 * left * (2 - left) * left
	case a.Pose == game.Down:
		p.Wash, p.Washed = paint.Night, 0.45*curve.Span(a.age, 20, 60)
		if body >= sim.MaxPlayers {
			scale = 1 - 0.95*curve.Span(a.progress(), 0.7, 1)
		}
	case a.Absent:
		p.Wash, p.Washed = paint.Slate, 0.7
	case a.Untouchable:
		p.Wash, p.Washed = color.Mix(paint.White, 0.6), 0.5
	case a.Statuses[game.Slowed] > 0:
		p.Wash, p.Washed = frost, 0.35
	}
	if s.options.Flashes && a.struck < 0.09 {
		p.Wash, p.Washed = paint.White, 0.9
	}
	if a.Frozen && a.puppet.Dazed {
		at.X += 2.2 * math.Sin(s.time*110)
	}

	s.drawTrail(c, a, color)
	s.painter.Draw(c, &p, at, scale)
	if a.afoot() {
		s.drawMove(c, a, color)
		s.drawStatuses(c, a)
	}
}

// drawTrail streaks the air behind a body that moves faster than a walk.
func (s *Stage) drawTrail(c *paint.Canvas, a *actor, color paint.Color) {
	behind := a.tail.Sub(a.feet)
	strength := curve.Span(behind.Len(), 23, 44)
	if a.Statuses[game.Hasted] > 0 {
		strength, color = max(strength, curve.Span(behind.Len(), 5, 40)), paint.Cyan
	}
	if strength == 0 || a.Pose == game.Fall {
		return
	}
	chest := a.chest()
	if a.Pose == game.Skill {
		c.Glow(chest, 64, 54, fire.Light(0.6*strength))
		c.Taper(chest, chest.Add(behind.Mul(1.5)), 25, 4, fire.Fade(0.9*strength), paint.Red.Fade(0.1))
		c.Taper(chest, chest.Add(behind.Mul(1.1)), 18, 2, paint.Amber.Fade(strength), fire.Fade(0.3*strength))
	} else {
		c.Taper(chest, chest.Add(behind.Mul(1.2)), 14, 4, color.Light(0.55*strength), paint.Color{})
	}
	for i := range 3 {
		from := chest.Add(behind.Unit().Normal().Mul(11 * float64(i-1)))
		c.Taper(from, from.Add(behind.Mul(1.6-0.4*float64(i%2))), 1.4, 0.4, paint.White.Fade(0.7*strength), paint.Color{})
	}
}

// drawMove draws the light of a move. It comes from the pose, so a rollback corrects it with the body.
func (s *Stage) drawMove(c *paint.Canvas, a *actor, color paint.Color) {
	switch a.Pose {
	case game.Jab, game.Finisher:
		slash(c, a, -1, 9, color)
	case game.Cross:
		slash(c, a, 1, 9, color)
	case game.Heavy:
		slash(c, a, 1, 17, chargeColor(a.Charge))
	case game.Charge:
		fist, charge := a.feet.Add(a.puppet.Fist()), float64(a.Charge)/100
		heat := chargeColor(a.Charge)
		c.Glow(fist, 14+20*charge, 14+20*charge, heat.Light(0.95))
		for i := range 5 {
			in := curve.Loop(s.time*3 + float64(i)/5)
			out := paint.Polar(float64(i)*2.4, 27*(1-in))
			c.Taper(fist.Add(out), fist.Add(out.Mul(1.35)), 1.5, 0.4, heat.Fade(in), heat.Fade(in))
		}
		sparkle(c, fist, 4+9*charge, s.time*5, paint.White)
	case game.Block:
		drawGuard(c, a)
	case game.Stunned:
		for i := range 3 {
			p := paint.Polar(s.time*6+float64(i)*2.09, 15)
			sparkle(c, a.feet.Add(paint.Pt(p.X, p.Y*0.35-puppet.Height(a.Class)*0.82)), 6.5, s.time*4, paint.Amber)
		}
	case game.Teeter:
		scenery.WarningSign(c, a.chest().Add(paint.Pt(24, -18)), 10)
	}
}

// slash draws the crescent of a blow, which sweeps one way or the other and then thins out.
func slash(c *paint.Canvas, a *actor, way, width float64, color paint.Color) {
	age := a.age - float64(a.Windup) + 1
	fade := 1 - curve.Span(age, float64(a.Active), float64(a.Active)+6)
	if age <= 0 || fade == 0 {
		return
	}
	if a.Pose == game.Finisher {
		width *= 1.4
	}
	half := min(scenery.Radians(a.Arc), 2) + 0.15
	from := a.puppet.Facing + way*half
	to := from - way*2*half*curve.Out((age+1)/4)
	crest := from + (to-from)*0.7
	at, reach := a.feet.Sub(paint.Pt(0, 17)), pixels(a.Reach)-width/2
	for _, pass := range [...]struct {
		width, out float64
		color      paint.Color
	}{{width * 1.5, -2, color.Fade(0.75 * fade)}, {width * 0.7, 1, paint.White.Fade(fade)}} {
		r, w := reach+pass.out, pass.width*(0.4+0.6*fade)
		c.Sweep(at, r, r*scenery.Tilt, from, crest, 0, w, pass.color.Fade(0.3), pass.color)
		c.Sweep(at, r, r*scenery.Tilt, crest, to, w, 0, pass.color, pass.color)
	}
}

// drawGuard draws a shield that is white while it parries, and shrinks and reddens as it wears.
func drawGuard(c *paint.Canvas, a *actor) {
	left := float64(a.Guard) / 100
	color, radius := paint.Cyan, pixels(a.Radius)+15
	switch {
	case a.Age < a.Active:
		color, radius = paint.White, radius+3
	case left < 0.5:
		color = paint.Red.Mix(paint.Amber, 3*left-0.5)
	}
	at := a.chest()
	c.Disc(at, radius, color.Fade(0.17))
	c.Ring(at, radius, 1.2, color.Fade(0.6))
	half := 0.5 + 0.75*left
	for _, way := range [...]float64{-1, 1} {
		c.Sweep(at, radius, radius, a.puppet.Facing, a.puppet.Facing+way*half, 7, 1.5, color, color)
	}
}

func (s *Stage) drawStatuses(c *paint.Canvas, a *actor) {
	chest := a.chest()
	// mote is the place and the age, from 0 to 1, of the i-th of some things that rise from the body.
	mote := func(i int, rate float64) (paint.Point, float64) {
		age := s.time*rate + float64(i)*0.27
		return chest.Add(paint.Pt(14*curve.Spread(i, int(age)), 14-38*curve.Loop(age))), curve.Loop(age)
	}
	if a.Statuses[game.Burning] > 0 {
		c.Glow(chest, 36, 40, fire.Light(0.4))
		for i := range 5 {
			at, age := mote(i, 2.2)
			size := 5.5 * curve.Hump(0.2+0.8*age)
			c.Taper(at, at.Sub(paint.Pt(0, size*2.2)), size, 0.4, paint.Amber.Mix(fire, age*1.5), paint.Red)
		}
	}
	if a.Statuses[game.Mending] > 0 {
		for i := range 3 {
			at, age := mote(i+5, 1)
			arm := 4 * curve.Hump(age)
			c.Line(at.Sub(paint.Pt(arm, 0)), at.Add(paint.Pt(arm, 0)), 2.4, paint.Green)
			c.Line(at.Sub(paint.Pt(0, arm)), at.Add(paint.Pt(0, arm)), 2.4, paint.Green)
		}
	}
	if a.Statuses[game.Slowed] > 0 {
		for i := range 3 {
			at, age := mote(i+9, -0.8)
			sparkle(c, at, 5*curve.Hump(age), 0, frost)
		}
	}
	if left := float64(a.Statuses[game.Shielded]); left > 0 {
		var corners [7]paint.Point
		for i := range corners {
			corners[i] = chest.Add(paint.Polar(s.time*0.8+float64(i)*math.Pi/3, 36))
		}
		gold := paint.Hex(0xffe9a0).Fade(left / 30)
		c.Polygon(gold.Light(0.14), corners[:6]...)
		c.Path(1.8, gold.Fade(0.85), corners[:]...)
	}
}

// sparkle draws a star of four points.
func sparkle(c *paint.Canvas, at paint.Point, radius, angle float64, color paint.Color) {
	arm := paint.Polar(angle, radius)
	for range 4 {
		c.Taper(at, at.Add(arm), radius*0.26+0.1, 0.3, color, color)
		arm = arm.Normal()
	}
}

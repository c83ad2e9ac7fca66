package stage

import (
	"math"
	"slices"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
	"github.com/rooftop/rooftop/game/ui/stage/internal/scenery"
)

// maxParticles bounds the cost of a frame. Past it, new particles are not made.
const maxParticles = 512

// level says what a particle is drawn over.
type level uint8

const (
	onFloor level = iota
	inAir
	overAll
)

type particleKind uint8

const (
	ripple particleKind = iota // a ring that spreads over the roof
	scorch
	slab // a piece of roof, falling
	spark
	puff
	shard
	flare  // a soft light
	impact // a jagged star
	label
)

var levels = [...]level{ripple: onFloor, scorch: onFloor, slab: onFloor, spark: inAir, puff: inAir, shard: inAir, flare: inAir, impact: inAir, label: overAll}

// particle is drawn from its age alone, so it looks the same at any refresh rate.
type particle struct {
	kind particleKind
	// It travels from at by reach in its life, in seconds. A negative age is a wait.
	at, reach       paint.Point
	size, age, life float64
	color           paint.Color
	text            string
}

// effects is everything that events leave behind in the picture.
type effects struct {
	particles [maxParticles]particle
	count     int
	made      int
	// trauma shakes the screen and flash lights its rim; both die away from 1.
	trauma, flash float64
	flashColor    paint.Color
}

func (e *effects) add(p particle) {
	if e.count < maxParticles {
		e.particles[e.count] = p
		e.count++
	}
}

// roll is a new number from 0 to 1.
func (e *effects) roll() float64 {
	e.made++
	return curve.Noise(e.made, 0)
}

// spray adds n particles like p, flung up to distance, within spread radians to each side of angle.
func (e *effects) spray(n int, p particle, angle, spread, distance float64) {
	for i := range n {
		one := p
		one.reach = paint.Polar(angle+spread*(2*(float64(i)+e.roll())/float64(n)-1), distance*(0.45+0.55*e.roll()))
		one.reach.Y *= scenery.Tilt
		one.size *= 0.65 + 0.6*e.roll()
		one.life *= 0.7 + 0.5*e.roll()
		e.add(one)
	}
}

// burst is a spray all round.
func (e *effects) burst(n int, p particle, distance float64) { e.spray(n, p, 0, math.Pi, distance) }

// write adds a label, lifted clear of those that are already there.
func (e *effects) write(p particle) {
	const maxLifts = 3
	p.kind = label
	covers := func(other particle) bool {
		gap := p.at.Add(p.reach).Sub(other.at.Add(other.reach))
		width := 0.3 * (p.size*float64(len(p.text)) + other.size*float64(len(other.text)))
		return other.kind == label && math.Abs(gap.X) < width+4 && math.Abs(gap.Y) < 0.45*(p.size+other.size)
	}
	for lifts := 0; lifts < maxLifts && slices.ContainsFunc(e.particles[:e.count], covers); lifts++ {
		p.reach.Y -= p.size * 0.8
	}
	e.add(p)
}

// fireworks goes off over the skyline, to each side of the verdict.
func (e *effects) fireworks(color paint.Color) {
	for i := range 6 {
		at := paint.Pt(paint.Width/2+float64(i%2*2-1)*(360+220*e.roll()), 50+70*e.roll())
		wait, tint := -0.5-0.3*float64(i), color.Mix(paint.Amber, float64(i%3/2))
		e.add(particle{kind: flare, at: at, age: wait, size: 80, life: 0.5, color: tint.Fade(0.5)})
		e.burst(26, particle{kind: spark, at: at, age: wait, size: 2.4, life: 1, color: tint}, 80)
	}
}

func (e *effects) jolt(trauma float64) { e.trauma = max(e.trauma, trauma) }

func (e *effects) crumble(tiles game.Mask, color paint.Color) {
	scenery.EachTile(&tiles, func(col, row int) {
		at := scenery.Tiles(col, row, 1, 1).Center()
		e.add(particle{kind: slab, at: at, reach: paint.Pt(16*e.roll()-8, 30), size: 20, life: 0.5 + 0.5*e.roll(), color: color})
		at = at.Add(paint.Pt(30*e.roll()-15, 24*e.roll()-12))
		e.burst(1, particle{kind: puff, at: at, age: -0.15 * e.roll(), size: 11, life: 0.7, color: dust}, 22)
	})
}

func (e *effects) advance(dt float64) {
	e.trauma, e.flash = max(e.trauma-2.6*dt, 0), max(e.flash-3.5*dt, 0)
	kept := 0
	for i := range e.count {
		p := &e.particles[i]
		if p.age += dt; p.age < p.life {
			e.particles[kept] = *p
			kept++
		}
	}
	e.count = kept
}

// shake is how far the world is moved from its place.
func (e *effects) shake(time float64) paint.Point {
	return paint.Pt(math.Sin(time*71), math.Cos(time*89)).Mul(e.trauma * e.trauma * (scenery.MaxShake - 3))
}

// drawFlash lights only the rim of the screen, which spares both the eyes and the fill rate.
func (e *effects) drawFlash(c *paint.Canvas) {
	if e.flash == 0 {
		return
	}
	const depth = 70
	var none paint.Color
	b, color := c.Bounds(), e.flashColor.Light(0.42*e.flash)
	c.Gradient(paint.R(b.X, b.Y, b.W, depth), color, none)
	c.Gradient(paint.R(b.X, b.Bottom()-depth, b.W, depth), none, color)
	c.Shade(paint.R(b.X, b.Y, depth, b.H), color, none, color, none)
	c.Shade(paint.R(b.Right()-depth, b.Y, depth, b.H), none, color, none, color)
}

func (e *effects) draw(c *paint.Canvas, l level) {
	for i := range e.count {
		if p := &e.particles[i]; levels[p.kind] == l && p.age >= 0 {
			p.draw(c)
		}
	}
}

func (p *particle) draw(c *paint.Canvas) {
	t := p.age / p.life
	at := p.at.Add(p.reach.Mul(curve.Out(t)))
	switch p.kind {
	case ripple:
		floorRing(c, at, p.size*(0.25+0.75*curve.Out(t)), (2+p.size/14)*(1-t), p.color.Fade(1.1-t))
	case scorch:
		c.Glow(at, p.size, p.size*scenery.Tilt, p.color.Fade(2-2*t))
	case slab:
		at = p.at.Add(p.reach.Mul(t * t))
		arm := paint.Polar(math.Pi/4+t*p.reach.X/7, p.size*1.15*(1-t*t))
		corners := [...]paint.Point{at.Add(arm), at.Add(arm.Normal().Mul(0.8)), at.Sub(arm), at.Sub(arm.Normal().Mul(0.9))}
		c.Swell(1.5, paint.Ink, corners[:]...)
		c.Polygon(p.color.Mix(paint.Paper, 0.12).Mix(paint.Ink, t*t), corners[:]...)
	case spark:
		c.Taper(at, p.at.Add(p.reach.Mul(curve.Out(t*0.55))), p.size*(1-t)+0.2, 0.3, p.color.Mix(paint.White, 0.8-2*t), p.color.Fade(1-t))
	case puff:
		at.Y -= p.size * t
		c.Disc(at, p.size*(0.5+0.5*curve.Out(t*4))*(1-t*t), p.color.Mix(dust, t*1.5).Fade(2-2*t))
	case shard:
		at.Y += 46*t*t - 34*t
		arm := paint.Polar(p.reach.X+t*9, p.size*(1-t*t*t))
		c.Polygon(p.color, at.Add(arm), at.Add(arm.Normal().Mul(0.7)), at.Sub(arm.Mul(0.6)))
	case flare:
		c.Glow(at, p.size, p.size, p.color.Light(1-t))
	case impact:
		var points [14]paint.Point
		for i := range points {
			radius := p.size * (0.6 + 0.4*curve.Out(t*2)) * (0.7 + 0.5*curve.Noise(i, int(p.at.X)))
			if i%2 == 1 {
				radius *= 0.45 * (1 - t)
			}
			points[i] = at.Add(paint.Polar(p.at.Y+float64(i)*math.Pi/7, radius))
		}
		c.Swell(2, p.color, points[:]...)
		c.Polygon(paint.White, points[:]...)
	case label:
		size := p.size * (1 + 0.5*(1-curve.Out(p.age/0.12)))
		c.Text(p.text, at.X, at.Y, paint.Style{Size: math.Round(size/2) * 2, Color: p.color.Fade(4 - 4*t), Weight: paint.Display, Align: paint.Center, Outline: true})
	}
}

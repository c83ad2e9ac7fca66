package puppet

import (
	"cmp"
	"math"
	"slices"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
)

const (
	// foreshorten is how much of a length towards the viewer shows on the screen.
	foreshorten = 0.62
	// ink is the width of outlines.
	ink = 1.35
)

// Puppet is a body as it is to be drawn.
type Puppet struct {
	Class  game.Class
	Stance Stance
	// Color is that of the seat or team.
	Color paint.Color
	// Facing is in radians, as in [paint.Polar].
	Facing float64
	// Time, in seconds, moves cloth and flames, and Speed, from 0 to 1, streams them out behind.
	Time, Speed float64
	Holds       game.ItemKind
	// Dazed crosses the eyes.
	Dazed bool
	// Wash is mixed into every colour by the share Washed: white for a hit, night for a fall.
	Wash   paint.Color
	Washed float64
}

// Armed reports whether a figure strikes with something in its right hand.
func Armed(f *game.Figure) bool { return f.Holds == game.Pipe || costumes[f.Class].weapon != nil }

// Height is how far above its feet a standing body of the class ends, hat and all.
func Height(class game.Class) float64 { return costumes[class].size * costumes[class].height }

// Fist is where the right hand is drawn, from the feet.
func (p *Puppet) Fist() paint.Point {
	r := p.rig(nil)
	return r.flat(r.Stance[rightHand]).Mul(r.size)
}

// rig is a puppet in the course of being drawn.
type rig struct {
	Puppet
	*costume
	c       *paint.Canvas
	forward paint.Point
	// gaze is the head's facing, cheated towards the viewer so that a profile still shows a face.
	gaze      paint.Point
	gazeAngle float64
}

func (p *Puppet) rig(c *paint.Canvas) rig {
	r := rig{Puppet: *p, costume: &costumes[p.Class], c: c, forward: paint.Polar(p.Facing, 1)}
	r.gaze = r.forward.Add(paint.Pt(0, 0.55)).Unit()
	r.gazeAngle = math.Atan2(r.gaze.Y, r.gaze.X)
	for j := range tool {
		r.Stance[j].s *= r.width
	}
	r.Stance[head].u -= r.stoop
	r.Stance[head].f += r.stoop / 2
	return r
}

// Painter draws puppets. It keeps their working state, so that drawing allocates nothing.
type Painter struct{ rig rig }

// Draw draws p with its feet at the given point.
func (painter *Painter) Draw(c *paint.Canvas, p *Puppet, at paint.Point, scale float64) {
	painter.rig = p.rig(c)
	c.Placed(at, scale*painter.rig.size, painter.rig.body)
}

// DrawHead draws only the head of p, about as large as radius.
func (painter *Painter) DrawHead(c *paint.Canvas, p *Puppet, at paint.Point, radius float64) {
	painter.rig = p.rig(c)
	c.Placed(at, radius/headRadius, func() { painter.rig.head(&painter.rig) })
}

func (r *rig) body() {
	type part struct {
		depth float64
		draw  func(*rig)
	}
	s := &r.Stance
	trunk := r.depth(s[chest])
	parts := [...]part{
		{trunk - 8*r.forward.Y - 1.5, r.back},
		{min(r.depth(s[leftFoot])-12, trunk-1) + max(s[leftFoot].u-12, 0), func(r *rig) { r.leg(leftFoot, -1) }},
		{min(r.depth(s[rightFoot])-12, trunk-1) + max(s[rightFoot].u-12, 0), func(r *rig) { r.leg(rightFoot, 1) }},
		{trunk, (*rig).torso},
		{max(r.depth(s[head]), trunk-6) + 4, (*rig).skull},
		{r.depth(s[leftHand]), func(r *rig) { r.arm(leftHand, -1) }},
		{r.depth(s[rightHand]), func(r *rig) { r.arm(rightHand, 1) }},
	}
	slices.SortStableFunc(parts[:], func(a, b part) int { return cmp.Compare(a.depth, b.depth) })
	for _, p := range parts {
		if p.draw != nil {
			p.draw(r)
		}
	}
}

// depth is how far towards the viewer v lies.
func (r *rig) depth(v vec) float64 { return r.forward.Y*v.f + r.forward.X*v.s }

// flat is where v lies on the screen. A body in profile is opened towards the viewer, as on a
// stage, so that its limbs do not hide each other.
func (r *rig) flat(v vec) paint.Point {
	open := r.forward.Y + 0.45*r.forward.X*r.forward.X*(1-math.Abs(r.forward.Y))
	return paint.Pt(r.forward.X*v.f-open*v.s, r.depth(v)*foreshorten-v.u)
}

// dye is a costume's colour as it is drawn.
func (r *rig) dye(color paint.Color) paint.Color {
	if color == own {
		color = r.Color
	}
	return color.Mix(r.Wash, r.Washed)
}

// shade is the side of a colour that the moon does not reach.
func (r *rig) shade(color paint.Color) paint.Color { return r.dye(color).Mix(shadow, 0.38) }

var shadow = paint.Hex(0x2a1660)

// solid draws an outlined, shaded capsule.
func (r *rig) solid(a, b paint.Point, ra, rb float64, color paint.Color) {
	dark, light := r.shade(color), r.dye(color)
	lift := paint.Pt(-0.12, -0.17)
	r.c.Taper(a, b, ra+ink, rb+ink, paint.Ink, paint.Ink)
	r.c.Taper(a, b, ra, rb, dark, dark)
	r.c.Taper(a.Add(lift.Mul(ra)), b.Add(lift.Mul(rb)), ra*0.8, rb*0.8, light, light)
}

// ball draws an outlined, shaded sphere.
func (r *rig) ball(at paint.Point, radius float64, color paint.Color) {
	r.c.Disc(at, radius+ink, paint.Ink)
	r.c.Disc(at, radius, r.shade(color))
	r.c.Disc(at.Add(paint.Pt(-0.1, -0.13).Mul(radius)), radius*0.84, r.dye(color))
}

// strand draws an outlined line that narrows from one radius to another.
func (r *rig) strand(from, to float64, color paint.Color, points ...paint.Point) {
	step := (to - from) / float64(len(points)-1)
	for _, pass := range [...]struct {
		margin float64
		color  paint.Color
	}{{ink, paint.Ink}, {0, r.dye(color)}} {
		for i := range len(points) - 1 {
			radius := from + step*float64(i) + pass.margin
			r.c.Taper(points[i], points[i+1], radius, radius+step, pass.color, pass.color)
		}
	}
}

// plate draws an outlined polygon.
func (r *rig) plate(color paint.Color, points ...paint.Point) {
	r.c.Swell(ink, paint.Ink, points...)
	r.c.Polygon(r.dye(color), points...)
}

// bend is the elbow or knee of a limb with the given length, pushed out along way.
func bend(from, to vec, length float64, way vec) vec {
	span := to.add(from.mul(-1)).length()
	return from.mix(to, 0.5).add(way.mul(math.Sqrt(max(length*length-span*span, 0)) / 2))
}

func (r *rig) leg(foot int, side float64) {
	top, end := r.Stance[hip].add(vec{s: side * 3.2 * r.width}), r.Stance[foot]
	knee := bend(top, end, 14.5, vec{f: 1})
	r.strand(r.limb+0.6, r.limb-0.2, r.trousers, r.flat(top), r.flat(knee), r.flat(end.add(vec{u: 1})))
	r.strand(r.limb+0.1, r.limb-0.2, r.shoes, r.flat(end), r.flat(end.add(vec{f: 3.5})))
}

func (r *rig) arm(hand int, side float64) {
	end := r.Stance[hand]
	shoulder := r.Stance[chest].add(vec{(end.f - r.Stance[chest].f) * 0.12, side * r.girth * 0.85, 1.5})
	elbow := bend(shoulder, end, 16, vec{-0.4, side * 0.5, -0.7})
	r.strand(r.limb+0.4, r.limb-0.4, r.sleeves, r.flat(shoulder), r.flat(elbow), r.flat(end))
	if hand == rightHand {
		r.weaponOrPipe()
	}
	r.glove(r.flat(elbow), r.flat(end))
	if hand == leftHand && r.Holds == game.Bomb {
		DrawBomb(r.c, r.flat(end.add(vec{2, 0, 6})), 6, r.Time)
	}
}

// glove draws a hand. A large one has a cuff and knuckles.
func (r *rig) glove(elbow, hand paint.Point) {
	if r.fist < 4.5 {
		r.ball(hand, r.fist, r.gloves)
		return
	}
	out := hand.Sub(elbow).Unit().Mul(r.fist)
	side := out.Normal()
	wrist := hand.Sub(out.Mul(0.9))
	r.strand(1.5, 1.5, linen, wrist.Sub(side.Mul(0.5)), wrist.Add(side.Mul(0.5)))
	r.ball(hand, r.fist, r.gloves)
	for _, way := range [...]float64{-0.28, 0.28} {
		groove := hand.Add(side.Mul(way))
		r.c.Line(groove.Add(out.Mul(0.45)), groove.Add(out.Mul(0.95)), 0.9, paint.Ink.Fade(0.7))
	}
}

// along is the point at a distance from the right hand in the direction of its tool.
func (r *rig) along(distance float64) paint.Point {
	way := r.Stance[tool]
	return r.flat(r.Stance[rightHand].add(way.mul(distance / max(way.length(), 0.3))))
}

func (r *rig) weaponOrPipe() {
	switch {
	case r.Holds == game.Pipe:
		DrawPipe(r.c, r.along(-5), r.along(27))
	case r.weapon != nil:
		r.weapon(r)
	}
}

func (r *rig) torso() {
	r.solid(r.flat(r.Stance[hip].add(vec{u: 1.5})), r.flat(r.Stance[chest]), r.waist, r.girth, r.shirt)
	if r.trim != nil {
		r.trim(r)
	}
}

// onTorso is a point on the front of the torso, at a height from 0 (hip) to 1 (chest) and an offset
// to the side. Such points show only while frontal is true.
func (r *rig) onTorso(height, side float64) paint.Point {
	p := r.flat(r.Stance[hip].mix(r.Stance[chest], height))
	radius := r.waist + (r.girth-r.waist)*height
	return p.Add(paint.Pt(r.gaze.X*radius*0.5+r.gaze.Y*side, 1))
}

func (r *rig) frontal() bool { return r.gaze.Y > 0.1 }

// belt draws a band round the waist.
func (r *rig) belt(color paint.Color) {
	at := r.flat(r.Stance[hip].mix(r.Stance[chest], 0.2))
	half := r.flat(r.Stance[chest]).Sub(at).Unit().Normal().Mul(r.waist - 0.6)
	r.c.Path(2.6, r.dye(color), at.Sub(half), at.Add(paint.Pt(0, 1.3)), at.Add(half))
}

func (r *rig) skull() {
	r.c.Placed(r.flat(r.Stance[head]), r.headSize, func() { r.head(r) })
}

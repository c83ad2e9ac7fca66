package paint

import (
	"math"
	"slices"
)

// Fill paints a rectangle with sharp edges.
func (c *Canvas) Fill(r Rect, color Color) { c.Gradient(r, color, color) }

// Gradient paints a rectangle that shades from top to bottom.
func (c *Canvas) Gradient(r Rect, top, bottom Color) { c.Shade(r, top, top, bottom, bottom) }

// Shade paints a rectangle with a colour at each corner.
func (c *Canvas) Shade(r Rect, topLeft, topRight, bottomLeft, bottomRight Color) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	r = c.snapped(r)
	c.join(
		c.vertex(Point{r.X, r.Y}, solid, topLeft), c.vertex(Point{r.Right(), r.Y}, solid, topRight),
		c.vertex(Point{r.X, r.Bottom()}, solid, bottomLeft), c.vertex(Point{r.Right(), r.Bottom()}, solid, bottomRight))
}

// Round paints a rectangle with rounded corners.
func (c *Canvas) Round(r Rect, radius float64, color Color) { c.RoundGradient(r, radius, color, color) }

// RoundGradient paints a rounded rectangle that shades from top to bottom.
func (c *Canvas) RoundGradient(r Rect, radius float64, top, bottom Color) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	r = c.snapped(r)
	radius = max(math.Floor(min(radius*c.scale+0.5, r.W/2, r.H/2)), 0.5)
	source, margin := c.disc(radius)
	c.stretch(r.Inset(radius), radius*margin, source, top, bottom)
}

// Halo paints a soft glow or shadow that is solid inside r and gone at spread from it.
func (c *Canvas) Halo(r Rect, spread float64, color Color) {
	c.stretch(c.snapped(r), spread*c.scale, c.glow(), color, color)
}

// stretch pulls the quarters of a round mask apart, to the corners of inner.
func (c *Canvas) stretch(inner Rect, reach float64, source Rect, top, bottom Color) {
	mid := source.Center()
	xs := [4]float64{inner.X - reach, inner.X, inner.Right(), inner.Right() + reach}
	ys := [4]float64{inner.Y - reach, inner.Y, inner.Bottom(), inner.Bottom() + reach}
	us := [4]float64{source.X, mid.X, mid.X, source.Right()}
	vs := [4]float64{source.Y, mid.Y, mid.Y, source.Bottom()}
	for row, y := range ys {
		color := top.Mix(bottom, (y-ys[0])/(ys[3]-ys[0]))
		for column, x := range xs {
			i := c.vertex(Point{x, y}, Point{us[column], vs[row]}, color)
			if row > 0 && column > 0 {
				c.join(i-5, i-4, i-1, i)
			}
		}
	}
}

// Border draws the edge of a rounded rectangle, inside r.
func (c *Canvas) Border(r Rect, radius, width float64, color Color) {
	const steps = 6
	width = max(math.Round(width*c.scale), 1)
	r = c.snapped(r)
	radius = max(min(radius*c.scale, r.W/2, r.H/2), width)
	in := r.Inset(radius)
	corners := [4]Point{{in.Right(), in.Bottom()}, {in.X, in.Bottom()}, {in.X, in.Y}, {in.Right(), in.Y}}
	for i := range 4*(steps+1) + 1 {
		corner := i / (steps + 1) % 4
		out := Polar((float64(corner)+float64(i%(steps+1))/steps)*math.Pi/2, 1)
		c.rib(corners[corner].Add(out.Mul(radius-width/2)), out, width, color, i > 0)
	}
}

// rib adds a cross-section of a band with faded edges, in pixels, and joins it to the last one.
func (c *Canvas) rib(mid, out Point, width float64, color Color, joined bool) {
	if width < 1 {
		color, width = color.Fade(width), 1
	}
	core, edge := out.Mul(width/2-0.5), out.Mul(width/2+0.5)
	i := c.vertex(mid.Sub(edge), solid, Color{})
	c.vertex(mid.Sub(core), solid, color)
	c.vertex(mid.Add(core), solid, color)
	c.vertex(mid.Add(edge), solid, Color{})
	if joined {
		for k := i; k < i+3; k++ {
			c.join(k-4, k-3, k, k+1)
		}
	}
}

// Panel paints the card that menus and the HUD stand on.
func (c *Canvas) Panel(r Rect) {
	const radius = 12
	c.Round(r.Move(0, 4).Inset(-2), radius+2, Ink.Fade(0.55))
	c.RoundGradient(r, radius, Night.Mix(Dusk, 0.35).Fade(0.95), Night.Fade(0.95))
	c.Border(r, radius, 1.5, Slate.Fade(0.8))
}

// Disc paints a circle.
func (c *Canvas) Disc(at Point, radius float64, color Color) { c.Oval(at, radius, radius, color) }

// Oval paints an upright ellipse.
func (c *Canvas) Oval(at Point, rx, ry float64, color Color) {
	source, margin := c.disc(max(rx, ry) * c.scale)
	c.spot(at, rx*margin, ry*margin, source, color)
}

// Glow paints a soft ellipse: a lamp with a [Color.Light], a shadow with a dark colour.
func (c *Canvas) Glow(at Point, rx, ry float64, color Color) { c.spot(at, rx, ry, c.glow(), color) }

func (c *Canvas) spot(at Point, rx, ry float64, source Rect, color Color) {
	half := Point{rx, ry}.Mul(c.scale)
	c.stamp(c.pixel(at).Sub(half), Point{X: 2 * half.X}, Point{Y: 2 * half.Y}, source, color, color)
}

// Line draws a stroke with round ends.
func (c *Canvas) Line(from, to Point, width float64, color Color) {
	c.Taper(from, to, width/2, width/2, color, color)
}

// Taper draws a stroke whose radius and colour change from one round end to the other.
func (c *Canvas) Taper(from, to Point, fromRadius, toRadius float64, fromColor, toColor Color) {
	thin, thick := min(fromRadius, toRadius), max(fromRadius, toRadius)
	if thick < 1.5*thin || thick*c.scale < 3 {
		source, margin := c.disc(thick * c.scale)
		c.capsule(from, to, fromRadius*margin, toRadius*margin, source, fromColor, toColor)
		return
	}
	// One disc cannot give a smooth edge to both ends of a sharp taper.
	along := to.Sub(from).Unit()
	from, to, fromRadius, toRadius = c.pixel(from), c.pixel(to), fromRadius*c.scale, toRadius*c.scale
	c.halfDisc(from, along.Mul(-1), fromRadius, fromColor)
	c.halfDisc(to, along, toRadius, toColor)
	c.rib(from, along.Normal(), 2*fromRadius, fromColor, false)
	c.rib(to, along.Normal(), 2*toRadius, toColor, true)
}

// halfDisc draws the half of a disc that lies towards out, in pixels.
func (c *Canvas) halfDisc(at, out Point, radius float64, color Color) {
	source, margin := c.disc(radius)
	out = out.Mul(radius * margin)
	source.X, source.W = source.Center().X, source.W/2
	c.stamp(at.Sub(out.Normal()), out, out.Normal().Mul(2), source, color, color)
}

// Beam is a soft [Canvas.Line], such as the glow about a neon tube.
func (c *Canvas) Beam(from, to Point, radius float64, color Color) {
	c.capsule(from, to, radius, radius, c.glow(), color, color)
}

func (c *Canvas) capsule(from, to Point, fromRadius, toRadius float64, source Rect, fromColor, toColor Color) {
	along := to.Sub(from).Unit().Mul(c.scale)
	from, to = c.pixel(from), c.pixel(to)
	section := func(at Point, radius, u float64, color Color) uint32 {
		side := along.Normal().Mul(radius)
		c.vertex(at.Sub(side), Point{u, source.Y}, color)
		return c.vertex(at.Add(side), Point{u, source.Bottom()}, color)
	}
	i := section(from.Sub(along.Mul(fromRadius)), fromRadius, source.X, fromColor)
	section(from, fromRadius, source.Center().X, fromColor)
	section(to, toRadius, source.Center().X, toColor)
	section(to.Add(along.Mul(toRadius)), toRadius, source.Right(), toColor)
	for k := i; k < i+6; k += 2 {
		c.join(k-1, k, k+1, k+2)
	}
}

// Path draws lines through the points.
func (c *Canvas) Path(width float64, color Color, points ...Point) {
	for i := 1; i < len(points); i++ {
		c.Line(points[i-1], points[i], width, color)
	}
}

// Ring draws a circle's edge.
func (c *Canvas) Ring(at Point, radius, width float64, color Color) {
	c.Arc(at, radius, radius, 0, 2*math.Pi, width, color)
}

// Arc draws part of an ellipse's edge, between two angles as in [Polar].
func (c *Canvas) Arc(at Point, rx, ry, from, to, width float64, color Color) {
	c.Sweep(at, rx, ry, from, to, width, width, color, color)
}

// Sweep is an [Canvas.Arc] whose width and colour change along the way, such as a blade's trail.
func (c *Canvas) Sweep(at Point, rx, ry, from, to, fromWidth, toWidth float64, fromColor, toColor Color) {
	steps := 2 + int(math.Abs(to-from)*math.Sqrt(max(rx, ry, 0)*c.scale)*0.7)
	at = c.pixel(at)
	out, turn := Polar(from, 1), Polar((to-from)/float64(steps), 1)
	for i := range steps + 1 {
		t := float64(i) / float64(steps)
		mid := at.Add(Point{out.X * rx, out.Y * ry}.Mul(c.scale))
		c.rib(mid, out, (fromWidth+(toWidth-fromWidth)*t)*c.scale, fromColor.Mix(toColor, t), i > 0)
		out = out.Mul(turn.X).Add(out.Normal().Mul(turn.Y))
	}
}

// Polygon fills an outline that does not cross itself.
func (c *Canvas) Polygon(color Color, points ...Point) { c.Swell(0, color, points...) }

// Swell fills a polygon grown by margin on every side: under the polygon itself, it is an outline.
func (c *Canvas) Swell(margin float64, color Color, points ...Point) {
	n := len(points)
	if n < 3 {
		return
	}
	c.outline = c.outline[:0]
	area := 0.0
	for i, p := range points {
		c.outline = append(c.outline, c.pixel(p))
		area += cross(p, points[(i+1)%n])
	}
	if area < 0 {
		slices.Reverse(c.outline)
	}
	first := uint32(len(c.vertices))
	margin *= c.scale
	before := c.outline[n-1].Sub(c.outline[0]).Unit().Normal()
	for i, p := range c.outline {
		next := (i + 1) % n
		after := p.Sub(c.outline[next]).Unit().Normal()
		mitre := before.Add(after).Mul(1 / max(1+before.X*after.X+before.Y*after.Y, 0.4))
		k := c.vertex(p.Add(mitre.Mul(margin-0.5)), solid, color)
		c.vertex(p.Add(mitre.Mul(margin+0.5)), solid, Color{})
		c.join(k, k+1, first+uint32(2*next), first+uint32(2*next)+1)
		before = after
	}
	c.ears = triangulate(c.outline, c.ears, func(a, b, d int) {
		c.indices = append(c.indices, first+uint32(2*a), first+uint32(2*b), first+uint32(2*d))
	})
}

// triangulate clips ears off a clockwise outline. It returns its scratch slice for reuse.
func triangulate(outline []Point, left []int, emit func(a, b, c int)) []int {
	left = left[:0]
	for i := range outline {
		left = append(left, i)
	}
	for at, misses := 0, 0; len(left) > 2; at++ {
		n := len(left)
		at %= n
		a, b, c := left[(at+n-1)%n], left[at], left[(at+1)%n]
		// An outline that crosses itself may have no ear; cutting anyway ends the loop.
		if misses++; misses > n || isEar(outline, left, outline[a], outline[b], outline[c]) {
			emit(a, b, c)
			left, misses = slices.Delete(left, at, at+1), 0
		}
	}
	return left
}

func isEar(outline []Point, left []int, a, b, c Point) bool {
	if cross(b.Sub(a), c.Sub(b)) < 0 {
		return false
	}
	for _, i := range left {
		p := outline[i]
		if p != a && p != b && p != c && cross(b.Sub(a), p.Sub(a)) >= 0 && cross(c.Sub(b), p.Sub(b)) >= 0 && cross(a.Sub(c), p.Sub(c)) >= 0 {
			return false
		}
	}
	return true
}

func cross(p, q Point) float64 { return p.X*q.Y - p.Y*q.X }

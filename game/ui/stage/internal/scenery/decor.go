package scenery

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// The far edge of every roof, where its decor stands: its row, and its height on the page.
const (
	backRow  = 3
	backEdge = drop + backRow*tileH
)

var blossom = paint.Hex(0xffa9cf)

// span draws two posts on the far edge and returns their tops.
func span(c *paint.Canvas, left, right, height float64) (from, to paint.Point) {
	from, to = paint.Pt(left, backEdge-height), paint.Pt(right, backEdge-height)
	c.Line(from, paint.Pt(left, backEdge), 3.5, paint.Ink)
	c.Line(to, paint.Pt(right, backEdge), 3.5, paint.Ink)
	return from, to
}

func washing(c *paint.Canvas, time float64, _ *game.HazardView) {
	cloths := [...]paint.Color{paint.Hex(0xe8d0d8), paint.Hex(0x7fa8d8), paint.Hex(0xe8b070), paint.Hex(0xd87890), paint.Hex(0xc8c0e8)}
	for line, left := range [...]float64{180, 860} {
		from, to := span(c, left, left+240, 66)
		slackLine(c, from, to, paint.Ink)
		for i := range 5 {
			a, b := sag(from, to, 0.06+0.18*float64(i)), sag(from, to, 0.2+0.18*float64(i))
			hang := paint.Pt(3+4*math.Sin(time*2+float64(i+line*5)), 20+14*curve.Noise(i, line))
			sheet := [...]paint.Point{a, b, b.Add(hang), a.Mix(b, 0.5).Add(hang.Mul(1.08)), a.Add(hang)}
			c.Swell(1.3, paint.Ink, sheet[:]...)
			c.Polygon(cloths[(i+2*line)%len(cloths)], sheet[:]...)
			c.Line(a.Add(hang.Mul(0.72)).Add(paint.Pt(2, 0)), b.Add(hang.Mul(0.72)).Sub(paint.Pt(2, 0)), 3, paint.Ink.Fade(0.2))
		}
	}
	from, to := span(c, 420, 860, 66)
	festoon(c, from, to, 12, time)
}

func windsock(c *paint.Canvas, time float64, hazard *game.HazardView) {
	way := paint.Pt(0.45, 0.85)
	if hazard.Phase != game.Calm {
		wind := Heading(hazard.Heading)
		way = way.Mix(paint.Pt(wind.X, wind.Y*0.6+0.05), gustStrength(hazard)*0.4+0.6)
	}
	_, top := span(c, 960, 960, 70)
	for pass, margin := range [...]float64{1.4, 0} {
		from := top
		for i := range 5 {
			n := float64(i)
			to := from.Add(way.Mul(9)).Add(way.Normal().Mul(math.Sin(time*9-n) * n * 0.5))
			color := [...]paint.Color{paint.Ink, paint.Ink, paint.Hex(0xff7a3c), paint.Paper}[2*pass+i%2]
			c.Taper(from, to, 7-n+margin, 6-n+margin, color, color)
			from = to
		}
	}
	mast := paint.Pt(320, backEdge)
	aerial(c, mast, 84, paint.Ink)
	c.Glow(mast.Sub(paint.Pt(0, 86)), 20, 20, paint.Red.Light(curve.Pulse(time*0.6)))
	c.Disc(mast.Sub(paint.Pt(0, 86)), 2.6, paint.Red)
}

func aerials(c *paint.Canvas, _ float64, _ *game.HazardView) {
	aerial(c, paint.Pt(130, backEdge), 76, paint.Ink)
	aerial(c, paint.Pt(1110, backEdge), 62, paint.Ink)
	aerial(c, paint.Pt(1160, backEdge), 88, paint.Ink)
}

func lanterns(c *paint.Canvas, time float64, _ *game.HazardView) {
	for _, left := range [...]float64{345, 705} {
		from, to := span(c, left, left+230, 70)
		slackLine(c, from, to, paint.Ink)
		for i := range 4 {
			at := sag(from, to, 0.17+0.22*float64(i)).Add(paint.Pt(1.5*math.Sin(time*1.6+float64(i)+left), 11))
			paper := [...]paint.Color{paint.Hex(0xff7a5c), paint.Hex(0xffc46a)}[i%2]
			c.Glow(at, 32, 32, paper.Light(0.45))
			c.Round(paint.R(at.X-4, at.Y-11.5, 8, 23), 1, paint.Ink)
			c.Oval(at, 10, 9.5, paint.Ink)
			c.Oval(at, 8.7, 8.2, paper)
			c.Oval(at, 4, 7, paper.Mix(paint.White, 0.55))
		}
	}
}

// drift is where the i-th mote of a weather is, as it wraps round the page at a velocity.
func drift(i int, velocity paint.Point, time float64) paint.Point {
	time *= 0.6 + 0.8*curve.Noise(i, 51)
	return paint.Pt(
		curve.Loop(curve.Noise(i, 52)+velocity.X*time/paint.Width)*paint.Width,
		curve.Loop(curve.Noise(i, 53)+velocity.Y*time/paint.Height)*paint.Height)
}

func embers(c *paint.Canvas, time float64) {
	for i := range 16 {
		c.Glow(drift(i, paint.Pt(14, -10), time), 4, 4, lamplight.Light(0.7*curve.Pulse(time*0.25+curve.Noise(i, 54))))
	}
}

func searchlights(c *paint.Canvas, time float64) {
	for i, x := range [...]float64{70, 1215} {
		foot := paint.Pt(x, 170)
		tip := foot.Add(paint.Polar(-math.Pi/2+0.6*math.Sin(time*0.3+float64(i)*2), 230))
		c.Taper(foot, tip, 1.5, 24, coldlight.Light(0.26), paint.Color{})
	}
}

func rain(c *paint.Canvas, time float64) {
	for i := range 70 {
		at := drift(i, paint.Pt(-130, 760), time)
		c.Taper(at, at.Add(paint.Pt(3.4, -20)), 0.7, 0.4, coldlight.Light(0.3), paint.Color{})
	}
	for i := range 10 {
		age := time*1.8 + curve.Noise(i, 55)
		at := paint.Pt(640+480*curve.Spread(i, int(age)), 400+150*curve.Spread(int(age), i+77))
		radius := 9 * curve.Loop(age)
		c.Arc(at, radius, radius*0.5, 0, 2*math.Pi, 1, coldlight.Light(0.3*(1-curve.Loop(age))))
	}
}

func petals(c *paint.Canvas, time float64) {
	for i := range 22 {
		at := drift(i, paint.Pt(34, 22), time).Add(paint.Pt(0, 8*math.Sin(time+float64(i))))
		c.Oval(at, 2.8, 0.8+1.4*curve.Pulse(time*0.7+curve.Noise(i, 56)), blossom.Fade(0.7))
	}
}

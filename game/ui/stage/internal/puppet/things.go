package puppet

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

var bottleGlass = paint.Hex(0x58d68a)

// DrawItem draws an item about its middle, some 26 units across.
func DrawItem(c *paint.Canvas, kind game.ItemKind, at paint.Point, scale, time float64) {
	c.Placed(at, scale, func() {
		switch kind {
		case game.Noodles:
			drawNoodles(c)
		case game.Pipe:
			DrawPipe(c, paint.Pt(-11, 9), paint.Pt(11, -9))
		case game.Coffee:
			drawCoffee(c)
		case game.Bomb:
			DrawBomb(c, paint.Pt(0, 2), 9, time)
		}
	})
}

func outlined(c *paint.Canvas, color paint.Color, points ...paint.Point) {
	c.Swell(ink, paint.Ink, points...)
	c.Polygon(color, points...)
}

func drawNoodles(c *paint.Canvas) {
	for _, tip := range [...]paint.Point{{X: 12, Y: -15}, {X: 15, Y: -11}} {
		c.Line(paint.Pt(2, -3), tip, 3.8, paint.Ink)
		c.Line(paint.Pt(2, -3), tip, 1.6, tan)
	}
	c.Oval(paint.Pt(0, -3), 11.5, 6.5, paint.Ink)
	c.Oval(paint.Pt(0, -3), 10, 5, gold)
	outlined(c, linen, paint.Pt(-12, -2), paint.Pt(12, -2), paint.Pt(10, 5), paint.Pt(5, 10), paint.Pt(-5, 10), paint.Pt(-10, 5))
	green := paint.Hex(0x1fb866)
	c.Line(paint.Pt(-3, 4), paint.Pt(3, 4), 2.6, green)
	c.Line(paint.Pt(0, 1), paint.Pt(0, 7), 2.6, green)
}

func drawCoffee(c *paint.Canvas) {
	outlined(c, paint.Hex(0x1d9fd0), paint.Pt(-8, -8), paint.Pt(8, -8), paint.Pt(6, 11), paint.Pt(-6, 11))
	outlined(c, linen, paint.Pt(-9.5, -8), paint.Pt(-7, -12), paint.Pt(7, -12), paint.Pt(9.5, -8))
	c.Polygon(gold, paint.Pt(2.5, -5), paint.Pt(1, 0), paint.Pt(4, 0), paint.Pt(-2.5, 9), paint.Pt(-1, 3), paint.Pt(-4, 3))
}

// DrawPipe draws a length of pipe with an elbow at its far end.
func DrawPipe(c *paint.Canvas, from, to paint.Point) {
	elbow := to.Add(to.Sub(from).Unit().Normal().Mul(5))
	c.Line(from, to, 4+2*ink, paint.Ink)
	c.Line(to, elbow, 6+2*ink, paint.Ink)
	c.Line(from, to, 4, steel)
	c.Line(from.Mix(to, 0.1), from.Mix(to, 0.8), 1.2, paint.White)
	c.Line(to, elbow, 6, flame)
}

// DrawBomb draws a bomb with a burning fuse.
func DrawBomb(c *paint.Canvas, at paint.Point, radius, time float64) {
	spark := at.Add(paint.Pt(0.75, -1.5).Mul(radius))
	c.Line(at, spark, radius*0.5, paint.Ink)
	c.Line(at, spark, radius*0.22, linen)
	c.Disc(at, radius+ink, paint.Ink)
	c.Disc(at, radius, paint.Hex(0x7a76b8))
	c.Disc(at.Add(paint.Pt(0.07, 0.09).Mul(radius)), radius*0.88, cloth)
	c.Disc(at.Add(paint.Pt(-0.35, -0.35).Mul(radius)), radius*0.22, paint.Paper)
	flare := radius * (0.8 + 0.4*curve.Pulse(time*9))
	c.Glow(spark, flare, flare, flame.Light(1))
	c.Disc(spark, flare*0.24, gold)
}

// DrawBottle draws a bottle from its neck to its base.
func DrawBottle(c *paint.Canvas, neck, base paint.Point) {
	shoulder := neck.Mix(base, 0.5)
	c.Line(neck, shoulder, 2+2*ink, paint.Ink)
	c.Line(shoulder, base, 5.4+2*ink, paint.Ink)
	c.Line(neck, shoulder, 2, bottleGlass)
	c.Line(shoulder, base, 5.4, bottleGlass)
}

// DrawStar draws a throwing star, turned by an angle.
func DrawStar(c *paint.Canvas, at paint.Point, angle float64) {
	var points [8]paint.Point
	for i := range points {
		points[i] = at.Add(paint.Polar(angle+float64(i)*math.Pi/4, 11-7*float64(i%2)))
	}
	outlined(c, paint.Paper, points[:]...)
	c.Disc(at, 1.8, paint.Ink)
}

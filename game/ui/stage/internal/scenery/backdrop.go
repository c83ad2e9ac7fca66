package scenery

import (
	"math"

	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// Backdrop is the view from a roof that the menus stand on. The zero value is ready.
type Backdrop struct{ layer paint.Layer }

// Draw covers the screen.
func (b *Backdrop) Draw(c *paint.Canvas, time float64) {
	const skyline, ledge = 400, 570
	area := c.Bounds()
	c.Bake(&b.layer, 0, area, func() {
		drawCity(c, &menuMood, area, skyline, 170)
		vignette(c, area)
		c.Gradient(paint.R(area.X, ledge-150, area.W, 150), paint.Color{}, menuMood.horizon.Mix(menuMood.zenith, 0.45).Fade(0.6))
		foreground(c, area, ledge)
	})
	c.Cover(&b.layer)

	for i := range 14 {
		at := paint.Pt(curve.Noise(i, 1)*(menuMood.moon.X-80), curve.Noise(i, 2)*170)
		size := 7 * curve.Pulse(time/(3+curve.Noise(i, 3)*4)+curve.Noise(i, 4))
		c.Glow(at, size, size*0.25, paint.Paper.Light(0.9))
		c.Glow(at, size*0.25, size, paint.Paper.Light(0.9))
	}
	plane := paint.Pt(area.X+curve.Loop(time/70+0.2)*area.W, 70)
	c.Disc(plane, 1.2, paint.Paper)
	c.Glow(plane.Add(paint.Pt(-5, 0)), 5, 5, paint.Red.Light(math.Pow(curve.Pulse(time*0.8), 4)))
	festoon(c, paint.Pt(area.Right()-330, ledge-100), paint.Pt(area.Right()-148, ledge-140), 6, time)
	festoon(c, paint.Pt(area.X-10, ledge-110), paint.Pt(area.X+190, ledge-86), 6, time)
}

// foreground is the roof that the viewer stands on, beyond whose ledge the city lies.
func foreground(c *paint.Canvas, area paint.Rect, ledge float64) {
	dark, rim := paint.Hex(0x120e2c), menuMood.horizon
	c.Placed(paint.Pt(area.Right()-95, ledge), 1.15, func() { tankShape(c, dark) })
	c.Line(paint.Pt(area.Right()-330, ledge), paint.Pt(area.Right()-330, ledge-104), 4, dark)
	c.Fill(paint.R(area.X+40, ledge-44, 44, 46), dark)
	c.Fill(paint.R(area.X+35, ledge-52, 54, 10), dark)
	aerial(c, paint.Pt(area.X+190, ledge), 130, dark)

	wall := paint.R(area.X, ledge, area.W, 30)
	c.Fill(wall, paint.Hex(0x2a1a44))
	courses(c, wall)
	c.Fill(paint.R(area.X, ledge-4, area.W, 7), rim.Mix(dark, 0.6))
	c.Fill(paint.R(area.X, ledge-4, area.W, 1.5), rim)
	floor := paint.R(area.X, wall.Bottom(), area.W, area.Bottom()-wall.Bottom())
	c.Gradient(floor, paint.Hex(0x35245a), dark)
	c.Glow(paint.Pt(menuMood.moon.X-120, floor.Y+44), 520, 60, rim.Light(0.3))
	c.Gradient(paint.R(floor.X, floor.Y, floor.W, 20), paint.Ink.Fade(0.6), paint.Color{})
	for x := -area.W / 2; x < area.W/2; x += 90 {
		c.Line(paint.Pt(paint.Width/2+x, floor.Y), paint.Pt(paint.Width/2+x*1.7, floor.Bottom()), 1.2, paint.Ink.Fade(0.35))
	}
	for _, down := range [...]float64{0.2, 0.5, 0.9} {
		c.Fill(paint.R(floor.X, floor.Y+floor.H*down, floor.W, 1), paint.Ink.Fade(0.3))
	}
}

func aerial(c *paint.Canvas, foot paint.Point, height float64, color paint.Color) {
	c.Line(foot, foot.Sub(paint.Pt(0, height)), 3, color)
	for i := range 3 {
		at, half := foot.Sub(paint.Pt(0, height*(0.94-0.11*float64(i)))), paint.Pt(height*(0.1+0.045*float64(i)), -2)
		c.Line(at.Sub(half), at.Add(half), 2, color)
	}
}

// sag is a point on a slack line, from 0 to 1 along it.
func sag(from, to paint.Point, t float64) paint.Point {
	return from.Mix(to, t).Add(paint.Pt(0, curve.Hump(t)*math.Abs(to.X-from.X)*0.07))
}

func slackLine(c *paint.Canvas, from, to paint.Point, color paint.Color) {
	var points [7]paint.Point
	for i := range points {
		points[i] = sag(from, to, float64(i)/float64(len(points)-1))
	}
	c.Path(1.3, color, points[:]...)
}

// festoon draws a string of bulbs.
func festoon(c *paint.Canvas, from, to paint.Point, bulbs int, time float64) {
	slackLine(c, from, to, paint.Ink)
	for i := range bulbs {
		at := sag(from, to, (float64(i)+0.5)/float64(bulbs)).Add(paint.Pt(0, 3))
		c.Glow(at, 17, 17, paint.Amber.Light(0.4+0.2*curve.Pulse(time*0.4+curve.Noise(i, int(from.X)))))
		c.Disc(at, 2.6, paint.Hex(0xffedc0))
	}
}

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
	const skyline = 450
	area := c.Bounds()
	ledge := area.Bottom() - 44
	c.Bake(&b.layer, 0, area, func() {
		drawCity(c, &menuMood, area, skyline, 170)
		vignette(c, area)
		c.Gradient(paint.R(area.X, ledge-230, area.W, 230), paint.Color{}, menuMood.horizon.Mix(menuMood.zenith, 0.45).Fade(0.75))
		foreground(c, area, ledge)
	})
	c.Cover(&b.layer)

	for i := range 14 {
		at := paint.Pt(curve.Noise(i, 1)*paint.Width, curve.Noise(i, 2)*230)
		size := 7 * curve.Pulse(time/(3+curve.Noise(i, 3)*4)+curve.Noise(i, 4))
		c.Glow(at, size, size*0.25, paint.Paper.Light(0.9))
		c.Glow(at, size*0.25, size, paint.Paper.Light(0.9))
	}
	plane := paint.Pt(area.X+curve.Loop(time/70+0.2)*area.W, 70)
	c.Disc(plane, 1.2, paint.Paper)
	c.Glow(plane.Add(paint.Pt(-5, 0)), 5, 5, paint.Red.Light(math.Pow(curve.Pulse(time*0.8), 4)))
	festoon(c, paint.Pt(area.Right()-330, ledge-70), paint.Pt(area.Right()-150, ledge-120), 6, time)
	festoon(c, paint.Pt(area.X-10, ledge-110), paint.Pt(area.X+190, ledge-86), 6, time)
}

func foreground(c *paint.Canvas, area paint.Rect, ledge float64) {
	dark := paint.Ink
	c.Placed(paint.Pt(area.Right()-105, ledge), 1.15, func() { tankShape(c, dark) })
	c.Line(paint.Pt(area.Right()-330, ledge), paint.Pt(area.Right()-330, ledge-74), 4, dark)
	c.Fill(paint.R(area.X+40, ledge-44, 44, 46), dark)
	c.Fill(paint.R(area.X+35, ledge-52, 54, 10), dark)
	aerial(c, paint.Pt(area.X+190, ledge), 130, dark)
	c.Fill(paint.R(area.X, ledge, area.W, 50), dark)
	c.Fill(paint.R(area.X, ledge, area.W, 2), menuMood.horizon.Fade(0.45))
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

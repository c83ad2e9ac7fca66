package scenery

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// pave covers area with slabs of slightly differing shade, each row shifted by stagger.
func pave(c *paint.Canvas, area paint.Rect, w, h, stagger float64, color paint.Color) {
	c.Fill(area, color.Mix(paint.Ink, 0.3))
	for row := 0; float64(row)*h < area.H-1; row++ {
		for col, x := 0, area.X-curve.Loop(float64(row)*stagger)*w; x < area.Right(); col, x = col+1, x+w {
			left := max(x, area.X)
			slab := paint.R(left, area.Y+float64(row)*h, min(x+w-1, area.Right())-left, h-1)
			shade := color.Mix(paint.Ink, 0.13*curve.Noise(col, row))
			c.Fill(slab, shade)
			c.Fill(paint.R(slab.X, slab.Y, slab.W, 1), shade.Mix(paint.Paper, 0.07))
		}
	}
}

func wholeFloor() paint.Rect { return Tiles(0, 1, game.Cols, game.Rows-1) }

func pool(c *paint.Canvas, at paint.Point, radius float64, light paint.Color) {
	c.Glow(at, radius, radius*0.7, light)
}

func drain(c *paint.Canvas, at paint.Point) {
	c.Oval(at, 13, 10, paint.Paper.Fade(0.1))
	c.Oval(at, 11, 8.4, paint.Ink.Fade(0.5))
	for i := range 3 {
		y := 4 * float64(i-1)
		c.Line(at.Add(paint.Pt(-7, y)), at.Add(paint.Pt(7, y)), 1.4, paint.Paper.Fade(0.14))
	}
}

func feltFloor(c *paint.Canvas, t *theme) {
	pave(c, wholeFloor(), 200, tileH, 0.37, t.floor)
	for i := range 12 {
		patch := paint.R(130+curve.Noise(i, 21)*980, 210+curve.Noise(i, 22)*370, 30+40*curve.Noise(i, 23), 18+14*curve.Noise(i, 24))
		c.Round(patch, 2, paint.Ink.Fade(0.16))
		c.Border(patch, 2, 1, paint.Paper.Fade(0.07))
	}
	// Somebody has chalked a ring.
	chalk, middle := paint.Hex(0xffe2d0).Fade(0.2), Project(game.Centre())
	for i := range 14 {
		from := float64(i) * math.Pi / 7
		c.Arc(middle, 104, 104*Tilt, from, from+0.33, 3, chalk)
	}
	star := paint.Star(5, 52, 21)
	for i := range star {
		star[i] = middle.Add(paint.Pt(star[i].X, star[i].Y*Tilt))
	}
	c.Path(2.5, chalk, append(star, star[0])...)
	drain(c, paint.Pt(250, 545))
	drain(c, paint.Pt(1030, 255))
	for _, x := range [...]float64{260, 640, 1020} {
		pool(c, paint.Pt(x, 205), 230, lamplight.Light(0.2))
	}
	pool(c, paint.Pt(640, 640), 420, t.street.Light(0.1))
}

func padFloor(c *paint.Canvas, t *theme) {
	pave(c, wholeFloor(), 2*tileW, 2*tileH, 0, t.floor)
	middle, yellow, white := Project(game.Centre()), paint.Amber.Fade(0.6), paint.Hex(0xdce8ff).Fade(0.42)
	c.Oval(middle, 188, 188*Tilt, paint.Ink.Fade(0.24))
	c.Arc(middle, 160, 160*Tilt, 0, 2*math.Pi, 9, yellow)
	for _, bar := range [...]paint.Rect{{X: -56, Y: -62, W: 24, H: 124}, {X: 32, Y: -62, W: 24, H: 124}, {X: -32, Y: -10, W: 64, H: 20}} {
		c.Fill(bar.Move(middle.X, middle.Y), white)
	}
	for i := range 12 {
		p := paint.Polar(float64(i)*math.Pi/6, 188)
		at := middle.Add(paint.Pt(p.X, p.Y*Tilt))
		pool(c, at, 34, paint.Green.Light(0.3))
		c.Oval(at, 5, 4.2, paint.Ink)
		c.Oval(at, 3.2, 2.6, paint.Green.Mix(paint.White, 0.5))
	}
	for _, side := range [...]float64{-1, 1} {
		for i := range 5 {
			c.Fill(paint.R(middle.X+side*(240+52*float64(i))-15, middle.Y-3, 30, 6), white.Fade(0.6))
		}
		pool(c, middle.Add(paint.Pt(side*330, -190)), 220, coldlight.Light(0.16))
		drain(c, middle.Add(paint.Pt(side*270, side*-160)))
	}
}

func tiledFloor(c *paint.Canvas, t *theme) {
	pave(c, wholeFloor(), tileW, tileH, 0, t.floor)
	for row := range game.Rows {
		for col := row % 2; col < game.Cols; col += 2 {
			c.Fill(Tiles(col, row, 1, 1), paint.Ink.Fade(0.13))
		}
	}
	middle := Project(game.Centre())
	for _, size := range [...]float64{300, 284} {
		dx, dy := paint.Pt(size, 0), paint.Pt(0, size*0.55)
		c.Path(2, paint.Amber.Fade(0.2), middle.Add(dx), middle.Add(dy), middle.Sub(dx), middle.Sub(dy), middle.Add(dx))
	}
	// The wet floor mirrors the sign in streaks.
	pool(c, paint.Pt(640, 215), 380, paint.Pink.Light(0.34))
	for i := range 60 {
		down := curve.Noise(i, 31)
		c.Glow(paint.Pt(640+150*curve.Spread(i, 32), 222+170*down), 14+30*curve.Noise(i, 33), 2.5, paint.Pink.Light(0.34*(1-down)))
	}
	pool(c, paint.Pt(110, 590), 330, paint.Cyan.Light(0.17))
	pool(c, paint.Pt(1170, 230), 330, paint.Cyan.Light(0.17))
}

func deckFloor(c *paint.Canvas, t *theme) {
	pave(c, wholeFloor(), 130, tileH/3, 0.41, t.floor)
	grass := paint.Hex(0x2c5e52)
	middle, stone := Project(game.Centre()), t.edge.Mix(t.floor, 0.62)
	c.Oval(middle, 150, 150*Tilt, stone.Mix(paint.Ink, 0.4))
	for ring := range 4 {
		radius, stones := 132-34*float64(ring), 18-4*ring
		for i := range stones {
			step := 2 * math.Pi / float64(stones)
			from := step * (float64(i) + 0.5*float64(ring))
			c.Arc(middle, radius, radius*Tilt, from, from+step-2.5/radius, 27, stone.Mix(paint.Ink, 0.08+0.16*curve.Noise(ring, i)))
		}
	}
	for n, lawn := range [...]paint.Rect{Tiles(4, 5, 5, 4), Tiles(23, 5, 5, 4), Tiles(4, 10, 5, 4), Tiles(23, 10, 5, 4)} {
		lawn = lawn.Inset(9)
		c.Round(lawn.Inset(-4), 26, t.edge.Mix(t.floor, 0.6))
		c.Round(lawn, 22, grass)
		for i := range 80 {
			at := paint.Pt(lawn.X+10+curve.Noise(i, 41+n)*(lawn.W-20), lawn.Y+12+curve.Noise(i, 44+n)*(lawn.H-18))
			blade := grass.Mix([...]paint.Color{paint.Green, paint.Ink}[i%2], 0.2)
			c.Path(1.2, blade, at.Add(paint.Pt(-2.5, -4)), at, at.Add(paint.Pt(2, -5)))
			if i%13 == 0 {
				c.Disc(at.Add(paint.Pt(2, -5)), 1.6, blossom.Fade(0.7))
			}
		}
	}
	for _, x := range [...]float64{280, 640, 1000} {
		pool(c, paint.Pt(x, 215), 200, lamplight.Light(0.17))
	}
}

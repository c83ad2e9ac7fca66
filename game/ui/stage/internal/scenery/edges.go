package scenery

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/stage/internal/curve"
)

// walls draws the building below each edge that faces the viewer.
func (r *Roof) walls(c *paint.Canvas, bottom float64) {
	EachTile(&r.standing, func(col, row int) {
		if r.standing.Has(col, row+1) {
			return
		}
		wall, below := Tiles(col, row+1, 1, 0), row+1
		for below < game.Rows && !r.standing.Has(col, below) {
			below++
		}
		wall.H = bottom - wall.Y
		shaft := below < game.Rows
		if shaft {
			wall.H = Tiles(col, below, 1, 0).Y - wall.Y
		}
		r.wall(c, wall, col, row, shaft)
	})
}

func (r *Roof) wall(c *paint.Canvas, wall paint.Rect, col, row int, shaft bool) {
	const storey = 44
	color := r.theme.wall.Mix(paint.Ink, 0.25)
	if r.crumbled.Has(col, row+1) {
		color = color.Mix(paint.Ink, 0.2+0.2*curve.Noise(col, row))
	}
	c.Fill(wall, color)
	for floor := 0; !shaft && float64(floor)*storey < wall.H; floor++ {
		y := wall.Y + 18 + float64(floor)*storey
		window := paint.R(wall.X+11, y, 18, 24)
		c.Fill(window.Inset(-2), paint.Ink.Fade(0.5))
		if roll := curve.Noise(col, row+floor*31); roll < 0.4 {
			c.Gradient(window, lamplight.Mix(color, 0.15+roll), lamplight.Mix(r.theme.street, 0.5).Mix(color, roll))
			c.Fill(paint.R(window.X+8, y, 2, 24), color)
			c.Fill(paint.R(window.X, y+9, 18, 1.5), color)
		} else {
			c.Gradient(window, r.theme.zenith, r.theme.zenith.Mix(r.theme.horizon, 0.22))
		}
		c.Fill(paint.R(window.X-3, y+25, 24, 2), r.theme.edge.Fade(0.25))
	}
	if shaft {
		courses(c, paint.R(wall.X, wall.Y+8, wall.W, min(wall.H-8, 36)))
		abyss, lit := paint.Hex(0x030208), min(wall.H*0.7, 46)
		c.Gradient(paint.R(wall.X, wall.Y, wall.W, lit), abyss.Fade(0.1), abyss)
		c.Fill(paint.R(wall.X, wall.Y+lit, wall.W, wall.H-lit), abyss)
		// Far below there is a street.
		for i := range 3 {
			at := paint.Pt(wall.X+wall.W*curve.Noise(col, i), wall.Bottom()-min(wall.H*0.4, 22)*curve.Noise(i+7, col))
			c.Disc(at, 0.9, lamplight.Fade(0.55))
		}
	} else {
		c.Gradient(wall, paint.Color{}, paint.Ink.Fade(0.6))
	}
	c.Gradient(paint.R(wall.X, wall.Y+8, wall.W, 8), paint.Ink.Fade(0.5), paint.Color{})
	c.Fill(paint.R(wall.X, wall.Y, wall.W, 8), r.theme.edge.Mix(color, 0.62))
	for _, side := range [...]int{-1, 1} {
		if !r.standing.Has(col+side, row) {
			c.Fill(paint.R(wall.Center().X+float64(side)*(tileW/2)-1.5, wall.Y, 3, wall.H), paint.Ink.Fade(0.7))
		}
	}
}

// coping is the width of the stones along an edge.
const coping = 5

// innerCorners closes the coping where it turns round a gap that a tile touches only by a corner.
func (r *Roof) innerCorners(c *paint.Canvas, col, row, pass int) {
	t := Tiles(col, row, 1, 1)
	for i := range 4 {
		right, down := i%2, i/2
		x, y := col+2*right-1, row+2*down-1
		if r.standing.Has(x, y) || r.crumbled.Has(x, y) || !r.standing.Has(x, row) || !r.standing.Has(col, y) {
			continue
		}
		r.copingStone(c, paint.R(t.X+float64(right)*(t.W-coping), t.Y+float64(down)*(t.H-coping+1), coping, coping-1), col+row, pass)
	}
}

// copingStone draws its outline in the first pass and itself in the second.
func (r *Roof) copingStone(c *paint.Canvas, stone paint.Rect, seed, pass int) {
	if pass == 0 {
		c.Fill(stone.Inset(-1.5), r.theme.floor.Mix(paint.Ink, 0.8))
	} else {
		c.Fill(stone, r.theme.edge.Mix(r.theme.floor, 0.15+0.2*curve.Noise(seed, 0)))
	}
}

// edges marks every drop with pale coping, or with a raw break where the roof has crumbled.
func (r *Roof) edges(c *paint.Canvas) {
	for pass := range 2 {
		EachTile(&r.standing, func(col, row int) {
			t := Tiles(col, row, 1, 1)
			r.innerCorners(c, col, row, pass)
			for _, side := range [...]struct {
				col, row int
				strip    paint.Rect
			}{
				{col, row - 1, paint.R(t.X, t.Y, t.W, coping-1)}, {col, row + 1, paint.R(t.X, t.Bottom()-coping+1, t.W, coping-1)},
				{col - 1, row, paint.R(t.X, t.Y, coping, t.H)}, {col + 1, row, paint.R(t.Right()-coping, t.Y, coping, t.H)},
			} {
				switch {
				case r.standing.Has(side.col, side.row):
				case r.crumbled.Has(side.col, side.row):
					r.brokenEdge(c, side.strip, col*game.Rows+row, pass)
				default:
					r.copingStone(c, side.strip, col+row, pass)
					if pass == 1 && r.isGap(side.col, side.row) {
						stripes(c, side.strip)
					}
				}
			}
		})
	}
}

// isGap reports whether a tile of sky has roof both behind it and in front.
func (r *Roof) isGap(col, row int) bool {
	behind, before := false, false
	for y := range game.Rows {
		behind = behind || y < row && r.standing.Has(col, y)
		before = before || y > row && r.standing.Has(col, y)
	}
	return behind && before
}

// stripes paints a strip in warning colours.
func stripes(c *paint.Canvas, strip paint.Rect) {
	c.Fill(strip, paint.Hex(0xd8a63e))
	for _, along := range [...]float64{0.125, 0.625} {
		dash := paint.R(strip.X+strip.W*along, strip.Y, strip.W/4, strip.H)
		if strip.H > strip.W {
			dash = paint.R(strip.X, strip.Y+strip.H*along, strip.W, strip.H/4)
		}
		c.Fill(dash, paint.Hex(0x2a2038))
	}
}

func (r *Roof) brokenEdge(c *paint.Canvas, strip paint.Rect, seed, pass int) {
	for i := range 5 {
		along := (float64(i) + 0.5) / 5
		at := paint.Pt(strip.X+strip.W*along, strip.Y+strip.H*along)
		var stone [5]paint.Point
		for k := range stone {
			stone[k] = at.Add(paint.Polar(float64(k)*1.257+float64(seed+i), 3.2+3*curve.Noise(seed+k*97, i)))
		}
		if pass == 0 {
			c.Swell(1.5, paint.Ink, stone[:]...)
		} else {
			c.Polygon(r.theme.edge.Mix(r.theme.floor, 0.2+0.6*curve.Noise(seed, i)), stone[:]...)
		}
	}
}

// DrawCracks warns of the tiles that are about to crumble.
func (r *Roof) DrawCracks(c *paint.Canvas, cracked *game.Mask, time float64) {
	heat := paint.Hex(0xffa04c)
	EachTile(cracked, func(col, row int) {
		t := Tiles(col, row, 1, 1)
		c.Fill(t, paint.Red.Fade(0.2+0.16*curve.Pulse(time*2)))
		seed := col*game.Rows + row
		along := paint.Polar(math.Pi*curve.Noise(seed, 0), 1)
		var crack [5]paint.Point
		for i := range crack {
			p := along.Mul(0.24 * float64(i-2)).Add(along.Normal().Mul(float64(i%2*2-1) * 0.16 * curve.Noise(seed, i+1)))
			crack[i] = t.Center().Add(paint.Pt(p.X*t.W, p.Y*t.H))
		}
		c.Path(3.6, paint.Ink, crack[:]...)
		c.Path(1.2, heat, crack[:]...)
	})
}
